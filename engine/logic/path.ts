import { isList, isMapping, kindOf, type Mapping, Unknown, type Value } from '../value.ts';
import { suggest } from '../wording.ts';

/** The keys of a dotted path. `\.` is a dot inside a key. */
export function keysOf(path: string | number | null): string[] {
  if (path === null || path === '') return [];
  const text = String(path);
  return text.includes('\\') ? text.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.')) : text.split('.');
}

export const pathText = (keys: readonly (string | number)[]): string =>
  keys.map((key) => String(key).replaceAll('.', '\\.')).join('.');

const INDEX = /^(?:0|[1-9]\d*)$/;

/** Words a kind for a sentence: "is a list", "is null". */
export const kindText = (value: Value): string =>
  value === null ? 'null' : typeof value === 'string' ? 'text' : `a ${kindOf(value)}`;

/**
 * The value at `keys`. Undefined means absent, and is the common case that costs nothing;
 * stepping into the wrong kind of value is unknown.
 */
export function find(data: Value, keys: readonly string[], from = 0, to = keys.length): Value | undefined {
  let value = data;
  for (let at = from; at < to; at++) {
    const key = keys[at] as string;
    if (value === null) return undefined;
    if (value instanceof Unknown) return value;
    if (isList(value) ? !INDEX.test(key) : typeof value !== 'object') return wrongKind(value, keys.slice(0, to), at);
    if (!Object.hasOwn(value as object, key)) return borrowedSyntax(value as Mapping, key, at < to - 1);
    value = (value as Record<string, Value>)[key] as Value;
  }
  return value;
}

/** A key written as in `each` or JSONPath would always be absent, and so pass wherever absence does. */
function borrowedSyntax(holder: Mapping, key: string, goesOn: boolean): Unknown | undefined {
  if (key === '*' && goesOn && Object.keys(holder).length > 0)
    return new Unknown('`*` stands for every item only in `each` and `select`');
  if (key.endsWith('?') && Object.hasOwn(holder, key.slice(0, -1)))
    return new Unknown(`\`?\` lets a step be absent only in \`each\` and \`select\`; write ${key.slice(0, -1)}`);
  if (key.endsWith(']') && Object.hasOwn(holder, key.replace(/\[(?:\d+|\*)\]$/, '')))
    return new Unknown(`a path has no brackets; write ${key.replace(/\[([^[]*)\]$/, '.$1')}`);
  return undefined;
}

const parentText = (keys: readonly string[], at: number) =>
  at === 0 ? 'the value here' : `\`${pathText(keys.slice(0, at))}\``;

function wrongKind(value: Value, keys: readonly string[], at: number): Unknown {
  return new Unknown(() => `\`${pathText(keys)}\` cannot be read: ${parentText(keys, at)} is ${kindText(value)}`);
}

function hintIn(holder: Mapping, keys: readonly string[]): string {
  const dotted = keys.join('.');
  if (Object.hasOwn(holder, dotted)) return `; write a key that holds dots as ${pathText([dotted])}`;
  return suggest(keys[0] ?? '', Object.keys(holder));
}

/** Says that `keys` is absent from `data`, and why. The keys before `from` only name `data`. */
export function absent(data: Value, keys: readonly string[], from = 0): Unknown {
  return new Unknown(() => {
    let at = keys.length - 1;
    while (find(data, keys.slice(0, at), from) === undefined) at--;
    const holder = find(data, keys.slice(0, at), from);
    const hint = isMapping(holder) ? hintIn(holder, keys.slice(at)) : '';
    return `\`${pathText(keys)}\` is absent${holder === null ? `: ${parentText(keys, at)} is null` : hint}`;
  });
}
