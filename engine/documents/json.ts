import type { Mapping, Value } from '../value.ts';
import type { Document, Span } from './document.ts';
import { emptyFile, numberOf } from './faults.ts';
import { refuseJson } from './json-errors.ts';
import { JsonSpots } from './json-spots.ts';
import { limitCount, MAX_DEPTH, MAX_JSON_ENTRIES } from './limits.ts';
import { locator, type Spot } from './locator.ts';

const SPACE = 0x20;
const QUOTE = 0x22;

export function parseJson(text: string): Document[] {
  if (text.trim() === '') throw emptyFile();
  limitJsonEntries(text);
  return [jsonDocument(text, { start: 0, end: text.length })];
}

export const limitJsonEntries = (text: string): void => limitCount(text, /[,[{]/g, MAX_JSON_ENTRIES, 'entries');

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
  if (keysKept(value, 0) !== keysWritten(source)) {
    const spots = new JsonSpots(text);
    value = audited(spots, spots.at(part.start), value);
  }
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
    if (this.#locate) return this.#locate;
    const spots = new JsonSpots(this.#text);
    this.#locate = locator(
      () => spots.at(this.#start),
      (spot) => spots.members(spot),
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
function keysWritten(source: string): number {
  let count = 0;
  for (let colon = source.indexOf(':'); colon >= 0; colon = source.indexOf(':', colon + 1)) {
    let before = colon - 1;
    while (source.charCodeAt(before) <= SPACE) before--;
    if (source.charCodeAt(before) === QUOTE) count++;
  }
  return count;
}

/** Walks the text beside the value. Refuses duplicate keys, and marks huge numbers unknown. */
function audited(spots: JsonSpots, spot: Spot, value: Value): Value {
  if (typeof value === 'number') return numberOf(spots.text.slice(spot.start, spot.end));
  if (typeof value !== 'object' || value === null) return value;
  const parent = value as Record<string, Value>;
  for (const [key, member] of spots.members(spot)?.entries() ?? []) {
    parent[key] = audited(spots, member, parent[key] ?? null);
  }
  return value;
}
