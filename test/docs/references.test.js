import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, project } from '../support/project.js';
import { anchorsOf, PAGES, proseOf } from './pages.js';

const read = (path) => readFileSync(`${CHECKOUT}/${path}`, 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, match]) => match);
const missingFrom = (text, names) => names.filter((name) => !text.includes(name));

test.each(PAGES)('the links of %s lead somewhere, and the source files that it names exist', (page) => {
  for (const link of found(proseOf(page), /\]\((?!https:)([^)]+)\)/g)) {
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    expect(existsSync(`${CHECKOUT}/${target}`), link).toBe(true);
    if (anchor) expect(anchorsOf(target), link).toContain(anchor);
  }
  for (const path of found(proseOf(page), /`((?:engine|adapters|schemas|test|docs)\/[\w./-]*)`/g))
    expect(existsSync(`${CHECKOUT}/${path}`), path).toBe(true);
});

test('the README lists every page', () => {
  expect(missingFrom(read('README.md'), readdirSync(`${CHECKOUT}/docs`))).toEqual([]);
});

test('every command is in the reference', () => {
  const commands = found(project().hardgate(['--help']).stdout, /^ {2}(\w+) /gm).map((name) => `\`${name}`);
  expect(commands).toContain('`check');
  expect(missingFrom(read('docs/commands.md'), commands)).toEqual([]);
});

test('every rule of a shipped pack is in the reference', () => {
  const ids = readdirSync(`${CHECKOUT}/rules`).flatMap((pack) => found(read(`rules/${pack}`), /^id: (.*)/gm));
  expect(ids).toContain('git-force-push');
  expect(missingFrom(PAGES.map(proseOf).join(), ids)).toEqual([]);
});
