import type { ParsedScript, SyntaxNode } from 'unbash';
import { Failure } from '../failure.ts';
import type { Files } from '../files.ts';
import type { Text } from '../shell/text.ts';
import { keyOf, type Site } from './site.ts';
import type { Refusal, State } from './state.ts';

export interface Project {
  readonly root: string;
  readonly home: string;
  readonly files: Files;
  /** The other checkers that the config lists. */
  readonly gates: readonly string[];
}

/** What happened after a refusal: a step ran, or with no `step` the whole run ended with `status`. */
export interface Escape {
  readonly refusal: Refusal;
  readonly step?: Site;
  readonly status?: number;
  /** The step does not count if it runs on failures alone. */
  readonly mayBeHandler?: boolean;
}

export interface Doubt {
  readonly site: Site;
  readonly message: string;
  readonly fix?: string | undefined;
  /** It is about text that names a gate, and so matters even if no gate was reached. */
  readonly hidesGate: boolean;
}

/** A script file that a hook's command starts. */
export interface Started {
  readonly word: Text;
  readonly site: Site;
  readonly path: string | undefined;
  readonly afterCd: boolean;
}

/** What is learnt while following one file. */
export interface Notes {
  readonly gates: Map<string, Site>;
  readonly escapes: Map<string, Escape>;
  /** The steps that run after a pass. */
  readonly onPass: Set<string>;
  /** The steps that look like publishing. */
  readonly shipping: Map<string, Site>;
  /** Of those, the ones that come before a gate and after none. */
  readonly early: Map<string, Site>;
  readonly doubts: Map<string, Doubt>;
  readonly started: Started[];
}

export const newNotes = (): Notes => ({
  gates: new Map(),
  escapes: new Map(),
  onPass: new Set(),
  shipping: new Map(),
  early: new Map(),
  doubts: new Map(),
  started: [],
});

export type Command = (args: readonly Text[], state: State, context: Context) => State[];

export interface Audit {
  readonly project: Project;
  /** An agent's hook is being followed, where any script's `exit 2` is a refusal. */
  readonly hook: boolean;
  /** The ways back into the interpreter, for the modules that it imports. */
  readonly walk: (node: SyntaxNode, state: State, context: Context) => State[];
  readonly runCommand: Command;
  /** The same, past the shell's functions and builtins. */
  readonly runProgram: Command;
  readonly parsed: Map<string, ParsedScript>;
  /** What each call of a script or task would find. */
  readonly rehearsed: Map<string, Notes>;
  stepsLeft: number;
}

/** `sh` is dash on Debian and Ubuntu, so it has none of bash's additions. */
export type Dialect = 'bash' | 'sh';

export interface Context {
  readonly audit: Audit;
  readonly notes: Notes;
  /** The command or script at hand. */
  readonly site: Site;
  readonly dialect: Dialect;
  /** Where the run began, until a `cd`. */
  readonly folder: string;
  readonly depth: number;
  /** The status is being tested, which suspends `set -e`. */
  readonly tested?: boolean;
  readonly inSubshell?: boolean;
  /** The functions and sourced files that are running. */
  readonly calls?: readonly string[];
  /** The status that set off the running trap. */
  readonly trapped?: number | undefined;
  /** A here-document or here-string. */
  readonly stdin?: Text | undefined;
}

const MAX_DEPTH = 300;
export const MAX_STEPS = 400_000;

export function deeper(context: Context, changes: Partial<Context> = {}): Context {
  if (context.depth > MAX_DEPTH) throw new Failure('it nests too deeply, or calls itself');
  if (--context.audit.stepsLeft < 0) throw new Failure(`it takes more than ${MAX_STEPS} steps to follow`);
  return { ...context, ...changes, depth: context.depth + 1 };
}

export function doubt({ notes, site }: Context, message: string, fix?: string, hidesGate = false): void {
  notes.doubts.set(keyOf(site), { site, message, fix, hidesGate });
}

export const hiddenGate = (context: Context, message: string, fix: string): void => doubt(context, message, fix, true);

export function noteEscape({ notes }: Context, found: Escape): void {
  const { refusal, step, status } = found;
  notes.escapes.set([keyOf(refusal.site), refusal.code, refusal.loss?.kind, step && keyOf(step), status].join(), found);
}

/** Notes the runs that end as a success although a gate refused. */
export function noteEndings(states: readonly State[], context: Context): void {
  for (const { refusal, status } of states) if (refusal && status === 0) noteEscape(context, { refusal, status });
}

/** What following something would find, with nothing noted for the report. */
export function rehearse(context: Context, follow: (context: Context) => unknown): Notes {
  const notes = newNotes();
  follow({ ...context, notes });
  return notes;
}
