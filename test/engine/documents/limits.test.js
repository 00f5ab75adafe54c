import { expect, test } from 'vitest';
import * as limits from '../../../engine/documents/limits.ts';
import { refusal } from './reading.js';

const lists = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const chain = (length, link) =>
  `a0: &a0 [x]\n${Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} ${link(i)}\n`).join('')}`;

test.each([
  ['json', lists],
  ['yaml', lists],
  ['yaml', (depth) => Array.from({ length: depth }, (_, i) => `${' '.repeat(i)}a:`).join('\n')],
  ['toml', (depth) => `a = ${lists(depth - 1)}`],
  ['toml', (depth) => `${'a.'.repeat(depth - 1)}a = 1`],
])('%s nests up to the limit', (format, nested) => {
  expect(refusal(nested(limits.MAX_DEPTH), format)).toBe('accepted');
  expect(refusal(nested(limits.MAX_DEPTH + 1), format)).toMatch(/levels of nesting/);
  expect(refusal(nested(1200), format)).toMatch(/levels of nesting/);
});

test.each([
  ['unclosed brackets', 'json', () => '['.repeat(100_000), /nesting/],
  ['doubling aliases', 'yaml', () => chain(60, (i) => `[*a${i}, *a${i}]`), /added by aliases/],
  ['nesting through aliases', 'yaml', () => chain(300, (i) => `[*a${i}]`), /nesting/],
  ['a long text repeated', 'yaml', () => `- &a ${'x'.repeat(100_000)}\n${'- *a\n'.repeat(1000)}`, /added by aliases/],
  ['many JSON entries', 'json', () => `[${'0,'.repeat(limits.MAX_JSON_ENTRIES)}0]`, /1,500,000 entries/],
  ['many YAML entries', 'yaml', () => '- a\n'.repeat(limits.MAX_YAML_ENTRIES + 1), /500,000 entries/],
  ['many TOML entries', 'toml', () => '[[a]]\n'.repeat(limits.MAX_TOML_ENTRIES), /250,000 entries/],
  ['many lines', 'text', () => '\n'.repeat(limits.MAX_LINES + 1), /1,000,000 lines/],
])('refuses %s', (_, format, text, cause) => expect(refusal(text(), format)).toMatch(cause));

test('one anchor may serve thousands of aliases', () => {
  expect(refusal(`- &a { b: 1, c: [1, 2] }\n${'- <<: *a\n'.repeat(5000)}`, 'yaml')).toBe('accepted');
});
