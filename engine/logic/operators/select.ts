// Lists and mappings are handed on as they are, so a finding about one can still point to its line.
import { isList, isMapping, Unknown, type Value } from '../../value.ts';
import type { Operator } from '../context.ts';
import { itemsAt } from '../each.ts';
import { eager, isText, needs } from './eager.ts';

/** An unknown part stays in the list, since it may be a mapping. */
function mappingsIn(value: Value): Value[] {
  if (value instanceof Unknown) return [value];
  if (isList(value)) return value.flatMap(mappingsIn);
  return isMapping(value) ? [value, ...Object.values(value).flatMap(mappingsIn)] : [];
}

export const select: Record<string, Operator> = {
  select: (call) => {
    const finders = new Map<string, ReturnType<typeof itemsAt>>();
    return eager(([from = null, ...paths], name) => {
      if (!paths.every(isText)) return needs(name, 'paths', paths);
      const starts = isList(from) ? from : [from];
      const found: Value[] = [];
      for (const path of starts.length > 0 ? paths : []) {
        finders.getOrInsertComputed(path, () => itemsAt(`*.${path}`))(starts, (value) => found.push(value));
      }
      return found;
    })(call);
  },
  mappings: eager(([value = null]) => mappingsIn(value)),
};
