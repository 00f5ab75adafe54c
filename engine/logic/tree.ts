import { isList, isMapping, type Mapping, type Path } from '../value.ts';
import type { Logic } from './context.ts';

const LOOPS: readonly unknown[] = ['map', 'filter', 'reduce', 'all', 'every', 'some', 'none'];

/** Whether no operator occurs in it. `{}` is the one mapping that is not an operator. */
export function isLiteral(logic: Logic): boolean {
  if (isList(logic)) return logic.every(isLiteral);
  return !isMapping(logic) || Object.keys(logic).length === 0;
}

/** An operator's name and arguments. A lone argument need not be in a list. */
export function operationOf(logic: Mapping): [name: string, args: readonly Logic[]] {
  const [name, args] = Object.entries(logic)[0] ?? ['', []];
  return [name, isList(args) ? args : [args]];
}

/** Whether the operator evaluates its second argument on each item of its first. */
export const isLoop = (name: unknown): boolean => LOOPS.includes(name);

export interface Operation {
  readonly name: string;
  readonly args: readonly Logic[];
  /** Where its arguments are written. */
  readonly path: Path;
}

/** Every use of an operator, whether or not it would be evaluated. */
export function operationsIn(logic: Logic, path: Path = []): Operation[] {
  if (isList(logic)) return logic.flatMap((item, at) => operationsIn(item, [...path, at]));
  if (!isMapping(logic) || isLiteral(logic)) return [];
  const [name, args] = operationOf(logic);
  return [{ name, args, path: [...path, name] }, ...operationsIn(logic[name] as Logic, [...path, name])];
}
