import type { Format } from '../documents/document.ts';
import type { ImageFact } from '../files.ts';
import { Unknown, type Value } from '../value.ts';

/** An expression as it is written: a literal, a list of expressions, or a mapping of one operator to its arguments. */
export type Logic = Value;

/** `let` expressions by name. Equal ones have one slot among all rules, and so are evaluated once for a subject. */
export type Lets = Readonly<Record<string, { readonly logic: Logic; readonly slot: number }>>;

export type FileFact = 'exists' | 'size' | 'sha256';

/** What logic can learn beyond its subject. Each answers unknown rather than throwing. */
export interface Facts {
  file(path: string, fact: FileFact): Value;
  image(path: string, fact: ImageFact): Value;
  load(path: string, format?: Format): Value;
  passedSinceEdit(command: string): Value;
  /** The absolute paths that `load` has been asked for. */
  readonly loaded?: readonly string[];
}

/** A fact that is not read at this door. What depends on it waits for a later one. */
export class Deferred extends Unknown {}

/** One evaluated expression. A loop's children are its list, then its body once for each item. */
export interface Step {
  readonly operator: string;
  readonly logic: Logic;
  value: Value;
  readonly children: Step[];
}

export interface Context {
  readonly root: Value;
  readonly facts: Facts;
  /** The `let` expressions evaluated so far, by slot. */
  named?: (Step | undefined)[];
  /** While tracing, the step that is being evaluated. */
  step?: Step;
}

export type Evaluate = (data: Value, context: Context) => Value;

export interface Call {
  readonly name: string;
  readonly args: readonly Evaluate[];
  /** The arguments as they are written. */
  readonly written: readonly Logic[];
  /** Evaluates a `let` expression. */
  readonly named: (name: string, context: Context) => Value;
}

export type Operator = (call: Call) => Evaluate;
