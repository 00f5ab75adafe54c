import { expect, test } from 'vitest';
import { github } from '../../../adapters/reporters/github.ts';
import { AWKWARD, block, expired, report, saying, unknown, waived, warned } from './reports.js';

test('an annotation has the place, the rule and the fix', () => {
  expect(github(report(block)).split('\n')).toEqual([
    '::error file=a b/é#.json,line=4,col=20,title=block R1%3A A title::a b/é#.json:4:20 block R1: A title%0An is 2%0Afix: Make it 1.',
    'hardgate: block (findings: 1, files: 2, rules: 1)',
    '',
  ]);
});

test.each([
  [unknown, /^::error title=undecidable hardgate::/],
  [expired, /^::error .*expired/],
  [warned, /^::warning .*\nhardgate: pass/],
  [waived, /^::notice .*waived.*legacy/],
])('severity %#', (finding, line) => expect(github(report(finding))).toMatch(line));

test.each([...AWKWARD, '##[error]x'])('%j stays text', (text) => {
  const [annotation, ...rest] = github(report(saying(text))).split('\n');
  expect(rest).toHaveLength(2);
  expect(annotation).toMatch(/^::error file=[^:,]*,line=4,col=20,title=[^:,]*::[^\p{Cc}\p{Cs}]*$/u);
});
