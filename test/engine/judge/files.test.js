import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bad, CONFIG, G07B, good, MANIFEST, RULE } from '../../support/blog.js';
import { inMemory, withRule } from '../../support/memory.js';

const v = (path, ...fallback) => ({ var: fallback.length > 0 ? [path, ...fallback] : path });
const blog = (files, more) => inMemory({ [RULE]: G07B, [MANIFEST]: good, ...files }, more);
const judged = (rule, content, name = 'a.yaml') => withRule({ files: name, ...rule }, { [name]: content }).check();
const marked = ({ findings }) =>
  findings.flatMap(({ causes }) =>
    causes.map(({ line, frame }) => `${line}:${frame.text.slice(frame.start, frame.end)}`),
  );

describe('a finding points at the value', () => {
  const yaml = 'a:\n  - n: 1\n  - n: 5\nb:\n  - n: 7\nm:\n  x: 1\n  y: 9\nxs: [1, 8]\n';
  const small = { '<': [v('n'), 3] };
  test.each([
    [{ assert: { and: [{ '<': [v('m.x'), 0] }, true, { '<': [v('m.y'), 0] }] } }, ['7:1', '8:9']],
    [{ assert: { every: [v('a'), small] } }, ['3:5']],
    [{ assert: { none: [v('xs'), { '>': [v(''), 3] }] } }, ['9:8']],
    [{ assert: { not: { in: [9, { values: v('m') }] } } }, ['7:x: 1']],
    [{ each: 'a.*', assert: small }, ['3:5']],
    [{ each: 'a', assert: small }, ['3:5']],
    [{ each: { merge: [v('a'), v('b')] }, assert: small }, ['3:5', '5:7']],
    [{ each: { filter: [v('a'), { '>': [v('n'), 1] }] }, assert: small }, ['3:5']],
    [{ each: { keys: v('m') }, assert: { '==': [v(''), 'x'] } }, ['8:y']],
    [{ each: { entries: v('m') }, assert: { '<': [v('value'), 3] } }, ['8:9']],
    [{ let: { part: { if: [true, v('m'), null] } }, each: 'b.*', assert: { '<': [{ use: 'part.y' }, 3] } }, ['8:9']],
    [{ assert: { if: [{ '==': [v('m.y'), 9] }, false, true] } }, ['8:9']],
    [
      { schema: { properties: { m: { additionalProperties: false, properties: { x: { const: 2 } } } } } },
      ['8:y', '7:1'],
    ],
  ])('%j', (rule, expected) => {
    expect(marked(judged(rule, yaml))).toEqual(expected);
  });

  test('in a block of text, at the match', () => {
    expect(marked(judged({ assert: { not: { matches: [v('run'), 'sudo'] } } }, 'run: |\n  ls\n  sudo ls\n'))).toEqual([
      '3:sudo',
    ]);
  });

  test('in a text, at each match', () => {
    expect(
      marked(judged({ assert: { not: { matches: [v('text'), 'TODO\\w*'] } } }, 'a\r\nb TODOx\r\nTODO', 'a.txt')),
    ).toEqual(['2:TODOx', '3:TODO']);
    expect(marked(judged({ assert: { not: { in: ['a.(', v('text')] } } }, 'ab(\na.(', 'a.txt'))).toEqual(['2:a.(']);
  });
});

test.each([
  [{ '==': [v('n'), 1] }, 'n is 5, expected 1'],
  [{ '>': [3, v('n')] }, 'n is 5, expected less than 3'],
  [{ not: { in: [v('n'), [5, 6]] } }, 'n is 5, expected none of [5, 6]'],
  [{ '<=': [1, v('n'), 3] }, 'n is 5, expected between 1 and 3'],
  [{ exists: 'k' }, 'k is absent, but is required'],
  [{ '>': [{ length: v('xs') }, 0] }, 'the length of xs is 0, expected more than 0'],
  [{ all: [v('xs'), true] }, 'xs is [], expected at least one item'],
  [{ '<': [v('size'), 1] }, '`size` is absent'],
  [v('n'), '`assert` needs true or false, but got 5'],
])('%j says: %s', (assert, message) => {
  expect(judged({ assert }, 'n: 5\nxs: []').findings.map((finding) => finding.message)).toEqual([message]);
});

