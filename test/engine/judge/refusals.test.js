// Corners in which a small slip in the engine would turn a refusal into a pass.
import { describe, expect, test } from 'vitest';
import { Failure } from '../../../engine/failure.ts';
import { checkFiles } from '../../../engine/judge/check.ts';
import { judge, startRun } from '../../../engine/judge/judge.ts';
import { evaluate } from '../../../engine/logic/evaluate.ts';
import { readLine } from '../../../engine/shell/line.ts';
import { Unknown } from '../../../engine/value.ts';
import { CONFIG } from '../../support/blog.js';
import { ROOT, withRule } from '../../support/memory.js';

const isOne = { '==': [{ var: 'n' }, 1] };
const second = (rule) => ({ '.hardgate/rules/s.json': { id: 'R2', ...rule } });
const [good, bad] = [{ n: 1 }, { n: 2 }];

describe('logic', () => {
  const unknown = new Unknown('not known');
  test.each([
    [{ '==': [{ var: 'a' }, { var: 'b' }] }, { a: { n: 1 }, b: { n: 2 } }, false],
    [{ '==': [{ var: 'a' }, { var: 'b' }] }, { a: { n: 1, m: 1 }, b: { n: 1, m: 2 } }, false],
    [{ in: [{ var: 'a' }, [[1]]] }, { a: [unknown] }, unknown],
    [{ missing: ['a'] }, { a: '' }, ['a']],
    [{ exists: 'a.b.c' }, { a: { b: unknown } }, unknown],
    [{ exists: '' }, unknown, unknown],
    [{ var: null }, 7, 7],
  ])('%j of %j', (logic, data, expected) => {
    expect(evaluate(logic, data)).toEqual(expected);
  });

  test.each([[{ substr: ['text', 1, 1.5] }], [{ select: [{ var: '' }, 'a?', { var: 'n' }] }]])(
    '%j is unknown',
    (logic) => {
      expect(evaluate(logic, { n: 0 })).toBeInstanceOf(Unknown);
    },
  );
});

describe('a file', () => {
  test.each([
    ['a null item', { each: 'list', assert: { '!==': [{ var: '' }, null] } }, 'list: [null]'],
    ['an item where nulls may be skipped', { each: 'list.*?', assert: isOne }, 'list: [{ n: 2 }]'],
    ['an unknown part under a schema', { schema: { properties: { n: { not: { const: 420 } } } } }, 'm: 1\nn: 0644'],
    ['an extra key beside an unknown', { schema: { maxProperties: 1 } }, 'm: 1\nn: 0644'],
    ['an unknown whole under a schema', { schema: { not: { const: 420 } } }, '0644'],
  ])('with %s does not pass', (_, rule, text) => {
    expect(withRule({ files: 'a.yaml', ...rule }, { 'a.yaml': text }).check().verdict).not.toBe('pass');
  });

  test('that is binary is skipped by a text rule, but not by another', () => {
    const textRule = second({ files: '*.json', format: 'text', assert: true });
    const p = withRule({ files: '*.json', assert: isOne }, { ...textRule, 'a.json': good, 'b.json': '\0' });
    expect(p.check().verdict).toBe('undecidable');
  });

  test('that cannot be parsed is not excused by a waiver of one of its rules', () => {
    const waiver = { rule: 'R1', reason: 'old', until: '2099-01-01' };
    const files = { ...second({ files: 'a.json', level: 'ask', assert: true }), [CONFIG]: { waivers: [waiver] } };
    expect(withRule({ files: 'a.json', assert: true }, { ...files, 'a.json': '{' }).check().verdict).toBe(
      'undecidable',
    );
  });

  test('past the size limit is refused when it is written', () => {
    const p = withRule({ files: 'a.txt', assert: true });
    expect(p.write('a.txt', 'x'.repeat(2 ** 25 + 1)).verdict).toBe('undecidable');
  });
});

