import type { Frame } from '../report.ts';
import type { Span } from './document.ts';

export interface Place {
  readonly line: number;
  /** In UTF-16 code units, as editors and SARIF count. */
  readonly column: number;
  readonly frame: Frame;
}

const FRAME_WIDTH = 160;
/** How much of a long line is kept before the span. */
const LEAD = 40;

export const lineStartAt = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** Turns spans of the text into lines and columns, both from 1. */
export function placesIn(text: string): (span: Span) => Place {
  let starts: number[] | undefined;
  return (span) => {
    starts ??= lineStartsOf(text);
    // A fault at the very end belongs to the last line, not to the nothing after its line end.
    const start = Math.max(0, Math.min(span.start, text.endsWith('\n') ? text.length - 1 : text.length));
    const index = lastAtMost(starts, start);
    const line = { start: starts[index] ?? 0, end: (starts[index + 1] ?? text.length + 1) - 1 };
    return { line: index + 1, column: start - line.start + 1, frame: frameOf(text, line, { start, end: span.end }) };
  };
}

/** The index of the last number that is at most `limit`, or 0. */
export function lastAtMost(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

function frameOf(text: string, line: Span, span: Span): Frame {
  const from = wholeCharacter(text, Math.max(line.start, Math.min(span.start - LEAD, line.end - FRAME_WIDTH)));
  const to = line.end - from <= FRAME_WIDTH + 1 ? line.end : wholeCharacter(text, from + FRAME_WIDTH);
  const before = from > line.start ? '…' : '';
  const shift = before.length - from;
  return {
    text: `${before}${text.slice(from, to)}${to < line.end ? '…' : ''}`,
    start: span.start + shift,
    end: Math.max(span.start, Math.min(span.end, to)) + shift,
  };
}

/** Steps back from the middle of a surrogate pair. */
const wholeCharacter = (text: string, at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