test.each([
  ['an unknown `when` does not matter if the rule holds', { when: v('x'), assert: true }, {}, 'pass'],
  ['an unknown `when` cannot block', { when: v('x'), assert: false }, {}, 'undecidable'],
  ['a `when` that is no boolean', { when: v('x'), assert: false }, { x: 0 }, 'undecidable'],
  ['a rule that never applies is no evidence', { when: false, assert: true }, {}, 'undecidable'],
  ['no items', { each: 'xs.*', assert: false }, { xs: [] }, 'pass'],
  [
    'an optional step that is absent or null',
    { each: 'xs.*.ys?.*', assert: false },
    { xs: [{}, { ys: null }] },
    'pass',
  ],
  ['an optional step of the wrong kind', { each: 'xs?.*', assert: false }, { xs: 'text' }, 'undecidable'],
  ['an optional step below the wrong kind', { each: 'x.ys?.*', assert: false }, { x: 'text' }, 'undecidable'],
  ['a required step that is absent', { each: 'xs.*', assert: false }, {}, 'undecidable'],
  ['a required step that is null', { each: 'xs.*', assert: false }, { xs: null }, 'undecidable'],
  ['a null item', { each: 'xs.*', assert: false }, { xs: [null] }, 'block'],
  ['each on what is no list', { each: v('xs'), assert: false }, { xs: {} }, 'undecidable'],
  ['assert and schema must both hold', { assert: true, schema: { required: ['a'] } }, {}, 'block'],
  ['a schema sees own keys only', { schema: { required: ['constructor'] } }, {}, 'block'],
  ['a false schema', { schema: false }, {}, 'block'],
  ['a format', { schema: { properties: { d: { format: 'date' } } } }, { d: '2027-02-30' }, 'block'],
  [
    'lengths and deep equality',
    { schema: { properties: { s: { maxLength: 1 }, xs: { uniqueItems: true } } } },
    { s: '😀', xs: [{}, []] },
    'pass',
  ],
  [
    'draft-07',
    { schema: { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] } },
    [1],
    'block',
  ],
  [
    '2019-09',
    { schema: { $schema: 'https://json-schema.org/draft/2019-09/schema', unevaluatedProperties: false } },
    { a: 1 },
    'block',
  ],
  [
    'an international format',
    { schema: { items: { format: 'iri' } } },
    ['https://bücher.example', 'no scheme'],
    'block',
  ],
  ['an asynchronous schema', { schema: { $async: true, type: 'string' } }, {}, 'block'],
  [
    'a schema that reads an unknown',
    { schema: { properties: { m: { not: { const: 644 } } } } },
    'm: 0644',
    'undecidable',
  ],
  [
    'a schema that fails on an unknown',
    { schema: { properties: { m: { type: 'number' } } } },
    'm: 0644',
    'undecidable',
  ],
  ['a schema beside an unknown', { schema: { properties: { n: { const: 1 } } } }, 'm: 0644\nn: 1', 'pass'],
  [
    'a schema that fails beside an unknown',
    { schema: { required: ['k'], properties: { m: { type: 'number' } } } },
    'm: 0644',
    'block',
  ],
  ['a message that cannot be filled', { assert: false, message: '${a.b} ${' }, { a: 1 }, 'block'],
  ['a warning', { assert: false, level: 'warn' }, {}, 'pass'],
  ['a warning on a broken file', { assert: true, level: 'warn' }, 'a: [', 'pass'],
  ['ask, where nobody is asked', { assert: false, level: 'ask' }, {}, 'block'],
])('%s', (_, rule, content, verdict) => {
  expect(judged(rule, content).verdict).toBe(verdict);
});

test('a schema file may refer to its neighbours, and carry annotations', () => {
  const schemas = {
    '.hardgate/schemas/a.json': {
      $id: 'https://example.com/a.json',
      markdownDescription: 'x',
      properties: { n: { $ref: 'b.yaml#/$defs/small' } },
    },
    '.hardgate/schemas/b.yaml': '$defs: { small: { maximum: 3 } }',
  };
  const verdictOn = (n) =>
    withRule({ files: 'a.json', schema: '../schemas/a.json' }, { ...schemas, 'a.json': { n } }).check().verdict;
  expect([verdictOn(3), verdictOn(4)]).toEqual(['pass', 'block']);
});

