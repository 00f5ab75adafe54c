import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseStrictYaml } from '../../../engine/documents/yaml.ts';
import { Unknown } from '../../../engine/value.ts';
import { marked, refusal, valuesOf, walk } from './reading.js';

const unknown = expect.any(Unknown);

test.each([
  ['---\na: 1\n---\n# none\n--- # last\na: 2\n...\n', [{ a: 1 }, { a: 2 }]],
  ['on: yes\n200: off\n1.0: 2026-10-01', [{ on: 'yes', 200: 'off', '1.0': '2026-10-01' }]],
  ['[~, null, True, FALSE, nULL, "1"]', [[null, null, true, false, 'nULL', '1']]],
  ['[0, -1, +2, 1.5, .5, 1e3, 0x1F, 0o17, 1.2.3, 80:80]', [[0, -1, 2, 1.5, 0.5, 1000, 31, 15, '1.2.3', '80:80']]],
  ['[!!str 1, !!int "2", !!map {}, !!int x]', [['1', 2, {}, unknown]]],
  [
    '- &a { x: 1, y: 1 }\n- y: 2\n  <<: *a',
    [
      [
        { x: 1, y: 1 },
        { x: 1, y: 2 },
      ],
    ],
  ],
  ['<<: [{ x: 1 }, { x: 2, y: 2 }]', [{ x: 1, y: 2 }]],
  ['"<<": 1', [{ '<<': 1 }]],
  ['- &k a\n- *k : 1', [['a', { a: 1 }]]],
  ['a: { <<: !Ref x }\nb: { [1]: 2 }', [{ a: unknown, b: unknown }]],
  ['a: ${{ x }}\nb: "{{ y }}"\nc: up {{ $labels.z }}', [{ a: '${{ x }}', b: '{{ y }}', c: 'up {{ $labels.z }}' }]],
  ['image: app:{{ .Values.tag }}', [{ image: unknown }]],
  ['a: [\n  1,\n]\nb: |\n  {\n  }\nc: 2', [{ a: [1], b: '{\n}\n', c: 2 }]],
  ['a:\n  - b: {\n  c: 1\n}\n    d: "x\ny"', [{ a: [{ b: { c: 1 }, d: 'x y' }] }]],
  ['a: [\n]\nb: |\n  }\n  # kept\n', [{ a: [], b: '}\n# kept\n' }]],
])('reads %j', (text, values) => expect(valuesOf(text, 'yaml')).toStrictEqual(values));

test.each(['0644', '-012', '1_000', '0b11', '22:22', '9007199254740993', '.inf', '.NaN', '!Ref a', '!If [a]', '! a'])(
  'readers disagree on %s',
  (scalar) => {
    expect(valuesOf(`a: ${scalar}\nb: 1`, 'yaml')).toStrictEqual([{ a: unknown, b: 1 }]);
    expect(refusal(`a: ${scalar}`, 'yaml', parseStrictYaml)).toMatch(/^1:4 /);
  },
);

test('__proto__ is an ordinary key', () => {
  const [value] = valuesOf('<<: { __proto__: { a: 1 } }', 'yaml');
  expect(Object.keys(value)).toEqual(['__proto__']);
  expect(value.a).toBeUndefined();
});

test.each([
  ['# nothing\n---\n', /empty/],
  ['a: 1\n"a": 2', /2:1 duplicate key "a"/],
  ['a:\n\tb: 1', /^2:\d+ .*tab/],
  ['a: [1\nb: 2\nc: 3\n', /^2:1 .*not closed/],
  ['a: "x\nb: 2\n', /^2:1 .*not closed/],
  ['a: [\n]\nb: c: d', /^3:5 /],
  ['a: *.js', /1:4 .*alias/],
  ['a: &a [*a]', /1:8 .*alias/],
  ['a: &a 1\n---\nb: *a', /3:4 .*alias/],
  ['<<: 1', /<< needs a mapping/],
  ['a: {{ .Values.a }}', /1:4 .*unrendered template/],
  ['{{- if .Values.a }}\na: 1\n{{- end }}', /1:1 .*unrendered template/],
  ['a:\n  {{- include "x" . | nindent 2 }}\nb: 1', /2:3 .*unrendered template/],
  ['a: 1\n{% if b %}\nb: 1\n{% endif %}', /2:1 .*unrendered template/],
  ['a: ${{ b }}\n  c: d', /invalid YAML/],
  ['<<<<<<< HEAD\na: 1\n=======\n', /1:1 unresolved merge conflict/],
])('refuses %j', (text, cause) => expect(refusal(text, 'yaml')).toMatch(cause));

test.each([
  ['a:\n  b: "x y" # c', ['a', 'b'], '"x y"'],
  ['a:\n  b: 1', ['a', 'c'], 'a'],
  ['a:\nb: 1', ['a'], 'a'],
  ['a: { b: [1, 2] }', ['a'], '{ b: [1, 2] }'],
  ['a: 1\n---\na: 2', ['a'], '2'],
  ['a: &a { x: 7 }\nb: *a', ['b', 'x'], '7'],
  ['a: &a { x: 7 }\nb: *a', ['b'], '*a'],
  ['a: &a { x: 7, y: 8 }\nb: { <<: [*a], x: 9 }', ['b', 'x'], '9'],
  ['a: &a { x: 7, y: 8 }\nb: { <<: [*a], x: 9 }', ['b', 'y'], '8'],
  ['a: |\n  run\n', ['a'], 'run\n'],
  ['a: [\n1\n]\nb: 23', ['b'], '23'],
])('in %j, %j is at %j', (text, path, expected) => expect(marked(text, 'yaml', path)).toBe(expected));

describe('strict', () => {
  test('reads rules', () => {
    const [{ value }] = parseStrictYaml('"!!": [{ var: a.b }]\nmessage: is ${a.b}, {{ .Values.c }}');
    expect(value).toEqual({ '!!': [{ var: 'a.b' }], message: 'is ${a.b}, {{ .Values.c }}' });
  });

  test('may hold no document', () => expect(parseStrictYaml('# none')).toEqual([]));

  test.each([
    ['assert:\n  !: { exists: a }', /^2:3 .*unquoted !/],
    ['assert:\n  !!: { var: a }', /^2:\d+ .*!/],
    ['assert:\n  !=: [1, 2]', /^2:\d+ .*!/],
    ['assert: { !: { exists: a } }', /^1:\d+ .*!/],
    ['files: [!vendor/**]', /^1:9 .*unquoted !/],
    ['a: !!str b', /^1:4 /],
    ['a: {{ b }}', /key must be text/],
  ])('refuses %j', (text, cause) => expect(refusal(text, 'yaml', parseStrictYaml)).toMatch(cause));
});

test('agrees with the yaml package on values, and locates each scalar', async () => {
  const words = fc.string({ unit: fc.constantFrom(...'ab é\n"\'#:-[{,*&!|>') });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(words, fc.integer(), fc.boolean(), fc.constant(null)),
      fc.array(tie('tree'), { maxLength: 4 }),
      fc.dictionary(words, tie('tree'), { maxKeys: 4 }),
    ),
  }));
  const property = fc.property(tree, fc.constantFrom('block', 'flow', 'any'), (value, collectionStyle) => {
    const text = stringify({ value, again: value }, { collectionStyle });
    expect(valuesOf(text, 'yaml')).toEqual([parse(text)]);
    for (const [path, part] of walk(value)) {
      if (typeof part === 'number') expect(marked(text, 'yaml', ['again', ...path])).toBe(String(part));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
