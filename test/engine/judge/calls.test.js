import { describe, expect, test } from 'vitest';
import { isWayOut } from '../../../engine/judge/broken.ts';
import { counts } from '../../../engine/report.ts';
import { readLine } from '../../../engine/shell/line.ts';
import { Unknown } from '../../../engine/value.ts';
import { bad, CONFIG, G07B, good, MANIFEST, RULE } from '../../support/blog.js';
import { inMemory, ROOT, withRule } from '../../support/memory.js';

const v = (path) => ({ var: path });
const blog = (files) => inMemory({ [RULE]: G07B, [MANIFEST]: good, ...files });
const against = ({ findings }) => [...new Set(findings.filter(counts).map(({ rule }) => rule))].join();

describe('partly known text meets a sensitive rule only by a forbidden match that the line spells out', () => {
  const lines = (assert) => ({ files: 'a.txt', sensitive: true, each: 'lines.*', assert });
  const encrypted = lines({ matches: [v(''), '^\\w+=ENC\\[.*\\]$'] });
  const noPassword = lines({ not: { matches: [v(''), '^password=[^$]'] } });
  test.each([
    [encrypted, 'make && echo "B=ENC[y]" >> a.txt', 'pass'],
    [encrypted, 'echo "$LINE" > a.txt', 'pass'],
    [noPassword, 'echo "password=$REF" > a.txt', 'pass'],
    [noPassword, 'echo "password=x$REST" > a.txt', 'block'],
  ])('%#: %j, %s', (rule, line, verdict) => {
    expect(withRule(rule, { 'a.txt': 'A=ENC[x]\n' }).bash(line).verdict).toBe(verdict);
  });
});

describe('an edit is refused only for what it introduces', () => {
  const items = { files: 'a.json', each: 'xs.*', assert: { '<': [v(''), 3] } };
  const banned = { files: 'a.txt', assert: { not: { matches: [v('text'), 'key-\\d+'] } } };
  const both = { files: 'a.json', assert: { and: [{ '==': [v('a'), 1] }, { '==': [v('b'), 1] }] } };
  const header = { files: 'a.txt', assert: { startsWith: [v('text'), '// MIT'] } };
  const schema = { files: 'a.json', schema: { required: ['a', 'b'], properties: { n: { maximum: 3 } } } };
  test.each([
    ['a value repaired beside one that is absent', both, { a: 2 }, { a: 1 }, 'pass'],
    ['a good value deleted beside one that is wrong', both, { a: 2, b: 1 }, { a: 2 }, 'block'],
    ['a fault that moves', items, { xs: [5] }, { xs: [1, 5] }, 'pass'],
    ['one of two repaired', items, { xs: [5, 6] }, { xs: [1, 6] }, 'pass'],
    ['the same fault once more', items, { xs: [5] }, { xs: [5, 5] }, 'block'],
    ['another wrong value', items, { xs: [5] }, { xs: [6] }, 'block'],
    ['a wrong value that becomes unknown', items, { xs: [5] }, { xs: ['5'] }, 'undecidable'],
    ['a file that is broken by it', items, { xs: [5] }, '{', 'undecidable'],
    ['an empty file that becomes broken', items, '', '{', 'undecidable'],
    [
      'another line of a long string',
      { files: 'a.json', assert: { not: { in: ['sudo', v('s')] } } },
      { s: 'a\nsudo' },
      { s: 'b\nsudo' },
      'pass',
    ],
    ['a file that stays broken', items, '{{', '{', 'pass'],
    ['a broken file that becomes bad', items, '{', { xs: [5] }, 'block'],
    ['text beside an old match', banned, 'key-1', 'a\nkey-1', 'pass'],
    ['a second match', banned, 'key-1', 'key-1 key-2', 'block'],
    ['another match', banned, 'key-1', 'key-2', 'block'],
    ['a text that still lacks something', header, 'a', 'b', 'pass'],
    ['one of two required keys added', schema, {}, { a: 1 }, 'pass'],
    ['another key removed', schema, { a: 1 }, { b: 1 }, 'block'],
    ['another value against a schema', schema, { n: 4 }, { n: 5 }, 'block'],
    ['a forbidden item swapped for another', { ...items, assert: false }, { xs: ['a'] }, { xs: ['b'] }, 'block'],
    [
      'another wrong value of a let',
      { files: 'a.json', let: { n: v('n') }, assert: { '==': [{ root: 'k' }, { use: 'n' }] } },
      { k: 1, n: 2 },
      { k: 1, n: 3 },
      'block',
    ],
  ])('%s', (_, rule, before, after, verdict) => {
    const report = withRule(rule, { [rule.files]: before }).write(rule.files, after, true);
    expect(report.verdict).toBe(verdict);
    expect(report.findings.length).toBeGreaterThan(0);
  });

  test('a whole write, or an edit that makes the file, has nothing to fall back on', () => {
    expect(withRule(items, { 'a.json': { xs: [5] } }).write('a.json', { xs: [5] }).verdict).toBe('block');
    expect(withRule(items).write('a.json', '{', true).verdict).toBe('undecidable');
  });
});

