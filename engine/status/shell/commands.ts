// What a command's words run: a function, a builtin, a gate, a wrapper, a script, or a step that is not followed.
import { resolve } from '../../paths.ts';
import { readArguments } from '../../shell/options.ts';
import { familyOf } from '../../shell/programs/names.ts';
import { syntaxOf } from '../../shell/programs/syntaxes.ts';
import { fillIn, isKnown, listed, rowOf, type Text } from '../../shell/text.ts';
import { type Inner, unwrap } from '../../shell/unwrap.ts';
import { runMake } from '../callers/make.ts';
import { PACKAGE_RUNNERS } from '../callers/npm.ts';
import { type Command, type Context, deeper, doubt } from '../context.ts';
import { mentionsGate, nameOf, refusalsOf, runGate } from '../gates.ts';
import { folderOf } from '../scripts.ts';
import { inside, siteOf } from '../site.ts';
import { blame, handOver, next, type State, withStatus, withVariable } from '../state.ts';
import { runOpaque, weightOfCommand } from '../steps.ts';
import { anyWords, spelling, unknown } from '../values.ts';
import { BUILTINS, print, withScriptText } from './builtins.ts';
import { runFile } from './files.ts';
import { callProcess, inheritedErrTrap, type Launch, launchOf } from './shells.ts';

function callFunction(name: string, args: readonly Text[], state: State, context: Context): State[] {
  const defined = state.functions.get(name);
  if (!defined) return [];
  const traps = { ...state.traps, ERR: inheritedErrTrap(state) };
  const start = { ...withVariable(state, '@', args), shadowed: new Map(), traps };
  const inner = { ...context, site: siteOf(defined.source, defined.body) };
  return context.audit.walk(defined.body, start, inner).map((end) => {
    const restored = [...end.shadowed, ['@', state.variables.get('@')] as const].reduce(
      (after, [variable, items]) => withVariable(after, variable, items),
      end,
    );
    const back = {
      ...restored,
      shadowed: state.shadowed,
      traps: { ...end.traps, ERR: end.traps.ERR ?? state.traps.ERR },
    };
    if (end.leaving?.by === 'exit') return back;
    return handOver(state, { ...withStatus(back, end.status), leaving: undefined }, context.site);
  });
}

/** `-exec … ;` only chooses files by the command's status. `-exec … +` fails with it. */
const find: Command = (args, state, context) => {
  const start = args.findIndex((word) => listed('-exec -execdir -ok -okdir', word));
  if (start < 0) return [withStatus(state, 0)];
  const end = args.findIndex((word, at) => at > start && (word === ';' || (word === '+' && args[at - 1] === '{}')));
  const words = args.slice(start + 1, end < 0 ? undefined : end).map((word) => fillIn(word, '{}', unknown('{}', true)));
  return next(runProgram(words, state, context), (after) => {
    const rest = find(end < 0 ? [] : args.slice(end + 1), after, context);
    if (args[end] === '+') return rest.map((last) => withStatus(last, last.status || Number(after.status !== 0)));
    return rest.map((last) => blame(state, last, 'find', context.site));
  });
};

const xargs: Command = (args, state, context) => {
  const { operands } = readArguments(args, syntaxOf('xargs'), true);
  const words = [...(operands.length > 0 ? operands : ['echo']), anyWords('its input')];
  return runProgram(words, state, context).map((after) => withStatus(after, after.status && 123));
};

/** Programs that are followed in a way of their own. One that gives undefined is left to the general ways. */
const RUNNERS: Readonly<Record<string, (...call: Parameters<Command>) => State[] | undefined>> = {
  find,
  xargs,
  make: runMake,
  gmake: runMake,
  ...PACKAGE_RUNNERS,
};

/** Programs that run a command somewhere else, and end with its status. */
const REMOTE = 'docker podman docker-compose kubectl ssh';
/** Programs that are given shell text, and whose handling of its status is not known. */
const GIVEN_TEXT = 'concurrently nodemon onchange entr tmux screen at retry pwsh powershell cmd fish';

function runInner(inner: Inner, shell: Launch, outer: State, context: Context): State[] {
  const { chdir, wrapper } = inner;
  const state = isKnown(chdir) ? withVariable(outer, 'PWD', [resolve(folderOf(outer, context), chdir)]) : outer;
  if (inner.kind === 'command') return (wrapper?.inPlace ? runBuiltin : runProgram)(inner.words, state, context);
  if (inner.kind === 'file')
    return runFile(inner.words, state, context, shell) ?? runOpaque(inner.words, state, context);
  return withScriptText(inner.text ?? context.stdin ?? unknown('its input'), state, context, (text) =>
    callProcess(inside(context.site, text), { ...shell, args: inner.args }, state, context),
  );
}

