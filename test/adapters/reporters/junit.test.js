import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { junit } from '../../../adapters/reporters/junit.ts';
import { AWKWARD, block, expired, report, saying, unknown, waived, warned } from './reports.js';

/** The elements in order. Throws unless the XML is well formed. */
function elements(...findings) {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => tags.push({ tag: name, ...attributes }));
  parser.write(junit(report(...findings))).close();
  return tags;
}

test('blocks, undecidables and expired waivers fail; warnings and waived findings are skipped', () => {
  const [, suite, first, ...rest] = elements(block, unknown, expired, warned, waived);
  expect(suite).toMatchObject({ tests: '5', failures: '3', skipped: '2' });
  expect(first).toMatchObject({ classname: 'R1', name: 'a b/é#.json:4:20', line: '4' });
  const outcomes = rest.filter(({ tag }) => tag !== 'testcase').map(({ tag, type }) => type ?? tag);
  expect(outcomes).toEqual(['block', 'undecidable', 'block', 'skipped', 'skipped']);
});

test('a pass is one passing test', () => {
  expect(elements()).toMatchObject([{ tests: '1', failures: '0' }, { tests: '1' }, { tag: 'testcase' }]);
});

test.each(AWKWARD)('%j stays text', (text) => {
  expect(elements(saying(text)).map(({ tag }) => tag)).toEqual(['testsuites', 'testsuite', 'testcase', 'failure']);
});

test('a message survives escaping', () => expect(elements(saying('a\n"<&>')).at(-1).message).toBe('a\n"<&>'));
