import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineReader } from '../../../adapters/mcp/transport.ts';

test('lines come out whole, wherever the chunks are cut', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '\u2028', '\r', '😀') });
  await fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 20 }), (texts, size) => {
      const lines = texts.map((text) => `${text}\n`);
      const bytes = Buffer.from(`${lines.join('')}unfinished`);
      const got = [];
      const take = lineReader(1000, (whole) => got.push(whole));
      for (let at = 0; at < bytes.length; at += size) take(bytes.subarray(at, at + size));
      expect(got).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test('the limit is on each line, and holds before the line ends', () => {
  const got = [];
  const take = lineReader(8, (line) => got.push(line));
  take(Buffer.from('1234567\n1234567\n12345'));
  expect(got).toHaveLength(2);
  expect(() => take(Buffer.from('6789'))).toThrow('over the limit of 8 bytes');
});
