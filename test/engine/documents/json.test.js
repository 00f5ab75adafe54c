import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Unknown } from '../../../engine/value.ts';
import { marked, refusal, valuesOf, walk } from './reading.js';

describe('JSON', () => {
  test.each([
    ['', /1:1 the file is empty/],
    [' \n', /the file is empty/],
    ['{"a": [', /1:8 invalid JSON/],
    ['{"a":1}\n{"a":2}', /2:1 .*trailing text/],
    ['{"a":1} x', /1:9 .*trailing text/],
    ['{', /1:2 .*expected a closing/],
    ['{"a":1,\n "a":1}', /2:2 duplicate key "a"/],
    ['[{"x":{"a":1,"\\u0061"\n:2}}]', /duplicate key "a"/],
    ['{"a":{"b":1},"a":2}', /duplicate key "a"/],
    ['{"__proto__":1,"__proto__":2}', /duplicate key/],
    ['{"a":1,\n}', /1:7 .*trailing comma/],
    ['{ // why\n}', /1:3 .*a comment/],
    ["{'a':1}", /1:2 invalid JSON/],
    ['{"a":NaN}', /1:6 .*NaN and Infinity/],
    ['```json\n{}\n```', /1:1 a Markdown code fence/],
    ['{"a":\u00a01}', /1:6 a no-break space/],
    ['{"a":"x\ty"}', /control character/],
    ['{"a": {{ value }} }', /1:7 .*unrendered template/],
    ['{\n<<<<<<< HEAD\n}', /2:1 unresolved merge conflict/],
  ])('refuses %j', (text, cause) => expect(refusal(text, 'json')).toMatch(cause));

  test.each(['9007199254740993', '-9007199254740992', '1e999'])('%s is unknown, and the rest is read', (number) => {
    expect(valuesOf(`{"a":[${number}],"b":1}`, 'json')).toStrictEqual([{ a: [expect.any(Unknown)], b: 1 }]);
  });

  test.each(['9007199254740991', '1e300', '"9007199254740993"', '{"a":"\\":","b":":"}'])('%s is plain', (text) => {
    expect(valuesOf(text, 'json')).toStrictEqual([JSON.parse(text)]);
  });

  test('an absent path is placed at its parent', () => {
    expect(marked('{"a": {"b": 1}}', 'json', ['a', 'c', 'd'])).toBe('"a"');
    expect(marked('{"a": {"b": 1}}', 'json', ['a', 'b'], 'key')).toBe('"b"');
  });

  test('every value is located at its own text', async () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, undefined, indent);
      for (const [path, part] of walk(JSON.parse(text))) {
        expect(JSON.parse(marked(text, 'json', path))).toEqual(part);
      }
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe('JSONC', () => {
  test.each([
    ['// a\n{ /* " */ "a": [1, /* b */ ], } // end', { a: [1] }],
    ['{"url": "http://x/*,]", "b": "\\\\" /**/}', { url: 'http://x/*,]', b: '\\' }],
  ])('reads %j', (text, value) => expect(valuesOf(text, 'jsonc')).toEqual([value]));

  test.each([
    ['[,]', /invalid JSON/],
    ['[1,,]', /invalid JSON/],
    ['{} /* open', /1:4 .*unclosed comment/],
    ['// nothing', /empty/],
    ['{/*\n*/"a":1,"a":2}', /2:9 duplicate key/],
  ])('refuses %j', (text, cause) => expect(refusal(text, 'jsonc')).toMatch(cause));

  test('keeps places', () => expect(marked('/* x */ {"a": /* y */ 12}', 'jsonc', ['a'])).toBe('12'));
});

describe('JSON Lines', () => {
  test('skips blank lines', () => expect(valuesOf('{"n":1}\n \n 2', 'jsonl')).toEqual([{ n: 1 }, 2]));
  test('keeps places', () => expect(marked('{"n":1}\n{"n":22}\n', 'jsonl', ['n'])).toBe('22'));

  test.each([
    ['\n\n', /empty/],
    ['1\n{"a":\n1}', /^2:/],
    ['1\n{"a":1,"a":2}', /2:8 duplicate/],
    ['[\n1,\n2\n]', /1:1 a JSON list over several lines/],
    ['1\n2 3', /2:3 .*trailing text/],
  ])('refuses %j', (text, cause) => expect(refusal(text, 'jsonl')).toMatch(cause));
});
