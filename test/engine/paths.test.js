import { posix } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { enginePath } from '../../adapters/disk/slashes.ts';
import { compileGlob } from '../../engine/compile-glob.ts';
import { matchesGlob, reachesInto } from '../../engine/glob.ts';
import { keysOf, pathText } from '../../engine/logic/path.ts';
import { lineage, parentOf, resolve, within } from '../../engine/paths.ts';
import { render } from '../../engine/rules/template.ts';

const RUNS = { seed: 7, numRuns: 2000 };
const joined = (...steps) =>
  fc.array(fc.constantFrom(...steps), { minLength: 1, maxLength: 5 }).map((all) => all.join('/'));

test("resolving agrees with Node's", async () => {
  await fc.assert(
    fc.property(joined('a', 'b c'), joined('', '.', '..', 'x', '...'), (from, path) => {
      expect(resolve(`/${from}`, path)).toBe(posix.resolve(`/${from}`, path));
    }),
    RUNS,
  );
});

test('a folder holds only what is below it', () => {
  expect([within('/a', '/a'), within('/a', '/a/b'), within('/a', '/ab'), within('/', '/a')]).toEqual([
    '',
    'b',
    undefined,
    'a',
  ]);
  expect([parentOf('/a'), parentOf('C:/a'), parentOf('a')]).toEqual(['/', 'C:/', '']);
  expect(lineage('C:/a/b')).toEqual(['C:/a/b', 'C:/a', 'C:/']);
});

test.each([
  ['C:\\site', 'posts\\a\\manifest.json', 'C:/site/posts/a/manifest.json'],
  ['C:/site', 'c:\\site\\x\\..\\a.json', 'C:/site/a.json'],
  ['C:/site', '\\\\?\\d:\\a.json', 'D:/a.json'],
  ['/site', 'odd\\name', '/site/odd\\name'],
])('from %s, %s is %s', (from, path, expected) => {
  expect(enginePath(from, path)).toBe(expected);
});

test.each([
  [['**/*.json'], '.hidden/.a.json', true],
  [['*.json'], 'a/b.json', false],
  [['./a/*.json'], 'a/b.json', true],
  [['*.yaml'], 'APP.YAML', true],
  [['app.yaml'], 'APP.yaml', false],
  [['*.JSON'], 'b.json', true],
  [['*', '!*.{JPG,PNG}'], 'b.Png', false],
  [['{1..10}.json'], '7.json', true],
  [['{1..10}.json'], '0.json', false],
  [['{01..12}/*'], '09/a', true],
  [['{a..c}'], 'b', true],
  [['?.json'], '𠮷.json', true],
  [['?.json'], 'ab.json', false],
  [['!a/**', '**'], 'a/b', false],
  [['menü/*'], 'menu\u0308/a', true],
  [['app/(shop)/*'], 'app/(shop)/page', true],
  [['app/[id]/*'], 'app/[id]/page', true],
  [['**/*.json'], 'line\nbreak/a.json', true],
  [['{a,b/c}/*.{js,ts}'], 'b/c/d.ts', true],
  [['a+b/*'], 'a+b/c', true],
  [['[!_]*'], 'a', true],
  [['[!_]*'], '_a', false],
  [['**', '!vendor'], 'vendor/a', false],
])('%j on %j is %s', (patterns, path, expected) => {
  expect(matchesGlob(compileGlob(patterns), path)).toBe(expected);
});

test('the short cuts lose no match: every matching path is reached through all its folders', async () => {
  const pattern = joined('a', 'b', '*', '**', '*.x', '{a,b/a}', '?', '[ab]', 'a*', '@(a|b)', 'A', 'ß', '{,.}x');
  await fc.assert(
    fc.property(pattern, joined('a', 'b', 'c.x', 'ab', 'A', 'ß', 'x'), (text, path) => {
      const glob = compileGlob([text]);
      const matches = new RegExp(glob.include[0].regex).test(path);
      expect(matchesGlob(glob, path)).toBe(matches);
      expect(matchesGlob(glob, path, { caseless: true })).toBe(new RegExp(glob.include[0].regex, 'i').test(path));
      if (matches)
        expect(
          lineage(path)
            .slice(1)
            .filter((folder) => !reachesInto(glob, [folder])),
        ).toEqual([]);
    }),
    { ...RUNS, numRuns: 20_000 },
  );
});

test('a dotted path survives being written and read', async () => {
  const key = fc.string({ unit: fc.constantFrom('a', '.', '0', ' ', '*'), minLength: 1 });
  await fc.assert(
    fc.property(fc.array(key), (keys) => void expect(keysOf(pathText(keys))).toEqual(keys)),
    RUNS,
  );
});

test('a message takes any template, and inserts a value as it is', async () => {
  const text = fc.string({ unit: fc.constantFrom('$', '{', '}', 'a', '.', '&', '\\', '\n'), maxLength: 20 });
  await fc.assert(
    fc.property(text, text, (template, value) => {
      expect(typeof render(template, () => undefined)).toBe('string');
      expect(render('<${a}>', () => value)).toBe(`<${value}>`);
    }),
    RUNS,
  );
});