describe('a check finds', () => {
  const rule = { files: '**/n.json', assert: isOne };
  test.each([
    ['a file that `ignore` brings back', { [CONFIG]: { ignore: ['a', '!a/b/**'] }, 'a/b/n.json': bad }],
    ['a file in a root that is a virtualenv', { 'pyvenv.cfg': '', 'a/n.json': bad }],
    ['a file beside a folder named as a virtualenv marker', { 'a/pyvenv.cfg/x': '', 'a/n.json': bad }],
    ['a folder in place of a file', { 'a/n.json/x': '' }],
  ])('%s', (_, files) => {
    const p = withRule({ ...rule, files: [rule.files, 'other.json'] }, { 'n.json': good, ...files });
    expect(p.check({ allowEmpty: true }).verdict).not.toBe('pass');
  });

  test('a file that is named as a fenced folder is', () => {
    const p = withRule({ files: 'a/*', format: 'json', assert: isOne }, { 'a/n': good, 'a/.venv': bad });
    expect([p.check().verdict, p.write('a/.venv', bad).verdict]).toEqual(['block', 'block']);
  });

  test("a fault in the rule's own format, when the rule is applied alone", () => {
    const p = withRule({ files: 'a.json', format: 'text', assert: { not: { exists: 'lines.0' } } }, { 'a.json': good });
    expect(p.check({ rule: 'R1', paths: ['a.json'] }).verdict).toBe('block');
  });

  test('a missing path among others, in every shard', () => {
    const p = withRule(rule, { 'n.json': good });
    const shards = [1, 2].map((index) => p.check({ paths: ['n.json', 'gone.json'], shard: { index, count: 2 } }));
    expect(shards.map(({ verdict }) => verdict)).toEqual(['undecidable', 'undecidable']);
  });

  test('an idle rule when the root is one of the paths', () => {
    const p = withRule(rule, { ...second({ files: 'none.json', assert: true }), 'n.json': good });
    expect(checkFiles(p.setting, { paths: [ROOT, `${ROOT}/n.json`] }).verdict).toBe('undecidable');
  });

  test('that a rule about commands cannot be applied to files', () => {
    const p = withRule({ command: 'ls', assert: false });
    expect(() => p.check({ rule: 'R1', allowEmpty: true })).toThrow(Failure);
  });

  test('a changed requirement of an unchanged file', () => {
    const others = {
      ...second({ files: 'a.json', requires: 'R1' }),
      '.hardgate/rules/t.json': { id: 'R3', files: 'a.json', assert: true },
    };
    const p = withRule({ ...rule, level: 'ask' }, { ...others, 'a.json': good, 'n.json': bad });
    expect(p.check({ changed: ['n.json'] }).findings.map(({ rule }) => rule)).toContain('R2');
  });

  test('an item that ran past its time', () => {
    const pace = (items, _, overrun) => overrun(items[0], 'too slow');
    expect(withRule(rule, { 'n.json': good }, { pace }).check({ allowEmpty: true }).verdict).toBe('undecidable');
  });
});

test('an unreadable folder is undecidable, in a check and below a deletion', () => {
  const { setting } = withRule({ files: '**/n.json', assert: isOne }, { 'n.json': good, 'a/b/n.json': good });
  const { files } = setting.world;
  const list = (folder) => {
    if (folder.endsWith('/b')) throw new Failure('permission denied');
    return files.list(folder);
  };
  const world = { ...setting.world, files: { ...files, list } };
  const removal = { kind: 'call', effects: readLine('rm -r a', ROOT, world) };
  const reports = [checkFiles({ ...setting, world }, {}), judge(startRun({ ...setting, world }), [removal])];
  expect(reports.map(({ verdict }) => verdict)).toEqual(['undecidable', 'undecidable']);
});

test.each([
  ['a list', { '==': [{ var: 'n' }, [1]] }, [2], [3]],
  ['a text that holds the same match', { not: { matches: [{ var: 'n' }, 'latest'] } }, 'a:latest', 'b:latest'],
  ['a text of several lines', { startsWith: [{ var: 'n' }, 'ok'] }, 'a\nb', 'c\nd'],
  ['a value that is no condition', { var: 'n' }, 'a', 'b'],
])('an edit to another wrong value is refused, for %s', (_, assert, before, after) => {
  const p = withRule({ files: 'a.json', assert }, { 'a.json': { n: before } });
  expect([before, after].map((n) => p.write('a.json', { n }, true).verdict === 'pass')).toEqual([true, false]);
});

