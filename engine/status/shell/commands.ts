// What a command's words run: a function, a builtin, a gate, a wrapper, a script, or a step that is not followed.
import { resolve } from '../../paths.ts';
import { familyOf } from '../../shell/programs/names.ts';
import { isKnown, listed, rowOf, type Text } from '../../shell/text.ts';
import { type Inner, unwrap } from '../../shell/unwrap.ts';
import { type Command, type Context, deeper } from '../context.ts';
import { mentionsGate, nameOf, refusalsOf, runGate } from '../gates.ts';
import { next } from '../merge.ts';
import { folderOf } from '../scripts.ts';
import { inside, linesAround, siteOf, textAt } from '../site.ts';
import { blame, handOver, type State, withStatus, withVariable } from '../state.ts';
import { runOpaque } from '../steps.ts';
import { anyWords, unknown } from '../values.ts';
import { BUILTINS, withScriptText } from './builtins.ts';
import { noteStart, runFile } from './files.ts';
import { print, savedIn } from './output.ts';
import { RUNNERS, runAmongOperands } from './runners.ts';
import { callProcess, inheritedErrTrap, type Launch, launchOf } from './shells.ts';

/** Deeper recursion can end in no way that these rounds do not show. */
const MAX_REENTRIES = 3;

function callFunction(name: string, args: readonly Text[], state: State, context: Context): State[] {
  const defined = state.functions.get(name);
  const { calls = [] } = context;
  if (!defined || calls.filter((running) => running === name).length >= MAX_REENTRIES) return [];
  const traps = { ...state.traps, ERR: inheritedErrTrap(state) };
  const start = { ...withVariable(state, '@', args), shadowed: new Map(), traps };
  const inner = { ...context, site: siteOf(defined.source, defined.body), calls: [...calls, name] };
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

function runInner(inner: Inner, shell: Launch, outer: State, context: Context): State[] {
  const { chdir, wrapper } = inner;
  const state = isKnown(chdir) ? withVariable(outer, 'PWD', [resolve(folderOf(outer, context), chdir)]) : outer;
  if (inner.kind === 'command') return (wrapper?.inPlace ? runBuiltin : runProgram)(inner.words, state, context);
  if (inner.kind === 'file')
    return runFile(inner.words, state, context, shell) ?? runOpaque(inner.words, state, context);
  // What is piped into a shell is known only by the line that it comes from.
  return withScriptText(
    inner.text ?? context.stdin ?? unknown(textAt(linesAround(context.site))),
    state,
    context,
    (text) => callProcess(inside(context.site, text), { ...shell, args: inner.args }, state, context),
  );
}

/** `hardgate run` and `hardgate wrap` go on to their command after a pass. */
function runGuarded(subcommand: Text | undefined, inner: Inner, state: State, context: Context): State[] {
  const isWrap = subcommand === 'wrap';
  // What `wrap` runs is the checker itself, and only shell text can lose a status on the way out.
  if (state.status !== 0 || (isWrap && inner.kind === 'command')) return [state];
  const ends = runInner(inner, { dialect: 'bash', flags: ['-eo', 'pipefail'] }, state, context);
  return isWrap ? ends.map((end) => withStatus(end, end.status && 2)) : ends;
}

function runWrapped(program: Text, words: readonly Text[], inner: Inner, state: State, context: Context): State[] {
  const isInterpreted =
    inner.kind === 'command' &&
    listed('node python ruby perl php tsx', program) &&
    !refusalsOf(context.audit.project, inner.words);
  const shell = inner.wrapper ? undefined : launchOf(words);
  const ends =
    (isInterpreted ? runFile(inner.words, state, context, 'other') : undefined) ??
    runInner(inner, shell ?? { dialect: 'sh' }, state, context);
  // GNU parallel fails if any job does.
  if (!inner.wrapper?.hidesStatus || program === 'parallel') return ends;
  return ends.map((end) => withStatus(blame(state, end, 'wrapper', context.site), 0));
}

export function runProgram(words: readonly Text[], before: State, outer: Context): State[] {
  const context = deeper(outer);
  const { project } = context.audit;
  const [first = '', ...args] = words;
  const name = nameOf(first);
  const program = isKnown(name) ? familyOf(name) : name;
  const state = print(before, (program === 'cat' && savedIn(before, args[0])) || unknown('its output'));
  const inner = isKnown(program) ? unwrap(program, args, (word) => mentionsGate(project, word)) : undefined;

  const codes = refusalsOf(project, words);
  if (codes) {
    noteStart(first, state, context);
    const ends = runGate(words, codes, state, context);
    return program === 'hardgate' && inner ? next(ends, (end) => runGuarded(args[0], inner, end, context)) : ends;
  }
  return (
    rowOf(RUNNERS, program)?.(args, state, context) ??
    (inner && runWrapped(program, words, inner, state, context)) ??
    runFile(words, state, context) ??
    runAmongOperands(words, state, context) ??
    runOpaque(words, state, context)
  );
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
  const picked = picks ? [...state.functions.keys()] : [];
  return [
    ...picked.flatMap((name) => callFunction(name, [anyWords('its arguments')], state, context)),
    ...runBuiltin(words, state, context),
  ];
};
