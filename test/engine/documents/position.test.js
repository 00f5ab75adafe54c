import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { placesIn } from '../../../engine/documents/position.ts';

test.each([
  ['ab\ncd ef\ng', 6, 10, { line: 2, column: 4, frame: { text: 'cd ef', start: 3, end: 5 } }],
  ['ab\n', 3, 4, { line: 1, column: 3, frame: { text: 'ab', start: 2, end: 2 } }],
  ['', 0, 1, { line: 1, column: 1, frame: { text: '', start: 0, end: 0 } }],
])('%j at %i', (text, start, end, place) => expect(placesIn(text)({ start, end })).toEqual(place));

test('a long line is cut around the span, between characters', async () => {
  const property = fc.property(fc.nat(400), fc.nat(400), (before, after) => {
    const text = `${'😀'.repeat(before)}mark!${'😀'.repeat(after)}`;
    const { column, frame } = placesIn(text)({ start: 2 * before, end: 2 * before + 5 });
    expect(column).toBe(2 * before + 1);
    expect(frame.text.slice(frame.start, frame.end)).toBe('mark!');
    expect(frame.text.length).toBeLessThan(165);
    expect(frame.text.isWellFormed()).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});
