// How a shell starts and ends: scripts, subshells, `set -e` and traps.
import { parse } from 'unbash';
import { familyOf, programOf } from '../../shell/programs/names.ts';
import { SHELLS } from '../../shell/programs/wrappers.ts';
import { isKnown, listed, rowOf, type Text } from '../../shell/text.ts';
import { type Context, type Dialect, deeper, doubt } from '../context.ts';
import { mentionsGate } from '../gates.ts';
import { merged } from '../merge.ts';
import type { Source } from '../site.ts';
import { blame, byTruth, handOver, type State, startState, withOption, withStatus } from '../state.ts';
import type { Items } from '../values.ts';

/** How a shell is started. */
export interface Launch {
  readonly dialect: Dialect;
  /** Words such as `-e` and `-o pipefail`. */
  readonly flags?: readonly Text[];
  readonly args?: Items | undefined;
}

const SHORT_OPTIONS: Readonly<Record<string, string>> = { e: 'errexit', E: 'errtrace' };
const FOLLOWED = 'errexit errtrace pipefail inherit_errexit lastpipe';

export const withKnownOption = (state: State, option: Text | undefined, on: boolean): State =>
  isKnown(option) && listed(FOLLOWED, option) ? withOption(state, option, on) : state;

/** Applies the leading options of `set` or of a shell, and gives the words that follow them. */
export function readFlags(before: State, words: readonly Text[]): { state: State; rest: readonly Text[] } {
  let state = before;
  let at = 0;
  for (let word = words[0]; isKnown(word) && /^(?:[-+]\w|--\w)/.test(word); word = words[++at]) {
    if (word.startsWith('--')) continue;
    for (const letter of word.slice(1)) {
      const option = letter.toLowerCase() === 'o' ? words[++at] : rowOf(SHORT_OPTIONS, letter);
      state = withKnownOption(state, option, word.startsWith('-'));
    }
  }
  return { state, rest: words.slice(at) };
}

/** Undefined unless the words start a shell that can be read. */
export function launchOf(words: readonly Text[]): Launch | undefined {
  const at = words.findIndex((word) => isKnown(word) && listed(SHELLS, familyOf(String(programOf(word)))));
  if (at < 0) return undefined;
  return { dialect: listed('sh dash ash', programOf(words[at] ?? '')) ? 'sh' : 'bash', flags: words.slice(at + 1) };
}

export const shebangOf = (text: string): string[] | undefined => /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/);

/** Runs text in the shell at hand, as `eval` and `.` do. */
export function runText(source: Source, state: State, outer: Context): State[] {
  const context = deeper(outer, { site: { source, start: 0, end: source.text.length } });
  const script = context.audit.parsed.getOrInsertComputed(source.text, (text) => parse(text));
  const [error] = script.errors ?? [];
  if (!error) return context.audit.walk(script, state, context);
  const site = { source, start: error.pos, end: error.pos + 1 };
  const hidesGate = mentionsGate(context.audit.project, source.text);
  // Text with gaps in it may well parse once they are filled.
  if (hidesGate || !source.text.includes('${unresolved}'))
    doubt({ ...context, site }, `it does not parse as shell: ${error.message}`, 'Correct the syntax.', hidesGate);
  return byTruth(state, undefined);
}

function runTrap(name: 'EXIT' | 'ERR', state: State, context: Context): State[] {
  const trap = state.traps[name];
  if (!trap) return [state];
  const entered = { ...state, leaving: undefined, traps: { ...state.traps, [name]: undefined } };
  return runText(trap, entered, { ...context, tested: false, trapped: state.status }).map((after) => {
    if (!after.leaving) return { ...after, status: state.status, stages: state.stages, traps: state.traps };
    const hides = after.status === 0 && state.status !== 0 && trap.host;
    return hides ? blame({ ...state, refusal: undefined }, after, 'trap', trap.host) : after;
  });
}

/** What a command's failure sets off where its status is not tested: the ERR trap, then `set -e`. */
export function afterCommand(states: readonly State[], context: Context): State[] {
  return states.flatMap((state) => {
    if (state.status === 0 || state.leaving || context.tested) return [state];
    return runTrap('ERR', state, context).map((after) =>
      !after.leaving && after.options.includes('errexit') ? { ...after, leaving: { by: 'exit' as const } } : after,
    );
  });
}

/** Only the status, the output and what the gates said outlive a process. */
function backIn(parent: State, ends: readonly State[], context: Context): State[] {
  return merged(
    ends
      .flatMap((end) => runTrap('EXIT', end, context))
      .map(({ status, refusal, passed, shipped, printed, written }) => ({
        ...withStatus(parent, status),
        refusal,
        passed,
        shipped,
        printed,
        written,
      })),
  );
}

export const inheritedErrTrap = ({ options, traps }: State): Source | undefined =>
  options.includes('errtrace') ? traps.ERR : undefined;

export function subshell(state: State, outer: Context, run: (state: State, context: Context) => State[]): State[] {
  const context = { ...outer, inSubshell: true };
  return backIn(state, run({ ...state, traps: { ERR: inheritedErrTrap(state) } }, context), context);
}

/** Runs text in a new shell. */
export function runProcess(source: Source, launch: Launch, parent: State, outer: Context): State[] {
  const { refusal, passed, shipped, printed, written, exported } = parent;
  const variables = new Map([...parent.variables].filter(([name]) => name === 'PWD' || exported.includes(name)));
  if (launch.args) variables.set('@', launch.args);
  const functions = new Map([...parent.functions].filter(([name]) => exported.includes(name)));
  const fresh = { ...startState(), refusal, passed, shipped, printed, written, exported, variables, functions };
  const context = { ...outer, dialect: launch.dialect, tested: false, inSubshell: false, calls: [], stdin: undefined };
  const ends = runText(source, readFlags(fresh, launch.flags ?? []).state, context);
  return backIn(parent, ends, context);
}

/** A new shell that the command at hand starts. */
export const callProcess = (source: Source, launch: Launch, parent: State, context: Context): State[] =>
  runProcess(source, launch, parent, context).map((after) => handOver(parent, after, context.site));
