import * as fs from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { bad, blog, CONFIG, G07B, good, MANIFEST, RULE, ruled, WIDENED } from '../support/blog.js';
import { BIN, CHECKOUT, project } from '../support/project.js';

const filesOf = (report) => report.findings.map(({ file }) => file);

test("a finding reads like a compiler's", () => {
  expect(blog({ [MANIFEST]: { images: [{ generator: 'stat-template', background: 'photo' }] } }).check()).toMatchObject(
    {
      code: 1,
      stdout: `block G07b  The hero image comes from the approved generator
  posts/a/manifest.json:4:20
  4 │       "generator": "stat-template",
    │                    ^^^^^^^^^^^^^^^ expected "photo-gen"
  generator=stat-template, background=photo
  fix: Regenerate the hero image with photo-gen.

block: 1 finding in 1 file, 1 rule (exit 1)
`,
    },
  );
});

test.each([
  ['a pass', {}, [], 0],
  ['a block beside a broken file', { [MANIFEST]: bad, 'posts/b/manifest.json': '{' }, [], 1],
  ['a waiver', { [MANIFEST]: bad, [CONFIG]: 'waivers: [{ rule: G07b, reason: old, until: 2099-01-01 }]' }, [], 0],
  ['an invalid rule', { [RULE]: 'id: [' }, [], 2],
  ['an unknown option', {}, ['--nope'], 2],
  ['an unknown rule', {}, ['--rule', 'G07c'], 2],
  ['an impossible shard', {}, ['--shard', '3/2'], 2],
  ['no lock', {}, ['--locked'], 2],
  ['no repository', {}, ['--staged'], 2],
  ['an empty path', {}, [''], 2],
])('%s gives a JSON report that fits its schema', (_, files, args, code) => {
  const run = blog(files).check('--format', 'json', ...args);
  const validate = new Ajv().compile(JSON.parse(fs.readFileSync(`${CHECKOUT}/schemas/report.schema.json`, 'utf8')));
  const report = JSON.parse(run.stdout);
  expect([run.code, report.verdict, validate(report) || validate.errors]).toEqual([
    code,
    ['pass', 'block', 'undecidable'][code],
    true,
  ]);
});

test('paths start at the working folder, and none means the whole project', () => {
  const p = blog({ 'posts/b/manifest.json': bad });
  const codes = [['manifest.json'], ['.'], ['..'], []].map(
    (paths) => p.hardgate(['check', ...paths], { cwd: 'posts/a' }).code,
  );
  expect(codes).toEqual([0, 0, 1, 1]);
});

test('standard input stands in for a file', () => {
  const codes = [good, bad].map(
    (doc) => blog().hardgate(['check', '--stdin-name', 'posts/new/manifest.json'], { input: JSON.stringify(doc) }).code,
  );
  expect([...codes, blog().check('--stdin-name', MANIFEST).code]).toEqual([0, 1, 2]);
});

test('no project says what to do', () => {
  expect(project().check()).toMatchObject({ code: 2, stdout: expect.stringContaining('hardgate init') });
});

test('a flood is grouped, and the JSON report still has it all', () => {
  const p = ruled({ files: 'a.json', each: '*', assert: false }, { 'a.json': Array(2000).fill(1) });
  expect(p.check().stdout.split('\n').length).toBeLessThan(200);
  expect(p.report().findings).toHaveLength(2000);
});

test('a value cannot act on a terminal or a CI runner', () => {
  const { stdout } = ruled(
    { files: '*.json', assert: false, message: '${a}' },
    { '::x.json': { a: '::error::a\n::add-mask::b\u001b[2J\r' } },
  ).check();
  expect(stdout).not.toMatch(/^\s*::/m);
  expect(['\u001b', '\r'].filter((character) => stdout.includes(character))).toEqual([]);
});

test('a reader that goes away changes no verdict', () => {
  const script = '"$0" "$1" check | true; exit "${PIPESTATUS[0]}"';
  expect(
    [good, bad].map((doc) => blog({ [MANIFEST]: doc }).spawn('bash', ['-c', script, process.execPath, BIN]).code),
  ).toEqual([0, 1]);
});

