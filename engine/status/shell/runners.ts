// Programs that run another in a way of their own.
import { readArguments } from '../../shell/options.ts';
import { syntaxOf } from '../../shell/programs/syntaxes.ts';
import { fillIn, isKnown, listed, type Text } from '../../shell/text.ts';
import { runMake } from '../callers/make.ts';
import { PACKAGE_RUNNERS } from '../callers/npm.ts';
import { type Context, hiddenGate } from '../context.ts';
import { mentionsGate, nameOf, refusalsOf } from '../gates.ts';
import { next } from '../merge.ts';
import { leadsToGate } from '../scripts.ts';
import { inside } from '../site.ts';
import { blame, type State, withStatus } from '../state.ts';
import { counts, weightOfCommand } from '../steps.ts';
import { anyWords, spelling, unknown } from '../values.ts';
import { callProcess, launchOf } from './shells.ts';

/** Undefined leaves the command to the general ways. */
type Runner = (args: readonly Text[], state: State, context: Context) => State[] | undefined;

/** `-exec … ;` only chooses files by the command's status. `-exec … +` fails with it. */
function find(args: readonly Text[], state: State, context: Context): State[] {
  const start = args.findIndex((word) => listed('-exec -execdir -ok -okdir', word));
  if (start < 0) return [withStatus(state, 0)];
  const end = args.findIndex((word, at) => at > start && (word === ';' || (word === '+' && args[at - 1] === '{}')));
  const words = args.slice(start + 1, end < 0 ? undefined : end).map((word) => fillIn(word, '{}', unknown('{}', true)));
  return next(context.audit.runProgram(words, state, context), (after) => {
    const rest = find(end < 0 ? [] : args.slice(end + 1), after, context);
    if (args[end] === '+') return rest.map((last) => withStatus(last, last.status || Number(after.status !== 0)));
    return rest.map((last) => blame(state, last, 'find', context.site));
  });
}

const xargs: Runner = (args, state, context) => {
  const { operands } = readArguments(args, syntaxOf('xargs'), true);
  const words = [...(operands.length > 0 ? operands : ['echo']), anyWords('its input')];
  return context.audit.runProgram(words, state, context).map((after) => withStatus(after, after.status && 123));
};

export const RUNNERS: Readonly<Record<string, Runner>> = {
  find,
  xargs,
  make: runMake,
  gmake: runMake,
  ...PACKAGE_RUNNERS,
};

/** Programs that run a command somewhere else, and end with its status. */
const REMOTE = 'docker podman docker-compose kubectl ssh';
/** Programs that are given shell text, and whose handling of its status is not known. */
const GIVEN_TEXT = 'alias concurrently nodemon onchange entr tmux screen at retry pwsh powershell cmd fish';

/** Looks for a gate among the operands of a program that is not known as a wrapper. */
export const runAmongOperands: Runner = ([first = '', ...args], state, context) => {
  const { project, runProgram } = context.audit;
  const program = nameOf(first);
  const at = args.findIndex(
    (word, index) => isKnown(word) && mentionsGate(project, word) && refusalsOf(project, args.slice(index)),
  );
  const text = args.filter(isKnown).find((word) => /\s/.test(word) && mentionsGate(project, word));
  if (listed(REMOTE, program)) {
    const shell = args.findIndex((word) => launchOf([word]));
    if (text && shell < 0) return callProcess(inside(context.site, text), { dialect: 'sh' }, state, context);
    if (text || at >= 0) return runProgram(args.slice(text ? shell : at), state, context);
  }
  const mayRun = nameOf(args[at] ?? '') === 'hardgate' && counts(weightOfCommand([program]));
  // concurrently's `npm:check` is `npm run check`.
  const callsGate = (word: string) => {
    const script = inside(context.site, word.replace(/^(npm|pnpm|yarn):/, '$1 run '));
    const follow = (inner: Context) => callProcess(script, { dialect: 'sh' }, state, inner);
    return /^(?:npm|pnpm|yarn|bun|make)[ :]/.test(word) && leadsToGate(`text ${script.file} ${word}`, context, follow);
  };
  if (mayRun || (listed(GIVEN_TEXT, program) && (text || args.filter(isKnown).some(callsGate))))
    hiddenGate(context, `what ${spelling(program)} does with the gate's status is not known`, 'Run the gate directly.');
  return undefined;
};
