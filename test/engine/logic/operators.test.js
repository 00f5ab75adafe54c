import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OPERATORS } from '../../../engine/logic/compile.ts';
import { evaluate } from '../../../engine/logic/evaluate.ts';
import { Unknown } from '../../../engine/value.ts';

const v = (path, ...fallback) => ({ var: fallback.length > 0 ? [path, ...fallback] : path });
const U = 'unknown';
const data = {
  n: 2,
  s: 'héllo',
  yes: 'yes',
  nothing: null,
  t: true,
  xs: [1, 2, 3],
  empty: [],
  m: { a: 1, 'b.c': 2 },
  odd: new Unknown('a tag'),
  mixed: [1, new Unknown('a tag')],
};
const absent = v('absent');

const CASES = {
  var: [
    [v('m.a'), 1],
    [v('m.b\\.c'), 2],
    [v('xs.1'), 2],
    [v('nothing', 5), null],
    [v('nothing.a', 5), 5],
    [v('xs.9', 5), 5],
    [v('absent.a', 5), 5],
    [v({ cat: ['m', '.a'] }), 1],
    ...['absent', 'nothing.a', 'constructor', 'xs.length', 'xs.9'].map((path) => [v(path), U]),
    ...['s.a', 's.0', 'xs.first', 'xs.01', 'n.a', 'odd', 'odd.a'].map((path) => [v(path, 5), U]),
    [v(absent), U],
    [v(v('xs'), 5), U],
  ],
  root: [
    [{ map: [[0], { root: 'n' }] }, [2]],
    [{ root: ['absent', 1] }, 1],
  ],
  exists: [
    ...['nothing', 'odd', 'mixed.1', 'xs.2'].map((path) => [{ exists: path }, true]),
    ...['absent', 'nothing.a', 'xs.3', 'toString'].map((path) => [{ exists: path }, false]),
    ...['s.a', 'odd.a', 'xs.a', 'mixed.1.a'].map((path) => [{ exists: path }, U]),
  ],
  missing: [
    [{ missing: ['n', 'absent', 'nothing'] }, ['absent', 'nothing']],
    [{ missing: ['s.a'] }, U],
    [{ missing: [[true]] }, U],
  ],
  missing_some: [
    [{ missing_some: [1, ['n', 'absent']] }, []],
    [{ missing_some: [2, ['n', 'absent']] }, ['absent']],
    [{ missing_some: ['1', ['n']] }, U],
    [{ missing_some: [0, ['odd']] }, U],
  ],
  and: [
    [{ and: [true, true] }, true],
    [{ and: [absent, false] }, false],
    [{ and: [absent, true] }, U],
    [{ and: [1, false] }, U],
    [{ and: [false, 1] }, false],
  ],
  or: [
    [{ or: [false, false] }, false],
    [{ or: [absent, true] }, true],
    [{ or: [absent, false] }, U],
    [{ or: ['', true] }, U],
  ],
  not: [
    [{ not: true }, false],
    [{ not: absent }, U],
    [{ not: 0 }, U],
  ],
  '!': [
    [{ '!': [false] }, true],
    [{ '!': v('nothing') }, U],
  ],
  '!!': [
    [{ '!!': v('empty') }, false],
    [{ '!!': v('s') }, true],
    [{ '!!': absent }, U],
  ],
  if: [
    [{ if: [false, 1, true, 2, 3] }, 2],
    [{ if: [false, 1] }, null],
    [{ if: [absent, 1, 1] }, 1],
    [{ if: [absent, true, false] }, U],
    [{ if: [absent, 1, '1'] }, U],
    [{ if: ['text', 1, 1] }, U],
    [{ if: [true, 1, absent] }, 1],
  ],
  '?:': [[{ '?:': [false, 1, 2] }, 2]],
  '==': [
    [{ '==': [v('xs'), [1, 2, 3]] }, true],
    [{ '==': [v('xs'), [1, 2]] }, false],
    [{ '==': [[1, 2], v('xs')] }, false],
    [{ '==': [v('m'), v('m')] }, true],
    [{ '==': [{}, v('m')] }, false],
    [{ '==': [null, 0] }, false],
    [{ '==': [1, '1'] }, U],
    [{ '==': [[1], ['1']] }, U],
    [{ '==': [[], {}] }, U],
    [{ '==': [absent, absent] }, U],
    [{ '==': [v('mixed'), [1, 2]] }, U],
    [{ '==': [[1, 2], v('mixed')] }, U],
    [{ '==': [v('mixed'), [2, 2]] }, false],
  ],
  '!=': [
    [{ '!=': [1, 2] }, true],
    [{ '!=': [1, 1] }, false],
    [{ '!=': [true, 'x'] }, U],
    [{ '!=': [v('odd'), null] }, U],
  ],
  '===': [
    [{ '===': [1, '1'] }, false],
    [{ '===': [true, v('yes')] }, U],
    [{ '===': ['OFF', false] }, U],
    [{ '===': [true, 'yesterday'] }, false],
    [{ '===': [true, 'soon'] }, false],
  ],
  '!==': [
    [{ '!==': [1, '1'] }, true],
    [{ '!==': [1, 1] }, false],
    [{ '!==': [v('yes'), true] }, U],
  ],
  in: [
    [{ in: [2, v('xs')] }, true],
    [{ in: ['2', v('xs')] }, false],
    [{ in: [1, v('mixed')] }, true],
    [{ in: [2, v('mixed')] }, U],
    [{ in: [true, ['yes']] }, U],
    [{ in: ['ll', v('s')] }, true],
    [{ in: ['x', v('s')] }, false],
    [{ in: ['', ''] }, false],
    [{ in: [1, '123'] }, U],
    [{ in: ['a', v('m')] }, U],
  ],
  '<': [
    [{ '<': [1, 2, 3] }, true],
    [{ '<': ['a', 'b'] }, true],
    [{ '<': [absent, 100] }, U],
    [{ '<': [null, 100] }, U],
    [{ '<': ['2', 100] }, U],
  ],
  '<=': [[{ '<=': [1, 3, 2] }, false]],
  '>': [[{ '>': [2, 2] }, false]],
  '>=': [[{ '>=': [2, 2] }, true]],
  '+': [
    [{ '+': [1, 2, 3] }, 6],
    [{ '+': [1, '2'] }, U],
  ],
  '-': [[{ '-': 2 }, -2]],
  '*': [[{ '*': [1e308, 10] }, U]],
  '/': [
    [{ '/': [1, 0] }, U],
    [{ '/': [1, 2] }, 0.5],
  ],
  '%': [[{ '%': [1, 0] }, U]],
  min: [[{ min: [3, 1] }, 1]],
  max: [[{ max: [3, null] }, U]],
  cat: [
    [{ cat: ['v', 1] }, 'v1'],
    [{ cat: ['v', null] }, U],
  ],
  substr: [
    [{ substr: ['hello', -3, 2] }, 'll'],
    [{ substr: [12, 1] }, U],
    [{ substr: ['hello', '1'] }, U],
  ],
  matches: [
    [{ matches: [v('s'), '^\\p{L}+$'] }, true],
    [{ matches: ['a-b', 'a\\-b'] }, true],
    [{ matches: ['A\nb', '^a$', 'im'] }, true],
    [{ map: [['a', 'b'], { matches: ['a', v('')] }] }, [true, false]],
    [{ matches: [1, '1'] }, U],
    [{ matches: ['a', { cat: ['('] }] }, U],
  ],
  glob: [
    [{ glob: ['a/.b/c.ts', '**/*.ts'] }, true],
    [{ glob: ['/a/b', '**/b'] }, true],
    [{ glob: ['a/b', '*'] }, false],
  ],
  startsWith: [
    [{ startsWith: [v('s'), 'hé'] }, true],
    [{ startsWith: [v('s'), 'lo'] }, false],
    [{ startsWith: [v('xs'), '1'] }, U],
  ],
  endsWith: [
    [{ endsWith: [v('s'), 'lo'] }, true],
    [{ endsWith: [v('s'), 'hé'] }, false],
  ],
  lower: [[{ lower: 'ÀB' }, 'àb']],
  split: [[{ split: ['a:b', ':'] }, ['a', 'b']]],
  every: [
    [{ every: [v('empty'), false] }, true],
    [{ every: [v('xs'), { '<': [v(''), 3] }] }, false],
    [{ every: [v('mixed'), { '<': [v(''), 3] }] }, U],
    [{ every: [v('m'), true] }, U],
  ],
  all: [
    [{ all: [v('empty'), true] }, false],
    [{ all: [v('xs'), true] }, true],
    [{ all: [v('xs'), false] }, false],
    [{ all: [v('xs'), v('')] }, U],
  ],
  some: [
    [{ some: [v('mixed'), { '==': [v(''), 1] }] }, true],
    [{ some: [v('xs'), false] }, false],
    [{ some: [v('nothing'), true] }, U],
  ],
  none: [
    [{ none: [absent, true] }, U],
    [{ none: [v('xs'), false] }, true],
    [{ none: [v('xs'), true] }, false],
  ],
  map: [[{ map: [v('xs'), { '*': [v(''), 2] }] }, [2, 4, 6]]],
  filter: [
    [{ filter: [v('xs'), { '>': [v(''), 1] }] }, [2, 3]],
    [{ filter: [v('mixed'), { '>': [v(''), 1] }] }, U],
    [{ filter: [v('xs'), v('')] }, U],
  ],
  reduce: [[{ reduce: [v('xs'), { '+': [v('accumulator'), v('current')] }, v('n')] }, 8]],
  merge: [
    [{ merge: [[1, [2]], 3] }, [1, [2], 3]],
    [{ merge: [[1], absent] }, U],
  ],
  keys: [
    [{ keys: v('m') }, ['a', 'b.c']],
    [{ keys: v('xs') }, U],
  ],
  values: [[{ values: v('m') }, [1, 2]]],
  entries: [[{ map: [{ entries: v('m') }, v('key')] }, ['a', 'b.c']]],
  length: [
    [{ length: 'a😀' }, 2],
    [{ length: v('xs') }, 3],
    [{ length: v('m') }, 2],
    [{ length: 5 }, U],
  ],
  type: [
    [
      { map: [[null, 1, 'a', true, [], {}], { type: v('') }] },
      ['null', 'number', 'string', 'boolean', 'list', 'mapping'],
    ],
    [{ type: absent }, U],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases)('%j is %j', (logic, expected) => {
    const value = evaluate(logic, data);
    expect(value instanceof Unknown ? U : value).toEqual(expected);
    if (value instanceof Unknown) expect(value.cause).not.toMatch(/^$|logic is invalid/);
  });
});

test('an absent key suggests its neighbour', () => {
  expect(evaluate(v('image.generater'), { image: { generator: 1 } }).cause).toMatch(/absent; did you mean "generator"/);
});

test.each([[{ log: 1 }], [{ '==': [1] }], [{ a: 1, b: 2 }], [{ use: 'logic' }]])('%j is invalid', (logic) => {
  expect(evaluate(logic, {}).cause).toMatch(/invalid/);
});

test('the engine, the rule schema and the manual name the same operators', () => {
  const read = (path) => fs.readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
  const names = Object.keys(OPERATORS).sort();
  expect(Object.keys(JSON.parse(read('schemas/rule.schema.json')).definitions.operation.properties).sort()).toEqual(
    names,
  );
  const manual = read('docs/logic.md');
  expect(names.filter((name) => !manual.includes(`\`${name}: `) && !manual.includes(`\`"${name}": `))).toEqual([]);
});
