import { Malformed } from '../../../engine/documents/document.ts';
import { parseDocuments } from '../../../engine/documents/formats.ts';
import { placesIn } from '../../../engine/documents/position.ts';

export const valuesOf = (text, format) => parseDocuments(text, format).map((document) => document.value);

/** The text that `locate` marks in the last document. */
export function marked(text, format, path, part) {
  const { start, end } = parseDocuments(text, format).at(-1).locate(path, part);
  return text.slice(start, end);
}

/** Why reading fails, as `line:column message`. */
export function refusal(text, format, parse = parseDocuments) {
  try {
    parse(text, format);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const place = error.span && placesIn(text)(error.span);
    return place ? `${place.line}:${place.column} ${error.message}` : error.message;
  }
  return 'accepted';
}

/** Every path in the value, with what is there. */
export function* walk(value, path = []) {
  yield [path, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Object.entries(value)) yield* walk(member, [...path, Array.isArray(value) ? +key : key]);
}