/** A gate among the operands of a program that is not known to run it. */
function runAmongOperands(program: Text, args: readonly Text[], state: State, context: Context): State[] | undefined {
  const { project } = context.audit;
  const at = args.findIndex((word, index) => isKnown(word) && refusalsOf(project, args.slice(index)));
  const text = args.filter(isKnown).find((word) => /\s/.test(word) && mentionsGate(project, word));
  if (listed(REMOTE, program)) {
    const shell = args.findIndex((word) => launchOf([word]));
    if (text && shell < 0) return callProcess(inside(context.site, text), { dialect: 'sh' }, state, context);
    if (text || at >= 0) return runProgram(args.slice(text ? shell : at), state, context);
  }
  const runs = at >= 0 && nameOf(args[at] ?? '') === 'hardgate' && weightOfCommand([program], context) !== 'harmless';
  if (runs || (text && listed(GIVEN_TEXT, program)))
    doubt(
      context,
      `what ${spelling(program)} does with the gate's status is not known`,
      'Run the gate directly.',
      true,
    );
  return undefined;
}

/** `hardgate run -c` and `hardgate wrap -c`. */
const STRICT: Launch = { dialect: 'bash', flags: ['-eo', 'pipefail'] };

function runProgram(words: readonly Text[], before: State, outer: Context): State[] {
  const context = deeper(outer);
  const [first = '', ...args] = words;
  const name = nameOf(first);
  const program = isKnown(name) ? familyOf(name) : name;
  const state = print(before, unknown('its output'));
  const { project } = context.audit;
  const inner = isKnown(program) ? unwrap(program, args, (word) => mentionsGate(project, word)) : undefined;

  const codes = refusalsOf(project, words);
  if (codes) {
    const ends = runGate(words, codes, state, context);
    if (program !== 'hardgate' || !inner) return ends;
    // What `wrap` runs is the checker itself, and only shell text can lose a status on the way out.
    if (args[0] === 'wrap' && inner.kind === 'command') return ends;
    const guarded = (end: State) =>
      runInner(inner, STRICT, end, context).map((last) =>
        args[0] === 'wrap' ? withStatus(last, last.status && 2) : last,
      );
    return next(ends, (end) => (end.status === 0 ? guarded(end) : [end]));
  }

  const followed = rowOf(RUNNERS, program)?.(args, state, context);
  if (followed) return followed;
  if (!inner)
    return (
      runFile(words, state, context) ??
      runAmongOperands(program, args, state, context) ??
      runOpaque(words, state, context)
    );
  const shell = (!inner.wrapper && launchOf(words)) || { dialect: 'sh' as const };
  const isInterpreter = inner.kind === 'command' && listed('node python ruby perl php tsx', program);
  const ends =
    (isInterpreter && !refusalsOf(project, inner.words) && runFile(inner.words, state, context, 'other')) ||
    runInner(inner, shell, state, context);
  // GNU parallel fails if any job does.
  if (!inner.wrapper?.hidesStatus || program === 'parallel') return ends;
  return ends.map((end) => withStatus(blame(state, end, 'wrapper', context.site), 0));
}

function runBuiltin(words: readonly Text[], state: State, context: Context): State[] {
  const [first, ...args] = words;
  if (first === undefined || (first === 'exec' && args.length === 0)) return [withStatus(state, 0)];
  if (first === 'exec')
    return runProgram(words, state, context).map((end) => ({ ...end, traps: {}, leaving: { by: 'exit' } }));
  return rowOf(BUILTINS, first)?.(args, state, context) ?? runProgram(words, state, context);
}

export const runCommand: Command = (words, state, context) => {
  const [first = '', ...args] = words;
  if (isKnown(first) && state.functions.has(first)) return callFunction(first, args, state, context);
  // A script that ends in "$@" lets its caller pick any function.
  const picks =
    !isKnown(first) && /^\$\{?[1@]/.test(first.cause) && state.functions.size > 0 && !state.variables.has('@');
  if (!picks) return runBuiltin(words, state, context);
  return [...state.functions.keys()].flatMap((name) => callFunction(name, [anyWords('its arguments')], state, context));
};
