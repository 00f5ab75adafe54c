// One way that a run may have gone so far. Every step turns one state into all those that can follow it.
import type { SyntaxNode } from 'unbash';
import type { Text } from '../shell/text.ts';
import type { Site, Source } from './site.ts';
import type { Items, Truth } from './values.ts';

export type LossKind =
  | 'pipe'
  | 'plainPipe'
  | 'sequence'
  | 'suspended'
  | 'misread'
  | 'and'
  | 'or'
  | 'negation'
  | 'branch'
  | 'loop'
  | 'substitution'
  | 'background'
  | 'plainRedirect'
  | 'find'
  | 'wrapper'
  | 'trap'
  | 'ignored'
  | 'keepGoing'
  | 'continueOnError'
  | 'condition'
  | 'needs';

/** The first construct that did not pass a refusal on. */
export interface Loss {
  readonly kind: LossKind;
  readonly site: Site;
  /** What the fix needs besides the text at the site. */
  readonly detail?: string;
}

/** A gate has said no. */
export interface Refusal {
  readonly code: number;
  readonly origin: Site;
  /** The outermost call that failed because of it. */
  readonly site: Site;
  readonly loss?: Loss | undefined;
  /** The gate's words, if its status was tested: the same words passing later are a retry that went well. */
  readonly retry?: string | undefined;
}

export type Variables = ReadonlyMap<string, Items>;

export interface State {
  readonly status: number;
  /** PIPESTATUS. */
  readonly stages: readonly number[];
  /** Set while the run unwinds. `levels` counts loops. */
  readonly leaving?: { readonly by: 'exit' | 'return' | 'break' | 'continue'; readonly levels?: number } | undefined;
  readonly refusal?: Refusal | undefined;
  /** A gate has passed, and no step has failed since. */
  readonly passed: boolean;
  /** A step that published before any gate had run. */
  readonly shipped?: Site | undefined;
  readonly options: readonly string[];
  readonly variables: Variables;
  /** The assignments of text that names a gate. States that differ here are never joined, so no gate is forgotten. */
  readonly pinned: readonly string[];
  readonly exported: readonly string[];
  /** What the running function's `local` names held before. */
  readonly shadowed: ReadonlyMap<string, Items | undefined>;
  readonly functions: ReadonlyMap<string, { readonly body: SyntaxNode; readonly source: Source }>;
  readonly traps: { readonly EXIT?: Source | undefined; readonly ERR?: Source | undefined };
  /** The output so far, inside a command substitution. */
  readonly printed?: Text | undefined;
  /** What was written to files, which outlives a process: a saved status, or GitHub's outputs and variables. */
  readonly written: Variables;
}

export const startState = (): State => ({
  status: 0,
  stages: [0],
  passed: false,
  options: [],
  variables: new Map(),
  pinned: [],
  exported: [],
  shadowed: new Map(),
  functions: new Map(),
  traps: {},
  written: new Map(),
});

export const withStatus = (state: State, status: number): State => ({ ...state, status, stages: [status] });

export const byTruth = (state: State, truth: Truth): State[] =>
  (truth === undefined ? [0, 1] : [Number(!truth)]).map((status) => withStatus(state, status));

export function withVariable(state: State, name: string, items: Items | undefined): State {
  const variables = new Map(state.variables);
  if (items) variables.set(name, items);
  else variables.delete(name);
  return { ...state, variables };
}

export function withOption(state: State, option: string, on: boolean): State {
  const others = state.options.filter((name) => name !== option);
  return { ...state, options: on ? [...others, option].sort() : others };
}

const hasNewRefusal = (before: State, after: State): after is State & { refusal: Refusal } =>
  after.refusal !== undefined && before.refusal === undefined;

/** Names the construct as the cause, if a gate refused inside it and nothing further in is to blame. */
export const blame = (before: State, after: State, kind: LossKind, site: Site): State =>
  hasNewRefusal(before, after) && !after.refusal.loss
    ? { ...after, refusal: { ...after.refusal, loss: { kind, site } } }
    : after;

/** A function or script that fails with its gate has done its part, and the call now stands for the gate. */
export const handOver = (before: State, after: State, site: Site): State =>
  hasNewRefusal(before, after) && after.status !== 0
    ? { ...after, refusal: { ...after.refusal, site, loss: undefined } }
    : after;
