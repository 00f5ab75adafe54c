import { isList, isMapping, Unknown, type Value } from './value.ts';

const SHOWN_LENGTH = 100;

export const shorten = (text: string, length = SHOWN_LENGTH): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** A value as JSON on one short line. The cost does not grow with the value. */
export function show(value: Value, room = SHOWN_LENGTH): string {
  if (value instanceof Unknown) return '<unknown>';
  if (typeof value === 'string') return JSON.stringify(shorten(value, Math.max(room, 20)));
  if (!isList(value) && !isMapping(value)) return String(value);
  const list = isList(value);
  let text = '';
  for (const [key, item] of list ? value.entries() : Object.entries(value)) {
    if (text) text += ', ';
    if (text.length >= room) return list ? `[${text}…]` : `{${text}…}`;
    text += (list ? '' : `${shorten(String(key))}: `) + show(item, room - text.length - 2);
  }
  return list ? `[${text}]` : `{${text}}`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The first few names, and how many more there are. */
export function listOf(names: readonly string[], most = 8): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** Edits between two words, where swapping neighbours is one edit. */
function distance(a: string, b: string): number {
  let [older, last]: [number[], number[]] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2] : undefined;
      const replace = (last[j - 1] ?? 0) - Number(a[i - 1] === b[j - 1]);
      row.push(1 + Math.min(last[j] ?? 0, row[j - 1] ?? 0, replace, swap ?? Infinity));
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/** `; did you mean "x"?` if one of the candidates is a likely misspelling of `word`, else nothing. */
export function suggest(word: string, candidates: readonly string[]): string {
  if (word.length > 60) return '';
  let best: string | undefined;
  let least = word.length < 3 ? 1 : word.length < 7 ? 2 : 3;
  for (const candidate of candidates.slice(0, 500)) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best === undefined ? '' : `; did you mean "${best}"?`;
}

/** Writes each match, which is one UTF-16 code unit, as `\u0007`. */
export const escaped = (text: string, characters: RegExp): string =>
  text.replace(characters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