describe('with git', () => {
  const version = {
    '.hardgate/rules/v.yaml': 'id: V\nfiles: plugin.json\nassert: { "==": [{ var: v }, { load: [package.json, v] }] }',
    'plugin.json': { v: 1 },
    'package.json': { v: 1 },
  };
  function repository(files) {
    const p = blog({ 'posts/old/manifest.json': bad, ...version, ...files });
    p.commit();
    return p;
  }

  test('--staged judges the index, facts included', () => {
    const p = repository();
    p.write('posts/menü/manifest.json', bad);
    p.write('package.json', { v: 2 });
    p.git('add', '-A');
    p.remove('posts/menü');
    p.write('package.json', { v: 1 });
    p.write(MANIFEST, bad);
    p.write('posts/untracked/manifest.json', bad);
    expect(filesOf(p.report('--staged'))).toEqual(['plugin.json', 'posts/menü/manifest.json']);
  });

  test('--staged goes by the staged rules, and leaves untracked folders alone', () => {
    const p = blog();
    p.commit();
    p.write('.hardgate/rules/f.yaml', 'id: F\nfolders: posts/*\nassert: { file: [manifest.json, exists] }');
    p.write(MANIFEST, bad);
    p.git('add', '-A');
    p.write(RULE, WIDENED);
    p.write('posts/draft/index.md', '');
    expect(filesOf(p.report('--staged'))).toEqual([MANIFEST]);
  });

  test('--staged takes no exemption from a config that git does not have', () => {
    const p = project({ [RULE]: G07B, [MANIFEST]: good });
    p.commit();
    p.write(MANIFEST, bad);
    p.git('add', '-A');
    p.write('.hardgate/config.yaml', 'ignore: [posts]');
    expect(p.check('--staged').code).toBe(1);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('--staged reads the index despite %s', (flag) => {
    const p = repository();
    p.write(MANIFEST, bad);
    p.git('add', '-A');
    p.git('update-index', flag, MANIFEST);
    p.write(MANIFEST, good);
    expect(p.check('--staged').code).toBe(1);
  });

  test('--staged follows a link to where it is staged to lead', () => {
    const p = repository({ 'good.json': good, 'bad.json': bad });
    const relink = (target) => [p.remove(MANIFEST), p.link(`../../${target}`, MANIFEST)];
    relink('bad.json');
    p.git('add', '-A');
    relink('good.json');
    expect(p.check('--staged').code).toBe(1);
  });

  test('--staged stops a commit in a worktree, where the root is a subfolder', () => {
    const p = project({ [`site/${RULE}`]: G07B, [`site/${MANIFEST}`]: good });
    p.commit();
    p.write('../pre-commit.sh', `#!/bin/sh\ncd site && exec "${BIN}" check --staged`);
    p.link(p.path('../pre-commit.sh'), '.git/hooks/pre-commit');
    p.git('worktree', 'add', '../tree');
    const commit = (manifest) =>
      [p.write(`../tree/site/${MANIFEST}`, manifest), p.git('-C', '../tree', 'commit', '-am', 'x').code][1];
    expect([commit(bad), commit({ ...good, more: 1 })]).toEqual([1, 0]);
  });

  test('--staged works before the first commit', () => {
    const p = blog({ [MANIFEST]: bad });
    p.git('init', '-q');
    p.git('add', '-A');
    expect(p.check('--staged').code).toBe(1);
  });

  test('--changed judges what this branch changed, and what depends on it', () => {
    const p = repository();
    p.git('checkout', '-qb', 'topic');
    p.git('checkout', '-q', 'main');
    p.write('posts/old/manifest.json', good);
    p.commit();
    p.git('checkout', '-q', 'topic');
    expect(p.check('--changed', 'main').code).toBe(0);
    p.write('package.json', { v: 2 });
    p.remove('posts/a');
    p.commit();
    p.write('posts/untracked/manifest.json', bad);
    expect(filesOf(p.report('--changed', 'main'))).toEqual(['plugin.json', 'posts/untracked/manifest.json']);
  });

  test.each([
    [RULE, `# note\n${G07B}`],
    ['team/a.yaml', 'id: T\ncommand: y\nassert: true'],
  ])('--changed judges everything once %s has changed', (name, text) => {
    const p = repository({ [CONFIG]: 'packs: [./team]', 'team/a.yaml': 'id: T\ncommand: x\nassert: true' });
    p.write(name, text);
    expect(filesOf(p.report('--changed', 'HEAD'))).toEqual(['posts/old/manifest.json']);
  });

  test('a project below the top of its repository', () => {
    const p = project({ [`site/${RULE}`]: G07B, [`site/${MANIFEST}`]: good });
    p.commit();
    p.write(`site/${MANIFEST}`, bad);
    p.git('add', '-A');
    expect(
      [['--staged'], ['--changed', 'HEAD']].map((args) => p.hardgate(['check', ...args], { cwd: 'site' }).code),
    ).toEqual([1, 1]);
  });

  test.each(['nope', '--output=written'])('--changed %s is undecidable', (ref) => {
    const p = repository();
    expect([p.check(`--changed=${ref}`).code, p.has('written')]).toEqual([2, false]);
  });
});

describe('links', () => {
  test('are followed inside the project, even in a circle', () => {
    const p = ruled({ files: 'posts/**/*.json', assert: false }, { 'store/a.json': {}, 'posts/x': '' });
    p.link('../store', 'posts/kept');
    p.link('../posts', 'store/back');
    expect(filesOf(p.report())).toEqual(['posts/kept/a.json']);
  });

  test('are not read outside it', () => {
    const p = blog({
      '../outside/manifest.json': { images: [{ generator: 'private', background: 'x' }] },
      '../outside/r.yaml': 'private: 1',
      'posts/c/x': '',
    });
    p.link('../../outside', 'posts/b');
    p.link('../../../outside/manifest.json', 'posts/c/manifest.json');
    p.link('../outside', 'unrelated');
    expect(p.report()).toMatchObject({
      verdict: 'undecidable',
      findings: [{ file: 'posts/b' }, { file: 'posts/c/manifest.json' }],
    });
    const named = p.check('posts/c/manifest.json');
    p.link('../../../outside/r.yaml', '.hardgate/rules/r.yaml');
    for (const run of [named, p.check()]) expect([run.code, run.output.includes('private')]).toEqual([2, false]);
  });

  test('nor by a fact', () => {
    const p = ruled(
      { files: 'a.json', assert: { load: ['b.json', 'ok'] } },
      { 'a.json': {}, '../b.json': { ok: true } },
    );
    p.link('../b.json', 'b.json');
    expect(p.check().code).toBe(2);
  });
});

test("a file's hash is a fact", () => {
  const sha256 = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
  const codes = ['abc', 'abd'].map(
    (b) =>
      ruled(
        { files: 'a.json', assert: { '==': [{ file: ['b', 'sha256'] }, { var: 'sha256' }] } },
        { 'a.json': { sha256 }, b },
      ).check().code,
  );
  expect(codes).toEqual([0, 1]);
});

test('a pack whose files are not there warns, and changes no verdict', () => {
  const p = blog({
    [CONFIG]: 'packs: [{ name: kubernetes-baseline, files: deploy/** }]',
    'k8s/a.yaml': 'kind: Service',
  });
  expect(p.report()).toMatchObject({
    verdict: 'pass',
    findings: [{ level: 'warn', message: expect.stringContaining('deploy/**') }],
  });
  p.write('deploy/a.yaml', 'kind: Service');
  expect(p.report().findings).toEqual([]);
});

test("a sensitive rule's value is not shown through a rule that is applied alone", () => {
  const p = blog({
    '.hardgate/rules/s.yaml':
      'id: S\nfiles: "**"\nformat: text\nsensitive: true\nassert: { not: { in: [hunter2, { var: text }] } }',
    '.hardgate/rules/p.yaml': 'id: P\ncommand: npm publish\nrequires: G07b',
    [MANIFEST]: { images: [{ generator: 'hunter2', background: 'photo' }] },
  });
  const runs = [
    p.Bash('npm publish'),
    p.check('--rule', 'G07b'),
    p.check('--rule', 'G07b', MANIFEST),
    p.hardgate(['explain', 'G07b', MANIFEST]),
    p.hardgate(['try', '--verbose', '--bash', 'echo hunter2 > a.txt']),
  ];
  expect(runs.map(({ code }) => code)).toEqual([2, 1, 1, 1, 2]);
  expect(runs.map(({ output }) => output).join()).not.toContain('hunter2');
});

test("try --verbose hides a command's words for a nested project's sensitive rule", () => {
  const p = blog({ 'sub/.hardgate/rules/s.yaml': 'id: S\ncommand: login\nsensitive: true\nassert: false' });
  const { code, output } = p.hardgate(['try', '--verbose', '--bash', 'cd sub && login hunter2']);
  expect([code, output.includes('hunter2')]).toEqual([2, false]);
});

test('a file with a secret shows no value under the name of a link to it', () => {
  const p = project({
    '.hardgate/rules/s.json': { id: 'S', files: 'keys/*.json', sensitive: true, assert: false },
    '.hardgate/rules/r.json': { id: 'R', files: 'link.json', assert: { '==': [{ var: 'key' }, 'x'] } },
    'keys/a.json': { key: 'hunter2', n: 1 },
  });
  p.link('keys/a.json', 'link.json');
  const edit = { file_path: p.path('link.json'), old_string: 'hunter2', new_string: 'hunter2!' };
  for (const { output } of [p.check(), p.check('link.json'), p.tool('Edit', edit)])
    expect(output).toMatch(/^(?!.*hunter2).*block R/s);
});

test("reports for a code host give paths from the repository's top", () => {
  const p = project({ [`site/${RULE}`]: G07B, [`site/${MANIFEST}`]: bad });
  p.commit();
  const report = (format) => p.hardgate(['check', '--format', format], { cwd: 'site' }).stdout;
  expect(report('github')).toContain(`file=site/${MANIFEST},`);
  expect(report('sarif')).toContain(`"uri": "site/${MANIFEST}"`);
  expect(filesOf(JSON.parse(report('json')))).toEqual([MANIFEST]);
});
