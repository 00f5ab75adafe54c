import { UNTOLD } from '../../effects.ts';
import { attempt, Failure } from '../../failure.ts';
import type { Files } from '../../files.ts';
import { Unknown } from '../../value.ts';
import { isKnown, joinText, piecesOf, type Text } from '../text.ts';

const MAX_PARTS = 1000;

type Part = string | { readonly path: string };

/** Content that is made of files on the disk, and perhaps some text. The files are read only if a rule asks. */
export interface Stored {
  readonly parts: readonly Part[];
}

/** What flows through a pipe or into a file. */
export type Content = Text | Stored;

const isStored = (content: Content): content is Stored => !isKnown(content) && !(content instanceof Unknown);

/** A file's text never becomes a word of the line, so that no message can give it away. */
export const asText = (content: Content): Text =>
  isStored(content) ? new Unknown('a word comes from a file; spell it out') : content;

/** With `gap` in place of each file. */
const textsOf = (content: Content, gap: Text): Text[] =>
  isStored(content) ? content.parts.map((part) => (isKnown(part) ? part : gap)) : [content];

/** What the line itself says of the content, with a mark for the rest. */
export const spelledOut = (content: Content): string => piecesOf(joinText(textsOf(content, UNTOLD))).join(UNTOLD);

export function concat(contents: readonly Content[]): Content {
  const filled = contents.filter((content) => content !== '');
  if (filled.length <= 1) return filled[0] ?? '';
  if (!filled.some(isStored)) return joinText(filled.map(asText));
  const unknown = filled.find((content) => content instanceof Unknown);
  if (unknown) return joinText(filled.flatMap((content) => textsOf(content, new Unknown(unknown.cause))));
  const parts: Part[] = [];
  for (const content of filled as (string | Stored)[]) {
    for (const part of isKnown(content) ? [content] : content.parts) {
      const last = parts.at(-1);
      if (isKnown(last) && isKnown(part)) parts[parts.length - 1] = last + part;
      else parts.push(part);
    }
    if (parts.length > MAX_PARTS) return new Unknown(`it is joined from more than ${MAX_PARTS} parts`);
  }
  return { parts };
}

/** The files on the disk that it is made of. */
export const sourcesOf = (content: Content | undefined): string[] =>
  content !== undefined && isStored(content) ? content.parts.flatMap((part) => (isKnown(part) ? [] : part.path)) : [];

export function mentions(content: Content, text: string): boolean {
  const parts = isStored(content) ? content.parts : [content];
  return parts.some((part) => isKnown(part) && part.includes(text));
}

export function load(content: Content, files: Files): string | Uint8Array | Unknown {
  if (!isStored(content)) return content;
  const chunks = attempt(() =>
    content.parts.map((part) => (isKnown(part) ? new TextEncoder().encode(part) : files.bytes(part.path))),
  );
  if (chunks instanceof Failure) return new Unknown(`its source cannot be read: ${chunks.message}`);
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