test('a message reads the item, then a let, then the top', () => {
  const rule = { each: 'xs.*', let: { most: 3 }, assert: false, message: '${n} ${most} ${name} ${nope} ${{ kept }}' };
  expect(judged(rule, { name: '${n}', xs: [{ n: 1 }] }).findings[0].message).toBe('1 3 ${n} <absent> ${{ kept }}');
});

test('a broken file is reported once, under the rule that makes it count', () => {
  const rules = ['warn', 'block', 'ask']
    .map((level) => `id: ${level}\nfiles: a.json\nlevel: ${level}\nassert: true`)
    .join('\n---\n');
  expect(inMemory({ [RULE]: rules, 'a.json': '{' }).check().findings).toMatchObject([
    { rule: 'block', verdict: 'undecidable' },
  ]);
});

describe('a sensitive rule', () => {
  const other = {
    '.hardgate/rules/other.json': { id: 'R2', files: 'a.json', assert: { '==': [v('key'), 'x'] }, message: '${key}' },
  };
  test.each([
    [{ assert: { '==': [v('key'), 'x'] }, message: 'is ${key}', fix: 'drop ${key}' }, '{"key":"hunter2"}'],
    [{ assert: { '<': [v('key'), 1] } }, '{"key":"hunter2"}'],
    [{ schema: { additionalProperties: false } }, '{"key":"hunter2","hunter2":1}'],
    [{ assert: true }, '{"key":"hunter2",'],
  ])('%j shows no value, nor lets a neighbour', (rule, content) => {
    const report = withRule({ files: 'a.json', sensitive: true, ...rule }, { ...other, 'a.json': content }).check();
    expect(report.verdict).not.toBe('pass');
    expect(report.findings[0]).toMatchObject({ file: 'a.json', line: 1 });
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  const load = { load: ['a.json', 'key'] };
  test.each([
    { assert: { '==': [load, 'x'] } },
    { assert: { '<': [load, 1] } },
    { let: { key: load }, assert: false, message: '${key}' },
  ])('keeps %j from showing what it loads, while there is a secret', (rule) => {
    const reportOn = (key) =>
      withRule(
        { files: 'a.json', sensitive: true, assert: { '!=': [v('key'), 'hunter2'] } },
        { '.hardgate/rules/other.json': { id: 'R2', files: 'b.json', ...rule }, 'a.json': { key }, 'b.json': {} },
      ).check({ paths: ['b.json'] });
    expect(reportOn('hunter2').findings).toMatchObject([{ rule: 'R2' }]);
    expect(JSON.stringify(reportOn('hunter2'))).not.toContain('hunter2');
    expect(JSON.stringify(reportOn('harmless'))).toContain('harmless');
  });
});

describe('which files are judged', () => {
  const names = [
    'a.json',
    '.dot/a.json',
    'sub/.git/a.json',
    'node_modules/x/a.json',
    '.venv/a.json',
    'env/lib/a.json',
    'tree/a.json',
    'module/a.json',
    'vendor/a.json',
  ];
  const files = {
    ...Object.fromEntries(names.map((name) => [name, {}])),
    'env/pyvenv.cfg': '',
    'tree/.git': 'gitdir: ../.git/worktrees/tree\n',
    'module/.git': 'gitdir: ../.git/modules/module\n',
    [CONFIG]: 'ignore: [vendor]',
  };
  const flagged = (report) =>
    report.findings
      .filter(({ verdict }) => verdict === 'block')
      .map(({ file }) => file)
      .sort();

  test.each([
    ['**/*.json', ['.dot/a.json', 'a.json', 'module/a.json']],
    ['node_modules/*/a.json', ['node_modules/x/a.json']],
    ['env/**/*.json', ['env/lib/a.json']],
  ])('%s: the same in a walk, by name and at the hook', (glob, expected) => {
    const project = withRule({ files: glob, assert: false }, files);
    expect(flagged(project.check())).toEqual(expected);
    expect(flagged(project.check({ paths: names }))).toEqual(expected);
    expect(names.flatMap((name) => flagged(project.write(name, {}))).sort()).toEqual(expected);
  });

  test('where the file system ignores case, so do globs', () => {
    const verdictIn = (caseless) => blog({}, { caseless }).write('Posts/b/MANIFEST.json', bad).verdict;
    expect([verdictIn(false), verdictIn(true)]).toEqual(['pass', 'block']);
    expect(inMemory({ [RULE]: G07B, '.HARDGATE/rules/x': '' }).gate.caseless).toBe(true);
    expect(blog({ 'POSTS/b/Manifest.json': bad }, { caseless: true }).check().verdict).toBe('block');
  });

  test('a binary file is skipped by a wildcard, and not by its name', () => {
    const files = { 'a.txt': '', 'b.bin': new Uint8Array([1, 0, 255]) };
    expect(withRule({ files: '*', format: 'text', assert: true }, files).check()).toMatchObject({
      verdict: 'pass',
      checked: { files: 1, skipped: 1 },
    });
    expect(withRule({ files: '*.bin', optional: true, assert: false }, files).check().verdict).toBe('block');
    expect(withRule({ files: ['a.txt', 'b.bin'], assert: true }, files).check().verdict).toBe('undecidable');
    expect(withRule({ files: '*', format: 'json', assert: true }, { ...files, 'a.txt': '1' }).check().verdict).toBe(
      'undecidable',
    );
  });
});

describe('a pass needs evidence', () => {
  const idle = (more) => ({ '.hardgate/rules/idle.yaml': `id: IDLE\nfiles: nothing/*\nassert: true\n${more}` });
  test.each([
    ['an idle rule', idle(''), {}, 'undecidable'],
    ['an idle optional rule', idle('optional: true'), {}, 'pass'],
    ['an idle warning', idle('level: warn'), {}, 'pass'],
    ['an idle rule, with a named file', idle(''), { paths: [MANIFEST] }, 'pass'],
    ['an idle rule, allowed', idle(''), { allowEmpty: true }, 'pass'],
    ['an idle rule, alone', idle('optional: true'), { rule: 'IDLE' }, 'undecidable'],
    ['another rule alone', idle(''), { rule: 'G07b' }, 'pass'],
    ['an uncovered file beside a covered one', { 'x.json': {} }, { paths: [MANIFEST, 'x.json'] }, 'undecidable'],
    ['an uncovered folder', { 'x/y.json': {} }, { paths: [MANIFEST, 'x'] }, 'undecidable'],
    ['a covered folder', { 'posts/b/manifest.json': bad }, { paths: ['posts/a'] }, 'pass'],
    ['a missing file, even if allowed', {}, { paths: ['x.json'], allowEmpty: true }, 'undecidable'],
    ['a missing file, among the unchanged', {}, { paths: ['x.json'], changed: [] }, 'undecidable'],
    ['a change inside a submodule', { [MANIFEST]: bad }, { changed: ['posts'] }, 'block'],
    ['a rule alone, on a name with no format', { 'x.tmp': bad }, { rule: 'G07b', paths: ['x.tmp'] }, 'block'],
    ['nothing changed', { [MANIFEST]: bad }, { changed: [] }, 'pass'],
  ])('%s', (_, files, choice, verdict) => {
    expect(blog(files).check(choice).verdict).toBe(verdict);
  });

  test('shards share out every file once', () => {
    const project = blog(Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`posts/${at}/manifest.json`, bad])));
    const shards = [1, 2, 3].map((index) =>
      project.check({ shard: { index, count: 3 } }).findings.map(({ file }) => file),
    );
    expect(shards.flat().sort()).toEqual(
      project
        .check()
        .findings.map(({ file }) => file)
        .sort(),
    );
    expect(Math.min(...shards.map((shard) => shard.length))).toBeGreaterThan(3);
  });
});

