import { Unknown, type Value } from '../../value.ts';
import type { Context } from '../context.ts';
import { needs } from './eager.ts';

export type Truth = boolean | Unknown;

export const truthOf = (name: string, value: Value): Truth =>
  typeof value === 'boolean' || value instanceof Unknown ? value : needs(name, 'true or false', [value]);

export const negate = (truth: Truth): Truth => (typeof truth === 'boolean' ? !truth : truth);

/**
 * Kleene's `or` (when `decisive` is true) or `and` (when false) of `test` over the items.
 * A trace goes on past the deciding item, so that a finding can name every condition that failed.
 */
export function fold<T>(
  name: string,
  decisive: boolean,
  items: readonly T[],
  test: (item: T, index: number) => Value,
  context?: Context,
): Truth {
  let result: Truth = !decisive;
  for (let at = 0; at < items.length; at++) {
    const value = test(items[at] as T, at);
    if (value === !decisive) continue;
    if (value instanceof Unknown) {
      if (result === !decisive) result = value;
      continue;
    }
    if (value === decisive && context?.step) while (++at < items.length) test(items[at] as T, at);
    return truthOf(name, value);
  }
  return result;
}
