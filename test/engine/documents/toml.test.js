import * as fc from 'fast-check';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { Unknown } from '../../../engine/value.ts';
import { marked, refusal, valuesOf, walk } from './reading.js';

test.each([
  ['[a]\nb.c = 0x10', { a: { b: { c: 16 } } }],
  ['a = [2026-10-01, 07:32:00, 1979-05-27 07:32:00Z]', { a: ['2026-10-01', '07:32:00', '1979-05-27 07:32:00Z'] }],
  ['a = 9007199254740993\nb = nan\nc = 1', { a: expect.any(Unknown), b: expect.any(Unknown), c: 1 }],
  ['__proto__ = 1', JSON.parse('{"__proto__":1}')],
])('reads %j', (text, value) => expect(valuesOf(text, 'toml')).toStrictEqual([value]));

test.each([
  ['# nothing\n', /empty/],
  ['a = 1\na = 2', /2:1 .*duplicate key/],
  ['[a]\n[a]', /2:2 .*duplicate key/],
  ['a = 2026-02-30', /1:5 .*invalid date/],
  ['a = 1\nb = {{ c }}', /2:5 .*unrendered template/],
])('refuses %j', (text, cause) => expect(refusal(text, 'toml')).toMatch(cause));

test.each([
  ['[[a]]\nn = 1\n[[a]]\nn = 2\n[a.b]\nn = 3', ['a', 1, 'b', 'n'], '3'],
  ['[[a]]\n[[ a ]]\nn = 2', ['a', 1, 'absent'], '[[ a ]]'],
  ['[a.b]\nn = 1\n[a]\nm = 2', ['a', 'b', 'n'], '1'],
  ['"a.\\u0062" . \'c\' = { d = [ # ]\n 1, "]" ] }', ['a.b', 'c', 'd', 1], '"]"'],
  ['a = """\nb = 1 \\""" """"\nc = \'\'\'\\\'\'\'\nb = 2', ['b'], '2'],
  ['a = ""\nb = 2', ['b'], '2'],
])('in %j, %j is at %j', (text, path, expected) => expect(marked(text, 'toml', path)).toBe(expected));

test('locates every number of a generated document', async () => {
  const { table } = fc.letrec((tie) => ({
    table: fc.dictionary(fc.string(), tie('value'), { maxKeys: 4 }),
    value: fc.oneof({ maxDepth: 3 }, fc.integer(), fc.string(), tie('table'), fc.array(tie('value'), { maxLength: 3 })),
  }));
  const property = fc.property(table, (value) => {
    const text = stringify({ value });
    for (const [path, part] of walk({ value })) {
      if (typeof part === 'number') expect(marked(text, 'toml', path)).toBe(String(part));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
