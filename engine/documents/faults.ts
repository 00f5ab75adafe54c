// What several formats have to say. None of it quotes a value: the file may hold secrets.
import { Unknown } from '../value.ts';
import { Malformed, type Span } from './document.ts';
import { lineStartAt } from './position.ts';

export const pointAt = (offset: number): Span => ({ start: offset, end: offset + 1 });

export const emptyFile = (): Malformed => new Malformed('the file is empty: it holds no document', pointAt(0));

export const duplicateKey = (key: string, span: Span): Malformed =>
  new Malformed(`duplicate key ${JSON.stringify(key.slice(0, 80))}`, span, 'Keep one: readers disagree on which wins.');

export const hugeInteger = (): Unknown => new Unknown('an integer past 2^53, which some readers round; quote it');

export const notFinite = (): Unknown => new Unknown('not a finite number');

/** The number that a decimal literal stands for, unless readers would not all keep it. */
export function numberOf(literal: string): number | Unknown {
  const number = Number(literal);
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  if (!/[.e]/i.test(literal)) return hugeInteger();
  return Number.isFinite(number) ? number : notFinite();
}

export const unrendered = (span: Span): Malformed =>
  new Malformed(
    'this is an unrendered template',
    span,
    'List it under `ignore` and check the rendered output: `helm template . | hardgate check --stdin-name out.yaml`.',
  );

/** Traces of a merge or a paste, which explain a syntax error better than the parser does. */
const DEBRIS: readonly (readonly [pattern: RegExp, message: string, fix: string])[] = [
  [/^<{7}(?= |$)/m, 'unresolved merge conflict', 'Finish the merge.'],
  [/^```/m, 'a Markdown code fence', 'Remove the fence lines.'],
  [/(?<=^ {0,80}|[:=-] ?)\u00a0/m, 'a no-break space (U+00A0)', 'Replace it with an ordinary space.'],
];

// `${{ x }}` is a workflow's expression, which is ordinary text.
const PLACEHOLDER = /(?<!\$)\{[{%]|<%/;
const PLACEHOLDER_AS_SYNTAX = /(?:(?<=^ {0,80})|(?<=[:=-] ))(?:\{[{%]|<%)/m;

/** A parser's complaint about `offset`, or the more telling cause where the text shows one. */
export function syntaxError(text: string, offset: number, message: string, fix?: string): Malformed {
  for (const [pattern, cause, remedy] of DEBRIS) {
    const match = pattern.exec(text);
    if (match) return new Malformed(cause, { start: match.index, end: match.index + match[0].length }, remedy);
  }
  const lineStart = lineStartAt(text, offset);
  const lineEnd = text.indexOf('\n', offset);
  const upToFault = lineEnd < 0 ? text : text.slice(0, lineEnd);
  const nearby = upToFault.slice(lineStart).search(PLACEHOLDER);
  const placeholder = nearby >= 0 ? lineStart + nearby : upToFault.search(PLACEHOLDER_AS_SYNTAX);
  if (placeholder >= 0) return unrendered({ start: placeholder, end: placeholder + 2 });
  return new Malformed(message, pointAt(offset), fix);
}
