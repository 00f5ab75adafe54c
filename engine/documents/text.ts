import type { Document } from './document.ts';
import { lineStartsOf } from './position.ts';

/** The document `{ text, lines }`. A final line end starts no further line. */
export function parseText(text: string): Document[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  let starts: number[] | undefined;
  const locate: Document['locate'] = ([key, step]) => {
    const line = key === 'lines' ? lines[Number(step)] : undefined;
    if (line === undefined) return { start: 0, end: text.length };
    starts ??= lineStartsOf(text);
    const start = starts[Number(step)] ?? 0;
    return { start, end: start + line.length };
  };
  return [{ value: { text, lines }, locate }];
}
