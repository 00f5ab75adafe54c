import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isoTime } from '../../../adapters/state/time.ts';

test('a time is written as Date writes it', async () => {
  const anyTime = fc.integer({ min: 0, max: Date.UTC(9999, 11, 31) });
  const atTurns = fc
    .tuple(fc.constantFrom(2000, 2027, 2028, 2100, 2400), fc.constantFrom(0, 2), fc.integer({ min: -1, max: 0 }))
    .map(([year, month, step]) => Date.UTC(year, month) + step);
  const property = fc.property(fc.oneof(anyTime, atTurns), (ms) => {
    expect(isoTime(ms)).toBe(new Date(ms).toISOString());
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
