import { resolve } from '../../paths.ts';
import { isKnown, joinText, maySplit, piecesOf, type Text } from '../../shell/text.ts';
import { type Command, type Context, doubt, hiddenGate } from '../context.ts';
import { mentionsGate, refuse } from '../gates.ts';
import { folderOf, readScript } from '../scripts.ts';
import { inside, textAt } from '../site.ts';
import { byTruth, type State, withStatus, withVariable } from '../state.ts';
import { takeStep } from '../steps.ts';
import { isPositive, numberIn, spelling, unknown } from '../values.ts';
import { testWords } from './conditions.ts';
import { JOB } from './lists.ts';
import { print } from './output.ts';
import { readFlags, runText, withKnownOption } from './shells.ts';
import { needsBash } from './words.ts';

const succeed = (state: State) => [withStatus(state, 0)];

function statusesOf(word: Text | undefined, otherwise: number): number[] {
  if (word === undefined) return [otherwise];
  const number = numberIn(word);
  if (number !== undefined) return [number & 255];
  return isPositive(word) ? [1] : [0, 1];
}

const exit: Command = ([word], state, context) =>
  statusesOf(word, context.trapped ?? state.status).map((status) => {
    const isVerdict = context.audit.hook && status !== 0 && /^exit\s+\d/.test(textAt(context.site));
    // In a hook, a number after `exit` is the script's own verdict, whatever led to it.
    const end = isVerdict ? refuse({ ...state, refusal: undefined }, status, context) : withStatus(state, status);
    return { ...end, leaving: { by: 'exit' } };
  });

const leaveFunction: Command = ([word], state, { dialect, calls = [] }) =>
  // Outside a function bash complains and goes on, where dash exits.
  dialect === 'bash' && calls.length === 0
    ? [withStatus(state, 2)]
    : statusesOf(word, state.status).map((status) => ({ ...withStatus(state, status), leaving: { by: 'return' } }));

const leaveLoop =
  (by: 'break' | 'continue'): Command =>
  ([count = '1'], state) => [{ ...withStatus(state, 0), leaving: { by, levels: numberIn(count) ?? 1 } }];

const set: Command = (args, before, context) => {
  const { state, rest } = readFlags(before, args);
  const given = rest.length > 0 ? withVariable(state, '@', rest.slice(Number(rest[0] === '--'))) : state;
  if (context.dialect === 'bash' || !args.includes('pipefail')) return succeed(given);
  needsBash(context, '`set -o pipefail`');
  return [...succeed(given), { ...withStatus(before, 2), leaving: { by: 'exit' } }];
};

const trap: Command = (args, state, context) => {
  const [action = '-', ...signals] = args[0] === '--' ? args.slice(1) : args;
  const source = action === '-' ? undefined : inside(context.site, piecesOf(action).join('${unresolved}'));
  const names = signals.map((signal) => spelling(signal).toUpperCase());
  const onExit = names.includes('EXIT') || names.includes('0');
  const traps = { ...state.traps, ...(onExit && { EXIT: source }) };
  if (!names.includes('ERR')) return succeed({ ...state, traps });
  // dash has no ERR trap.
  return context.dialect === 'sh'
    ? [withStatus({ ...state, traps }, 1)]
    : succeed({ ...state, traps: { ...traps, ERR: source } });
};

const wait: Command = (args, state) => {
  const last = args.at(-1);
  if (last === undefined) return succeed(state);
  return isKnown(last) && last.startsWith(JOB)
    ? [withStatus(state, Number(last.slice(JOB.length)))]
    : byTruth(state, undefined);
};

const cd: Command = (args, state, context) => {
  const target = args.at(-1) ?? unknown('~');
  return succeed(withVariable(state, 'PWD', [isKnown(target) ? resolve(folderOf(state, context), target) : target]));
};

const read: Command = (args, state) => {
  const names = args.filter(isKnown).filter((word) => /^[A-Za-z_]\w*$/.test(word));
  return byTruth(
    names.reduce((after, name) => withVariable(after, name, undefined), state),
    undefined,
  );
};

const shift: Command = ([count = '1'], state) => {
  const given = state.variables.get('@');
  const number = numberIn(count);
  const isExact = number !== undefined && !given?.slice(0, number).some(maySplit);
  return succeed(withVariable(state, '@', isExact ? given?.slice(number) : undefined));
};

/** Shell text that is built while the script runs. */
export function withScriptText(text: Text, state: State, context: Context, run: (known: string) => State[]): State[] {
  if (isKnown(text) || piecesOf(text).join('').trim()) return run(piecesOf(text).join('${unresolved}'));
  if (mentionsGate(context.audit.project, spelling(text)))
    hiddenGate(context, 'the shell text that runs here is not known', 'Write the command out.');
  return takeStep('ordinary', state, context);
}

const source: Command = ([word = '', ...args], state, context) => {
  // husky's helper only starts the hook again under `sh -e`.
  if (spelling(word).endsWith('husky.sh')) return succeed(state);
  const script = readScript(word, state, context);
  if (!script) {
    if (/^(?!\/|~|\$\{?(?:HOME|\w+_(?:DIR|HOME))).*\.(?:ba)?sh$/.test(spelling(word)))
      doubt(context, `${spelling(word)} cannot be found, and may change the shell's options`, 'Correct the path.');
    return succeed(state);
  }
  const inner = { ...context, calls: [...(context.calls ?? []), script.file] };
  return runText(script, args.length > 0 ? withVariable(state, '@', args) : state, inner).map((end) => ({
    ...(args.length > 0 ? withVariable(end, '@', state.variables.get('@')) : end),
    leaving: end.leaving?.by === 'return' ? undefined : end.leaving,
  }));
};

const test: Command = (args, state, { dialect }) => byTruth(state, testWords(args, dialect));

export const BUILTINS: Readonly<Record<string, Command>> = {
  ':': (_, state) => succeed(state),
  true: (_, state) => succeed(state),
  false: (_, state) => [withStatus(state, 1)],
  echo: (args, state) =>
    succeed(
      print(
        state,
        joinText([
          joinText(
            args.filter((word) => word !== '-n'),
            ' ',
          ),
          '\n',
        ]),
      ),
    ),
  test,
  '[': (args, state, context) => test(args.slice(0, -1), state, context),
  exit,
  return: leaveFunction,
  break: leaveLoop('break'),
  continue: leaveLoop('continue'),
  set,
  shopt: (args, state) =>
    succeed(args.reduce((after, word) => withKnownOption(after, word, !args.includes('-u')), state)),
  trap,
  wait,
  cd,
  pushd: cd,
  popd: (_, state) => succeed(withVariable(state, 'PWD', undefined)),
  read,
  getopts: read,
  mapfile: read,
  readarray: read,
  shift,
  unset: (args, state) => succeed(args.filter(isKnown).reduce((after, name) => withVariable(after, name, []), state)),
  let: (args, state, context) =>
    runText(inside(context.site, `(( ${args.map(spelling).join(', ')} ))`), state, { ...context, tested: true }),
  eval: (args, state, context) =>
    withScriptText(joinText(args, ' '), state, context, (text) => runText(inside(context.site, text), state, context)),
  '.': source,
  source: (args, state, context) => [
    ...source(args, state, context),
    ...(context.dialect === 'sh' ? [withStatus(state, 127)] : []),
  ],
};
