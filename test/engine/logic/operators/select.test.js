import { expect, test } from 'vitest';
import { evaluate } from '../../../../engine/logic/evaluate.ts';
import { Unknown } from '../../../../engine/value.ts';

const unknown = expect.any(Unknown);

test.each([
  [{ a: [1, 2], b: 3 }, ['a.*', 'b'], [1, 2, 3]],
  [{ a: [1, 2] }, ['a'], [[1, 2]]],
  [[{ a: 1 }, { a: null }, {}], ['a?'], [1]],
  [[{ a: 1 }, {}], ['a'], [1, unknown]],
  [[{ a: 'text' }], ['a?.*'], [unknown]],
  [[], ['a'], []],
  [new Unknown('tagged'), ['a?'], unknown],
])('select in %j of %j', (data, paths, found) => {
  expect(evaluate({ select: [{ var: '' }, ...paths] }, data)).toStrictEqual(found);
});

test.each([
  ['text', []],
  [{ a: [{}] }, [{ a: [{}] }, {}]],
  [[1, new Unknown('tagged')], [unknown]],
])('mappings in %j', (data, found) => expect(evaluate({ mappings: [{ var: '' }] }, data)).toStrictEqual(found));