describe('facts', () => {
  const files = {
    'p/a.json': {},
    'p/b.yaml': 'v: 1',
    'p/two.yaml': 'v: 1\n---\nv: 1',
    'p/c.data': 'v = 1',
    'top.json': { v: 1 },
    '/home/user/out.json': { v: 1 },
  };
  test.each([
    [{ file: ['b.yaml', 'exists'] }, 'pass'],
    [{ file: ['nope', 'exists'] }, 'block'],
    [{ file: ['', 'exists'] }, 'undecidable'],
    [{ file: [5, 'exists'] }, 'undecidable'],
    [{ file: ['../../out.json', 'exists'] }, 'undecidable'],
    [{ '==': [{ file: ['b.yaml', 'size'] }, 4] }, 'pass'],
    [{ '<': [{ file: ['nope', 'size'] }, 4] }, 'undecidable'],
    [{ '<': [{ file: ['.', 'size'] }, 4] }, 'undecidable'],
    ...[
      ['b.yaml', 'v'],
      ['../top.json', 'v'],
      ['c.data', 'v', 'toml'],
    ].map((load) => [{ '==': [{ load }, 1] }, 'pass']),
    ...[
      ['b.yaml', 'w'],
      ['two.yaml', 'v'],
      ['/home/user/out.json', 'v'],
    ].map((load) => [{ '==': [{ load }, 1] }, 'undecidable']),
    [{ passedSinceEdit: 'npm test' }, 'undecidable'],
  ])('%j is %s', (assert, verdict) => {
    expect(withRule({ files: 'p/a.json', assert }, files).check().verdict).toBe(verdict);
  });

  test('a change reaches the files whose facts read it, and the folders above it', () => {
    const folders = { '.hardgate/rules/f.yaml': 'id: F\nfolders: "*"\nassert: false' };
    const project = withRule(
      { files: '*/a.json', assert: { not: { load: [v('other'), 'v'] } } },
      {
        ...folders,
        'p/a.json': { other: '../x.json' },
        'q/a.json': { other: '../y.json' },
        'x.json': { v: true },
        'y.json': { v: true },
      },
    );
    const flagged = (changed) => project.check({ changed }).findings.map(({ file }) => file);
    expect([flagged(['x.json']), flagged(['q/gone.md']), flagged(['z.json'])]).toEqual([['p/a.json'], ['q'], []]);
  });
});

