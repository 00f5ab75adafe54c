import { isList, isMapping, type Value } from './value.ts';

function sorted(part: Value): Value {
  if (isList(part)) return part.map(sorted);
  if (!isMapping(part)) return part;
  return Object.fromEntries(
    Object.keys(part)
      .sort()
      .map((key) => [key, sorted(part[key] as Value)]),
  );
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export const canonical = (value: unknown): string => JSON.stringify(sorted(value as Value));