test('a refused edit does not show a file that may not be read', () => {
  const reads = { '.hardgate/rules/env.yaml': 'id: ENV\nreads: .env\nassert: false', '.env': 'KEY=hunter2' };
  const report = withRule({ files: '.env', assert: { '<': [{ length: v('lines') }, 2] } }, reads).write(
    '.env',
    'KEY=hunter2\nB=1',
    true,
  );
  expect([report.verdict, JSON.stringify(report).includes('hunter2')]).toEqual(['block', false]);
});

describe('facts wait at write time, but nothing else does', () => {
  const fact = { file: ['x', 'exists'] };
  test.each([
    [{ assert: fact }, 'pass'],
    [{ assert: { and: [fact, true] } }, 'pass'],
    [{ assert: { and: [fact, false] } }, 'block'],
    [{ assert: { and: [fact, v('absent')] } }, 'undecidable'],
    [{ assert: { or: [v('absent'), fact] } }, 'pass'],
    [{ assert: { not: { and: [v('absent'), fact] } } }, 'pass'],
    [{ assert: { '==': [fact, v('absent')] } }, 'undecidable'],
    [{ assert: { and: [fact, 'text'] } }, 'undecidable'],
    [{ assert: { file: [v('absent'), 'exists'] } }, 'undecidable'],
    [{ when: fact, assert: false }, 'pass'],
    [{ each: { load: ['x', 'xs'] }, assert: false }, 'pass'],
  ])('%j is %s', (rule, verdict) => {
    expect(withRule({ files: 'a.json', ...rule }).write('a.json', {}).verdict).toBe(verdict);
  });
});

test.each([
  [{}, 'undecidable', 'block'],
  [{ onWrite: 'known' }, 'pass', 'block'],
  [{ onWrite: 'never' }, 'pass', 'pass'],
  [{ optional: true }, 'pass', 'block'],
  [{ format: 'text' }, 'pass', 'block'],
  [{ format: 'text', onWrite: 'always' }, 'undecidable', 'block'],
])('with %j, unknown content is %s and known content %s', (keys, unknown, known) => {
  const project = withRule({ files: 'a.json', assert: false, ...keys });
  expect([project.write('a.json', new Unknown('sed')).verdict, project.write('a.json', {}).verdict]).toEqual([
    unknown,
    known,
  ]);
});

describe('paths', () => {
  const rules = [
    'id: KEEP\nwrites: migrations\nassert: { "==": [{ var: action }, create] }',
    'id: SQL\nwrites: ["**/*.sql", "!migrations/**", "!/tmp/**"]\nassert: false',
    'id: HOME\nwrites: ~/.ssh/id_*\nassert: false',
    'id: ENV\nreads: ["/**/.env", "!test/**"]\nassert: false',
  ].join('\n---\n');
  const project = blog({
    '.hardgate/rules/paths.yaml': rules,
    'migrations/1.sql': '',
    'db/deep/seed.sql': '',
    'node_modules/x/a.sql': '',
    'drafts/good/manifest.json': good,
    'drafts/bad/manifest.json': bad,
    '/home/user/.ssh/id_rsa': '',
  });
  test.each([
    ['echo > migrations/2.sql', ''],
    ['echo > migrations/1.sql', 'KEEP'],
    ['mv migrations/1.sql migrations/0.sql', 'KEEP'],
    ['rm -r migrations', 'KEEP'],
    ['rm -r db', 'SQL'],
    ['cp -r db copy', 'SQL'],
    ['rm -rf node_modules drafts', ''],
    ['echo > /elsewhere/a.sql', ''],
    ['rm -r ~/.ssh', 'HOME'],
    ['cp -r drafts/good posts/b', ''],
    ['mv drafts/bad posts/b', 'G07b'],
    [`rm ${MANIFEST}`, ''],
    ['cat /elsewhere/.env', 'ENV'],
    ['cat test/.env', ''],
  ])('%s: %j', (line, expected) => {
    expect(against(project.bash(line))).toBe(expected);
  });

  test('removing a folder above the project removes what is in it', () => {
    expect(against(project.bash('rm -rf /home')).split(',').sort()).toEqual([
      'HOME',
      'KEEP',
      'SQL',
      'hardgate/standard',
    ]);
  });
});