describe('waivers', () => {
  const waived = (waiver, files) =>
    blog({
      [MANIFEST]: bad,
      [CONFIG]: { waivers: [{ rule: 'G07b', reason: 'old', until: '2027-01-15', ...waiver }] },
      ...files,
    }).check();
  test.each([
    [{}, 'pass', false],
    [{ files: 'posts/a' }, 'pass', false],
    [{ until: '2027-01-14' }, 'block', true],
    [{ files: 'posts/b/*' }, 'block', undefined],
    [{ rule: 'other' }, 'block', undefined],
  ])('%j gives %s', (waiver, verdict, expired) => {
    const report = waived(waiver);
    expect([report.verdict, report.findings[0].waiver?.expired]).toEqual([verdict, expired]);
    expect(report.findings.some(({ message }) => /unused/.test(message))).toBe(expired === undefined);
  });

  test('a broken file counts if any rule on it is not waived', () => {
    expect(waived({}, { [MANIFEST]: '{' }).verdict).toBe('pass');
    expect(waived({}, { [MANIFEST]: '{', '.hardgate/rules/z.yaml': G07B.replace('G07b', 'G08') }).verdict).toBe(
      'undecidable',
    );
  });

  test('the built-in rules cannot be waived', () => {
    expect(
      blog({ [CONFIG]: { waivers: [{ rule: 'hardgate/standard', reason: 'x', until: '2099-01-01' }] } }).write(RULE, '')
        .verdict,
    ).toBe('block');
  });
});

describe('a name that does not say its format', () => {
  const notOn = { assert: { '!=': [v('on', false), true] } };
  test.each([
    [notOn, 'undecidable'],
    [{ schema: { properties: { on: { const: false } } } }, 'undecidable'],
    [{ each: 'items?.*', assert: false }, 'undecidable'],
    [{ ...notOn, format: 'json' }, 'block'],
    [{ ...notOn, files: '*.*' }, 'pass'],
    [{ assert: { in: ['true', v('text')] } }, 'pass'],
    [{ each: 'lines.*', assert: { '!=': [v(''), ''] } }, 'pass'],
    [{ assert: { every: [{ load: ['b.json', 'xs'] }, v('ok')] } }, 'pass'],
  ])('%j', (rule, verdict) => {
    const files = { 'a.json5': '{"on": true}', 'b.json': { on: false, xs: [{ ok: true }] } };
    expect(withRule({ files: 'a.json5', ...rule }, files).check().verdict).toBe(verdict);
  });

  test('is undecidable when it is handed to a pack rule', () => {
    const p = inMemory({ [CONFIG]: 'packs: [kubernetes-baseline]', rendered: 'kind: Pod\nspec: { hostPID: true }' });
    expect(p.check({ rule: 'k8s-host-namespaces', paths: ['rendered'] }).verdict).toBe('undecidable');
  });
});

