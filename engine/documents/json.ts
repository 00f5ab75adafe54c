import type { Mapping, Value } from '../value.ts';
import type { Document, Span } from './document.ts';
import { emptyFile, numberOf } from './faults.ts';
import { refuseJson } from './json-errors.ts';
import { jsonMembers, jsonSpot } from './json-spots.ts';
import { limitCount, MAX_DEPTH, MAX_VALUES, tooDeep } from './limits.ts';
import { locator, type Spot } from './locator.ts';

export function parseJson(text: string): Document[] {
  if (text.trim() === '') throw emptyFile();
  limitJsonValues(text);
  return [jsonDocument(text, { start: 0, end: text.length })];
}

export const limitJsonValues = (text: string): void => limitCount(text, /[,[{]/g, MAX_VALUES, 'values');

/** The one JSON value that fills `part` of the text. */
export function jsonDocument(text: string, part: Span): Document {
  const source = text.slice(part.start, part.end);
  let value: Value;
  try {
    value = JSON.parse(source);
  } catch {
    refuseJson(text, part);
  }
  // JSON.parse drops a repeated key and rounds a huge integer in silence. Two counts show that it did neither.
  if (keysKept(value, 0) !== keysWritten(source)) value = audited(text, jsonSpot(text, part.start), value, 0);
  return new JsonDocument(value, text, part.start);
}

/** A class, since JSON Lines may hold a million of these and closures would triple their size. */
class JsonDocument implements Document {
  readonly value: Value;
  readonly #text: string;
  readonly #start: number;
  #locate: Document['locate'] | undefined;

  constructor(value: Value, text: string, start: number) {
    this.value = value;
    this.#text = text;
    this.#start = start;
  }

  get locate(): Document['locate'] {
    this.#locate ??= locator(
      () => jsonSpot(this.#text, this.#start),
      (spot) => jsonMembers(this.#text, spot),
    );
    return this.#locate;
  }
}

/** The number of keys in the value, or NaN if a number in it is huge or it nests too deeply. */
function keysKept(value: unknown, depth: number): number {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? 0 : Number.NaN;
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= MAX_DEPTH) return Number.NaN;
  let count = 0;
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) count += keysKept(value[i], depth + 1);
  else for (const key in value) count += 1 + keysKept((value as Mapping)[key], depth + 1);
  return count;
}

/** At least the number of keys written: a string that looks like the end of a key counts too. */
const keysWritten = (source: string): number => source.match(/"\s*:/g)?.length ?? 0;

/** Walks the text beside the value. Refuses duplicate keys and deep nesting, and marks huge numbers unknown. */
function audited(text: string, spot: Spot, value: Value, depth: number): Value {
  if (typeof value === 'number') return numberOf(text.slice(spot.start, spot.end));
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_DEPTH) throw tooDeep({ start: spot.start, end: spot.start + 1 });
  const parent = value as Record<string, Value>;
  for (const [key, member] of jsonMembers(text, spot)?.entries() ?? []) {
    parent[key] = audited(text, member, parent[key] ?? null, depth + 1);
  }
  return value;
}