describe('commands', () => {
  const publish = { '.hardgate/rules/p.yaml': 'id: PUB\ncommand: npm publish\nrequires: G07b' };
  test.each([
    ['npm publish', {}, 'pass'],
    ['ls && npm publish', {}, 'pass'],
    ['./stamp && npm publish', {}, 'undecidable'],
    ['npm publish', { [MANIFEST]: bad }, 'block'],
    ['npm publish', { [MANIFEST]: '{' }, 'undecidable'],
    ['npm publish', { [RULE]: G07B.replace('posts/', 'post/') }, 'undecidable'],
    [
      'npm publish',
      { [MANIFEST]: bad, [CONFIG]: { waivers: [{ rule: 'G07b', reason: 'x', until: '2099-01-01' }] } },
      'pass',
    ],
    ['npm publish', { '.hardgate/rules/other.yaml': 'id: O\nfiles: "**"\nassert: false' }, 'pass'],
    ['$NPM publish', { [MANIFEST]: bad }, 'undecidable'],
    ['$NPM publish', {}, 'pass'],
    ['if then (', {}, 'undecidable'],
  ])('%s with %j is %s', (line, files, verdict) => {
    expect(blog({ ...publish, ...files }).bash(line).verdict).toBe(verdict);
  });

  test.each([
    ['git push', true, 'pass'],
    ['git push', false, 'block'],
    ['npm test && git add . && git push', false, 'pass'],
    ['npm test; git push', false, 'block'],
    ['npm test | tail && git push', false, 'block'],
    ['npm run lint && git push', false, 'block'],
    ['npm test --help && git push', false, 'block'],
    ['cd /tmp && npm test && git push', false, 'block'],
    ['npm test > out.log && git push', false, 'pass'],
    ['npm test && echo x > a.js && git push', true, 'block'],
    ['echo x > a.js && npm test && git push', false, 'pass'],
    ['echo x > /tmp/a && git push', true, 'pass'],
  ])('%s, when the tests have passed is %s: %s', (line, passed, verdict) => {
    const project = withRule(
      { command: 'git push', assert: { passedSinceEdit: 'npm test' } },
      {},
      { passedSinceEdit: () => passed },
    );
    expect(project.bash(line).verdict).toBe(verdict);
  });

  test.each([
    ['Get-ChildItem; pnpm-like', ''],
    ['NPM.cmd publish', 'PUB'],
    ['Set-Content posts\\a\\Manifest.json x', 'G07b'],
    ['Remove-Item -Recurse .hardgate', 'hardgate/standard'],
  ])('a shell that cannot be read: %s', (foreign, expected) => {
    expect(against(blog(publish).call([{ kind: 'unreadable', cause: 'PowerShell', foreign }]))).toBe(expected);
  });

  test('a sensitive rule keeps the command out of the report', () => {
    const report = withRule({ command: 'login', sensitive: true, assert: { not: { in: ['-p', v('flags')] } } }).bash(
      'login -p hunter2',
    );
    expect(report.verdict).toBe('block');
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });
});

test.each([
  ['git status && cat a | grep b', true],
  ['npx hardgate check && hardgate explain G07b', true],
  [`sed -i s/a/b/ ${RULE}`, true],
  [`rm ${RULE} a.txt`, false],
  [`mkdir -p .hardgate/rules && cat > ${RULE} <<E\nid: a\nE`, true],
  ['git checkout -- .hardgate && hardgate test', true],
  ['echo {} > schemas/s.json', true],
  ['hardgate lock', true],
  [`rm ${RULE}; npm publish`, false],
  [`npm publish; echo a > ${RULE}`, false],
  ['hardgate check > out.txt', false],
  ['hardgate run -- ./publish.sh', false],
  ['ls && npm publish', false],
  ['eval "$X"', false],
  ['if then (', false],
])('with broken rules, %s may go on: %s', (line, expected) => {
  const { setting } = blog();
  expect(isWayOut(setting, [{ file: 'schemas/s.json' }], false, readLine(line, ROOT, setting.world))).toBe(expected);
});
