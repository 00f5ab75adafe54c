import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bad, blog, CONFIG, G07B, good, LOCK, MANIFEST, RULE, ruled, WIDENED } from '../support/blog.js';
import { BIN, decision, project } from '../support/project.js';

test('every command has help, and a wrong one is a usage error', () => {
  const p = project();
  const names = [...p.hardgate(['--help']).stdout.matchAll(/^ {2}(\w+) /gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['init', 'check', 'hook']));
  for (const name of names)
    expect(p.hardgate([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: hardgate ${name}`),
    });
  expect(p.hardgate(['chek'])).toMatchObject({ code: 2, stderr: expect.stringContaining('"check"') });
  expect([p.hardgate([]).code, p.hardgate(['hook', '--host', 'nope']).code, p.has('.hardgate')]).toEqual([2, 2, false]);
});

describe('init', () => {
  test('makes a project that works', () => {
    const p = project();
    expect([['init'], ['check', '--locked'], ['test']].map((args) => p.hardgate(args).code)).toEqual([0, 0, 0]);
    expect([p.Bash('git push -f'), p.Bash('git status'), p.Write('a.js', '<<<<<<< HEAD\n')].map(decision)).toEqual([
      'refuse',
      'pass',
      'refuse',
    ]);
  });

  test('never approves a change when it is repeated', () => {
    const p = blog();
    p.hardgate(['init']);
    const [lock, settings] = [p.read(LOCK), p.read('.claude/settings.json')];
    p.write(RULE, WIDENED);
    p.hardgate(['init']);
    expect([p.read(LOCK), p.read('.claude/settings.json'), p.read(RULE)]).toEqual([lock, settings, WIDENED]);
    p.remove(LOCK);
    p.hardgate(['init', '--host', 'codex']);
    expect([p.has(LOCK), p.has('.codex/hooks.json')]).toEqual([false, true]);
  });

  test("adds a pack and keeps the config's comments", () => {
    const p = blog({ [CONFIG]: '# ours\nignore: [vendor] # theirs\npacks:\n  - stuck\n' });
    p.hardgate(['init', '--no-hook', '--pack', 'git', '--pack', 'stuck']);
    expect([p.read(CONFIG), p.has('.claude')]).toEqual([
      '# ours\nignore: [vendor] # theirs\npacks:\n  - stuck\n  - git\n',
      false,
    ]);
  });

  test.each([
    [{}, ['--pack', 'nope']],
    [{}, ['--host', 'nope']],
    [{ '.claude/settings.json': '{' }, []],
  ])('writes nothing if it cannot finish: %j %j', (files, args) => {
    const p = project(files);
    expect([p.hardgate(['init', ...args]).code, p.has('.hardgate')]).toEqual([2, false]);
  });
});

test.each([
  [G07B, 0],
  [WIDENED, 1],
  [G07B.split('  block:')[0], 1],
  [`${G07B}  undecidable:\n    - "{"\n    - {}\nlevel: warn`, 0],
  [`${G07B}  undecidable:\n    - images: [{ generator: x }]`, 1],
  ['id: [', 2],
  ['id: T\ntool: db\nassert: { var: input.ok }\nexamples: { pass: [{ ok: true }], block: [{ ok: false }] }', 0],
  [
    'id: E\nevent: stop\nassert: { or: [{ in: [a, { var: changed }] }, { passedSinceEdit: make }] }\nexamples: { pass: [[a], { $subject: [], $facts: { passedSinceEdit: [make] } }], block: [[b]] }',
    0,
  ],
  [
    'id: B\ncommand: git commit\nassert: { "!=": [{ var: git.branch }, main] }\nexamples: { pass: [ls], block: [{ $subject: git commit, $facts: { git: { branch: main } } }] }',
    0,
  ],
])('test %#', (text, code) => {
  const p = blog();
  p.hardgate(['lock']);
  p.write(RULE, text);
  expect(p.hardgate(['test']).code).toBe(code);
});

describe('explain', () => {
  test('shows the rule, and each condition', () => {
    const p = blog({ [MANIFEST]: bad });
    expect(p.hardgate(['explain', 'G07b'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/G07b.yaml:1\nid: G07b/),
    });
    expect(p.hardgate(['explain', 'G07b', MANIFEST]).stdout).toContain(
      '  and → false\n    == → false\n      var images.0.generator → "stat-template"\n      "photo-gen"\n',
    );
  });

  test('shows no value for a sensitive rule', () => {
    const p = ruled(
      { files: 'a.json', sensitive: true, each: '*', assert: { '<': [{ var: '' }, 1] } },
      { 'a.json': { hunter2: 'hunter2' } },
    );
    expect(p.hardgate(['explain', 'R1', 'a.json']).output).toMatch(/^(?!.*hunter2).*unknown/s);
  });

  test('shows no value of a file that a rule keeps the agent from reading', () => {
    const p = ruled(
      { files: 'a.json', assert: { '!!': { var: 'key' } } },
      { '.hardgate/rules/s.json': { id: 'S', reads: 'a.json', assert: false }, 'a.json': { key: 'hunter2' } },
    );
    expect(p.hardgate(['explain', 'R1', 'a.json']).output).toMatch(/^(?!.*hunter2).*<hidden>/s);
  });

  test('shows no value that a rule loads from a file with a secret', () => {
    const p = ruled(
      { files: 'b.json', assert: { '!!': { load: ['a.json', 'key'] } } },
      {
        '.hardgate/rules/s.json': { id: 'S', files: 'a.json', sensitive: true, assert: false },
        'a.json': { key: 'hunter2' },
        'b.json': {},
      },
    );
    expect(p.hardgate(['explain', 'R1', 'b.json']).output).toMatch(/^(?!.*hunter2).*<hidden>/s);
  });
});

test('try answers as the hook does, and neither runs nor records', () => {
  const p = blog({ '.hardgate/rules/t.yaml': 'id: T\ntool: db\nassert: { var: input.ok }' });
  const runs = [
    p.hardgate(['try', '--bash', 'touch made && cat a', '--verbose']),
    p.hardgate(['try', '--write', MANIFEST], { input: JSON.stringify(bad) }),
    p.hardgate(['try', '--bash', 'hardgate lock']),
    p.hardgate(['try', '--bash', 'hardgate lock', '--mode', 'auto']),
    p.hardgate(['try', '--tool', 'db', '--input', '{"ok":false}']),
    p.hardgate(['try', '--event', 'Stop']),
  ];
  expect(runs.map(({ code, stdout }) => `${code} ${stdout.trim().split('\n').at(-1).split(' ')[0]}`)).toEqual([
    '0 pass',
    '2 refuse',
    '0 ask',
    '2 refuse',
    '2 refuse',
    '0 pass',
  ]);
  expect(runs[0].stdout).toMatch(/runs touch made.*writes .*made.*reads .*\/a\n/s);
  expect([p.has('made'), fs.existsSync(p.env.HARDGATE_HOME)]).toEqual([false, false]);
});

describe('log', () => {
  const entries = (p, ...args) =>
    p
      .hardgate(['log', '--format', 'json', ...args])
      .stdout.split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  function busy(env) {
    const p = blog();
    Object.assign(p.env, env);
    for (const content of [bad, '{', good]) p.Write(MANIFEST, content);
    return p;
  }

  test('has every door, and filters', () => {
    const p = busy();
    for (const args of [['check'], ['run', '--', 'true'], ['wrap', '--', 'false']]) p.hardgate(args);
    expect(entries(p).map(({ door, verdict }) => `${door} ${verdict}`)).toEqual([
      'hook block',
      'hook undecidable',
      'hook pass',
      'check pass',
      'run pass',
      'wrap block',
    ]);
    expect([entries(p, '--rule', 'G07b').length, entries(p, '--verdict', 'block').length]).toEqual([2, 2]);
    expect(p.hardgate(['log']).stdout).toMatch(/block +hook +Write posts\/a\/manifest.json {2}G07b/);
  });

  test.each([
    ['error', 1],
    ['warn', 2],
    ['info', 3],
    ['debug', 3],
  ])('at %s holds %d entries', (HARDGATE_LOG, count) => {
    const logged = entries(busy({ HARDGATE_LOG }));
    expect([logged.length, 'ms' in logged[0]]).toEqual([count, HARDGATE_LOG === 'debug']);
  });

  test("adds up several machines' logs", () => {
    const p = project({
      'one.jsonl': busy().hardgate(['log', '--format', 'json']).stdout,
      'two.jsonl': busy().hardgate(['log', '--format', 'json']).stdout,
    });
    expect(p.hardgate(['log', '--stats', 'one.jsonl', 'two.jsonl']).stdout).toMatch(/G07b +4 +2 of 4 \(50%\)/);
    expect(p.hardgate(['log', '--stats', 'none.jsonl']).code).toBe(2);
  });

  test('is capped, and survives a torn line', () => {
    const p = busy();
    const folder = `${p.env.HARDGATE_HOME}/projects/${fs.readdirSync(`${p.env.HARDGATE_HOME}/projects`)[0]}`;
    for (let round = 0; round < 5; round++) {
      fs.appendFileSync(`${folder}/log.jsonl`, `\n{"torn":"${'x'.repeat(5_000_000)}`);
      p.check();
    }
    expect(fs.readdirSync(folder).filter((name) => name.startsWith('log'))).toHaveLength(2);
    expect(entries(p)).toHaveLength(2);
  });

  test('can follow', async () => {
    const p = busy();
    const follower = spawn(process.execPath, [BIN, 'log', '--follow'], { cwd: p.root, env: p.env });
    onTestFinished(() => follower.kill());
    await once(follower.stdout, 'data');
    p.check();
    expect(String(await once(follower.stdout, 'data'))).toMatch(/^[^\n]*check\n$/);
  });

  test('old journals are cleared at the next start', () => {
    const p = busy();
    const sessions = `${p.env.HARDGATE_HOME}/sessions`;
    const [old] = fs.readdirSync(sessions);
    for (const path of [...fs.readdirSync(`${sessions}/${old}`), ''])
      fs.utimesSync(`${sessions}/${old}/${path}`, 1e9, 1e9);
    p.event('SessionStart', { session_id: '../../new' });
    expect(fs.readdirSync(sessions)).toEqual([expect.stringMatching(/^new-/)]);
  });
});
