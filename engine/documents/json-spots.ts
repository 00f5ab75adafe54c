// Positions in text that JSON.parse has accepted. A library would cost the hook milliseconds to load.
import { duplicateKey } from './faults.ts';
import type { Members, Spot } from './locator.ts';

const GAP = /[\s,:]*/y;
const LITERAL = /[^\s,\]}]*/y;
const STRUCTURE = /["[\]{}]/g;

function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

/** The offset after the string that opens at `start`. */
export function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text[before] === '\\') before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

function valueEnd(text: string, start: number): number {
  if (text[start] === '"') return stringEnd(text, start);
  if (text[start] !== '{' && text[start] !== '[') return past(LITERAL, text, start);
  let at = start + 1;
  for (let depth = 1; depth > 0; ) {
    at = past(STRUCTURE, text, at);
    const mark = text[at - 1];
    if (mark === '"') at = stringEnd(text, at - 1);
    else depth += mark === '{' || mark === '[' ? 1 : -1;
  }
  return at;
}

/** The first value at or after `from`. */
export function jsonSpot(text: string, from: number, key?: Spot): Spot {
  const start = past(GAP, text, from);
  return { start, end: valueEnd(text, start), key };
}

/** Throws at a duplicate key. */
export function jsonMembers(text: string, { start, end }: Spot): Members<Spot> {
  if (text[start] !== '[' && text[start] !== '{') return undefined;
  const members = text[start] === '[' ? ([] as Spot[]) : new Map<string, Spot>();
  for (let at = past(GAP, text, start + 1); at < end - 1; at = past(GAP, text, at)) {
    let spot = jsonSpot(text, at);
    if (Array.isArray(members)) members.push(spot);
    else {
      const name: string = JSON.parse(text.slice(spot.start, spot.end));
      if (members.has(name)) throw duplicateKey(name, { start: spot.start, end: spot.end });
      spot = jsonSpot(text, spot.end, spot);
      members.set(name, spot);
    }
    at = spot.end;
  }
  return members;
}
