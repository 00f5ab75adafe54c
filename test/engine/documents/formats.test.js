import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatOf } from '../../../engine/documents/formats.ts';
import { marked, refusal, valuesOf } from './reading.js';

const FORMATS = ['json', 'jsonc', 'jsonl', 'yaml', 'toml', 'frontmatter', 'text'];

test.each([
  ['a/package.json', 'json'],
  ['A.YML', 'yaml'],
  ['a/tsconfig.build.json', 'jsonc'],
  ['.vscode/settings.json', 'jsonc'],
  ['.claude/settings.json', 'json'],
  ['a.ndjson', 'jsonl'],
  ['Cargo.lock', 'toml'],
  ['post.mdx', 'frontmatter'],
  ['a.txt', 'text'],
  ['a.yaml.bak', undefined],
  ['a.json/constructor', undefined],
  ['json', undefined],
])('%s is %s', (path, format) => expect(formatOf(path)).toBe(format));

describe('front matter', () => {
  test.each([
    ['---\na: 1\n---\nbody: {{ x }}\n---\n', { a: 1 }],
    ['--- \na: |\n  ---\n...', { a: '---\n' }],
    ['+++\na = 1\n+++\n', { a: 1 }],
    ['---\n---\n', {}],
    ['---toml\na = 1\n---\n', { a: 1 }],
    ['---json\n{ "a": 1 }\n---\n', { a: 1 }],
    ['{/* MDX */}\n# Title\n', {}],
    ['# Title\n\n---\na: 1\n---\n', {}],
  ])('reads %j', (text, value) => expect(valuesOf(text, 'frontmatter')).toEqual([value]));

  test.each([
    ['', /empty/],
    ['---\na: 1\n', /1:1 .*never closed/],
    ['\n---\na: 1\n---\n', /2:1 .*must start the file/],
    ['---js\n{ a: 1 }\n---\n', /cannot be read/],
    [';;;\n"a": 1\n;;;\n', /cannot be read/],
    ['{\n  "a": 1\n}\n\nBody\n', /cannot be read/],
    ['---\n- a\n---\n', /not one mapping/],
    ['---\na: 1\na: 2\n---\n', /3:1 duplicate/],
  ])('refuses %j', (text, cause) => expect(refusal(text, 'frontmatter')).toMatch(cause));

  test('keeps places', () => expect(marked('---\na: 12\n---\n', 'frontmatter', ['a'])).toBe('12'));
});

describe('text', () => {
  test.each([
    ['', []],
    ['a\n\nb', ['a', '', 'b']],
    ['a\n', ['a']],
  ])('splits %j', (text, lines) => expect(valuesOf(text, 'text')).toEqual([{ text, lines }]));

  test('locates a line, or all', () => {
    expect(marked('a\nbc\n', 'text', ['lines', 1])).toBe('bc');
    expect(marked('a\nbc\n', 'text', ['text'])).toBe('a\nbc\n');
  });
});

test.each(FORMATS)('%s names the cause of UTF-16 without a mark', (format) => {
  expect(refusal('1\0', format)).toMatch(/UTF-16/);
});

test.each(FORMATS)('%s reads or refuses any text, and quotes no value', async (format) => {
  const pieces = [...'{}[]:,"\'\n -#&*!|=.\\/1', '---\n', '\n  ', 'k: ', 'k = ', '<<: ', ' "hunter2" '];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
    const answer = refusal(text, format);
    expect(answer).not.toContain('hunter2');
    if (answer === 'accepted') expect(text).toContain(marked(text, format, ['k', 0]));
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});
