// Positions in text that JSON.parse has accepted. A library would cost the hook milliseconds to load.
import { duplicateKey, pointAt } from './faults.ts';
import { MAX_DEPTH, tooDeep } from './limits.ts';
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

/** Finds values in one text. */
export class JsonSpots {
  readonly text: string;
  /** Where each list or mapping that has been passed ends, so that none is scanned twice. */
  readonly #ends = new Map<number, number>();

  constructor(text: string) {
    this.text = text;
  }

  /** The first value at or after `from`. Throws if it nests too deeply. */
  at(from: number, key?: Spot): Spot {
    const start = past(GAP, this.text, from);
    return { start, end: this.#end(start), key };
  }

  /** Throws at a duplicate key. */
  members({ start, end }: Spot): Members<Spot> {
    const { text } = this;
    if (!opens(text[start])) return undefined;
    const members = text[start] === '[' ? ([] as Spot[]) : new Map<string, Spot>();
    for (let at = past(GAP, text, start + 1); at < end - 1; at = past(GAP, text, at)) {
      let spot = this.at(at);
      if (Array.isArray(members)) members.push(spot);
      else {
        const name: string = JSON.parse(text.slice(spot.start, spot.end));
        if (members.has(name)) throw duplicateKey(name, { start: spot.start, end: spot.end });
        spot = this.at(spot.end, spot);
        members.set(name, spot);
      }
      at = spot.end;
    }
    return members;
  }

  #end(start: number): number {
    const { text } = this;
    if (text[start] === '"') return stringEnd(text, start);
    if (!opens(text[start])) return past(LITERAL, text, start);
    const known = this.#ends.get(start);
    if (known !== undefined) return known;
    let at = start + 1;
    for (const open = [start]; open.length > 0;) {
      at = past(STRUCTURE, text, at);
      const mark = text[at - 1];
      if (mark === '"') at = stringEnd(text, at - 1);
      else if (!opens(mark)) this.#ends.set(open.pop() ?? start, at);
      else if (open.push(at - 1) > MAX_DEPTH) throw tooDeep(pointAt(at - 1));
    }
    return at;
  }
}

const opens = (mark: string | undefined): boolean => mark === '{' || mark === '[';