test.each([
  ['jobs.*.secrets', 'undecidable'],
  ['jobs?.a', 'undecidable'],
  ['list[0]', 'undecidable'],
  ['paths.*.0', 'block'],
  ['jobs.*', 'pass'],
  ['ready?', 'pass'],
])('forbidding the path %s gives %s', (path, verdict) => {
  const content = { jobs: { a: { secrets: 'inherit' } }, list: [1], paths: { '*': ['src'] } };
  expect(judged({ assert: { not: { exists: path } } }, content).verdict).toBe(verdict);
});

test('uniqueItems agrees with comparing every pair', async () => {
  const item = fc.constantFrom(1, '1', null, [1], { a: 1, b: [2] }, { b: [2], a: 1 }, { a: 1 });
  await fc.assert(
    fc.property(fc.array(item, { maxLength: 4 }), (items) => {
      const repeats = items.some((a, at) => items.slice(0, at).some((b) => isDeepStrictEqual(a, b)));
      expect(judged({ schema: { uniqueItems: true } }, items, 'a.json').verdict).toBe(repeats ? 'block' : 'pass');
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a recursive schema reports each item that fails', () => {
  const schema = { required: ['id'], properties: { items: { items: { $ref: '#' } } } };
  const { findings } = judged({ schema }, { id: 1, items: [{}, { id: 2, items: [{}] }, {}] }, 'a.json');
  expect(findings.flatMap(({ causes }) => causes.map(({ text }) => text.split(' ')[0]))).toEqual([
    'items.0',
    'items.1.items.0',
    'items.2',
  ]);
});

test.each([
  [39, [], 'pass'],
  ['39', [], 'block'],
  ['yes', [true], 'undecidable'],
  [true, ['yes'], 'undecidable'],
])('%j in a long list that ends with %j', (x, end, verdict) => {
  const xs = [...Array(40).keys(), ...end];
  expect(judged({ assert: { in: [v('x'), v('xs')] } }, { x, xs }, 'a.json').verdict).toBe(verdict);
});

test('a sensitive rule says why a file cannot be read at all', () => {
  const { findings } = judged({ sensitive: true, assert: true }, Uint8Array.of(0xe9, 0x20), 'a.txt');
  expect(findings.map(({ message }) => message)).toEqual(['not valid UTF-8 text']);
});

test.each([
  [false, false],
  [{ file: ['UNLOCKED', 'exists'] }, false],
  [true, true],
])('under a reads rule that asserts %j, showing a value of the file is %s', (assert, shown) => {
  const guard = { '.hardgate/rules/g.json': { id: 'G', reads: 'a.json', assert } };
  const files = { ...guard, 'a.json': { key: 'hunter2' }, 'b.json': {} };
  for (const rule of [
    { files: 'a.json', assert: { '==': [v('key'), ''] } },
    { files: 'b.json', assert: { '==': [{ load: ['a.json', 'key'] }, ''] } },
  ]) {
    const report = withRule(rule, files).check();
    expect([report.verdict, JSON.stringify(report).includes('hunter2')]).toEqual(['block', shown]);
  }
});

test('a waiver of a rule that does not exist suggests one', () => {
  const { findings } = blog({ [CONFIG]: { waivers: [{ rule: 'G07', reason: 'x', until: '2099-01-01' }] } }).check();
  expect(findings[0].message).toContain('did you mean "G07b"');
});

test("a named file that only a nested project's rules cover names that project", () => {
  const p = blog({ 'sub/.hardgate/rules/r.yaml': G07B, 'sub/a.json': {} });
  expect(p.check({ paths: ['sub/a.json'] }).findings[0].message).toBe('this is in another project, sub');
});

test("a schema's text stays text in its code", () => {
  const text = '\nvErrors = vErrors === null ? a : vErrors.concat(a)';
  expect(judged({ schema: { properties: { a: { const: text } } } }, { a: text }, 'a.json').verdict).toBe('pass');
});

test.each([
  [{ '!=': [{ type: v('a') }, 'object'] }, 'undecidable'],
  [{ in: [{ type: v('n') }, ['string', 'integer']] }, 'undecidable'],
  [{ in: [{ type: v('a') }, ['mapping', 'object']] }, 'pass'],
  [{ '==': [{ type: v('a') }, 'list'] }, 'block'],
])('a name that `type` may never give: %j', (assert, verdict) => {
  expect(judged({ assert }, { a: {}, n: 1 }).verdict).toBe(verdict);
});