test.each([
  ['null for a list', 'n: []', 'n: null'],
  ['one list for another', 'n: [1]', 'n: [2]'],
  ['one unknown for another', 'n: 0644', 'n: !Ref a'],
])('under a schema, an edit that puts %s is refused', (_, before, after) => {
  const p = withRule(
    { files: 'a.yaml', schema: { properties: { n: { minimum: 1, type: 'number' } } } },
    { 'a.yaml': before },
  );
  expect(p.write('a.yaml', after, true).verdict).not.toBe('pass');
});

test('blanking a file that does not parse is no step towards mending it', () => {
  expect(withRule({ files: 'a.json', assert: true }, { 'a.json': '{' }).write('a.json', ' ', true).verdict).toBe(
    'undecidable',
  );
});

describe('a call is refused', () => {
  const copyable = { 'from/n.json': bad };
  test.each([
    ['by a glob that starts at the root', { writes: '/a/**', assert: false }, {}, 'touch a/b'],
    ['for a write that names its path', { writes: 'a', assert: { not: { var: 'direct' } } }, {}, 'touch a'],
    ['for a folder that it makes', { writes: '{a,b}', assert: { not: { var: 'direct' } } }, {}, 'mkdir a'],
    [
      'for a folder that it creates',
      { writes: '{a,b}', assert: { '!=': [{ var: 'action' }, 'create'] } },
      {},
      'mkdir a',
    ],
    [
      'for a copy of a bad file over its like',
      { files: 'to/n.json', assert: isOne },
      { ...copyable, 'to/n.json': bad },
      'cp -r from/. to',
    ],
    [
      'for what is below a folder, although the folder itself only warns',
      { writes: 'a/*.sql', assert: false },
      { ...second({ writes: '{a,b}', level: 'warn', assert: false }), 'a/1.sql': '' },
      'rm -r a',
    ],
    [
      'after a test that only printed its version',
      { command: 'git push', assert: { passedSinceEdit: 'pytest' } },
      {},
      'touch a; pytest --version && git push',
    ],
    [
      'after a test that an edit follows',
      { command: 'git push', assert: { passedSinceEdit: 'pytest' } },
      {},
      'ls && pytest && touch a && git push',
    ],
    [
      'for a file that it copies without naming',
      { writes: 'to/n.json', assert: { var: 'direct' } },
      copyable,
      'cp -r from to',
    ],
    [
      'for a copy of a fenced folder to where a rule names it',
      { files: 'to/.venv/*.json', assert: isOne },
      { 'from/.venv/n.json': bad, ...second({ files: 'other.json', assert: true }) },
      'cp -r from to',
    ],
  ])('%s', (_, rule, files, line) => {
    const { findings } = withRule(rule, files).bash(line);
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'R1', verdict: 'block', level: 'block' }));
  });

  test('for what is below a folder above the root, with the home folder elsewhere', () => {
    const { setting } = withRule({ writes: 'a/*.sql', assert: false }, { 'a/1.sql': '' });
    const run = startRun({ ...setting, world: { ...setting.world, home: '/root' } });
    expect(judge(run, [{ kind: 'call', effects: [{ kind: 'delete', path: '/home' }] }]).verdict).toBe('block');
  });

  test('by a rule about its tool', () => {
    const p = withRule({ tool: 'mcp__db__*', assert: { '!=': [{ var: 'input.target' }, 'prod'] } });
    const verdicts = ['dev', 'prod'].map((target) => p.call([], { name: 'mcp__db__query', input: { target } }).verdict);
    expect(verdicts).toEqual(['pass', 'block']);
  });

  test.each([[[{ var: 'absent' }, { file: ['b', 'size'] }]], [[{ file: ['b', 'size'] }, { var: 'absent' }]]])(
    'for a fault of its own beside a fact that waits, in %j',
    (sides) => {
      expect(withRule({ files: 'a.json', assert: { '==': sides } }).write('a.json', {}).verdict).toBe('undecidable');
    },
  );
});
