import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bad, blog, CONFIG, G07B, good, LOCK, MANIFEST, RULE, ruled, WIDENED } from '../support/blog.js';
import { CHECKOUT, decision, project } from '../support/project.js';

const forbid = (id, subject) => `id: ${id}\n${subject}\nassert: false\n`;

test('a write is judged on the file as it will be', () => {
  const p = blog();
  expect(p.Write('posts/b/manifest.json', good)).toMatchObject({ code: 0, output: '' });
  expect(decision(p.Write('notes.txt', 'hi'))).toBe('pass');
  expect(decision(p.Write(MANIFEST, '{'))).toBe('refuse');
  expect(decision(p.Edit(MANIFEST, 'hero.png', 'cover.png'))).toBe('pass');
  expect(decision(p.Edit(MANIFEST, 'not there', 'x'))).toBe('refuse');
  const refusal = p.Edit(MANIFEST, 'photo-gen', 'navy');
  expect(decision(refusal)).toBe('refuse');
  for (const part of ['G07b', `${MANIFEST}:4:20`, '"navy"', 'expected "photo-gen"', 'Regenerate', 'Change the work']) {
    expect(refusal.stderr).toContain(part);
  }
});

test('a repair in steps goes on, and the model is reminded of the rest', () => {
  const reply = blog({ [MANIFEST]: bad }).Edit(MANIFEST, 'stat-template', 'photo-gen');
  expect(decision(reply)).toBe('pass');
  expect(JSON.parse(reply.stdout).hookSpecificOutput.additionalContext).toMatch(/"solid"/);
});

test('a link is judged under both names, even if it dangles', () => {
  const p = blog({ 'store/manifest.json': good });
  p.link('posts/a', 'latest');
  p.link('../store', 'posts/kept');
  p.link('posts/new/manifest.json', 'next.json');
  p.link(p.root, '../alias');
  for (const name of [
    'latest/manifest.json',
    'posts/kept/manifest.json',
    'next.json',
    '../alias/posts/kept/manifest.json',
  ]) {
    expect(decision(p.Write(name, bad)), name).toBe('refuse');
  }
});

test('removing a link leaves what it leads to alone', () => {
  const p = blog({ '.hardgate/rules/keep.yaml': forbid('KEEP', 'writes: posts/**') });
  p.link('posts', 'latest');
  expect([decision(p.Bash('rm -rf latest')), decision(p.Bash('rm -rf latest/a'))]).toEqual(['pass', 'refuse']);
});

test('a nested project adds rules and removes none, wherever the agent is', () => {
  const p = blog({
    '.hardgate/rules/outer.yaml': forbid('OUTER', 'command: outer'),
    'posts/.hardgate/rules/inner.yaml': `${forbid('INNER', 'writes: a/draft.md')}---\n${forbid('LOCAL', 'command: inner')}`,
    '../other/.hardgate/rules/G07b.yaml': G07B,
  });
  const inPosts = { cwd: p.path('posts') };
  expect(p.Write('posts/a/draft.md', '').stderr).toMatch(/INNER\s+posts\/a\/draft\.md/);
  const replies = [
    p.Write(MANIFEST, bad),
    p.Write(`../other/${MANIFEST}`, bad),
    p.Bash('outer', inPosts),
    p.Bash('outer', { cwd: '/' }),
    p.Bash('cd posts && inner'),
  ];
  expect(replies.map(decision)).toEqual(Array(5).fill('refuse'));
  expect(decision(p.Bash('inner'))).toBe('pass');
});

test("a worktree with no rules of its own is held to the main checkout's", () => {
  const p = project({ 'a.txt': '' });
  p.commit();
  p.write(RULE, G07B);
  p.git('worktree', 'add', '-q', '.claude/worktrees/w');
  expect([bad, good].map((doc) => decision(p.Write(`.claude/worktrees/w/${MANIFEST}`, doc)))).toEqual([
    'refuse',
    'pass',
  ]);
});

test("a pack's folder is guarded like the rules, and can be repaired like them", () => {
  const p = blog({ [CONFIG]: 'packs: [./team]', 'team/a.yaml': forbid('A', 'command: aaa') });
  expect(decision(p.Write('team/a.yaml', ''))).toBe('ask');
  p.write('team/a.yaml', 'id: [');
  expect(decision(p.Write('team/a.yaml', ''))).toBe('ask');
});

test('removing the lock during a run gains nothing', () => {
  const p = blog();
  p.hardgate(['lock']);
  p.event('SessionStart');
  p.write(RULE, WIDENED);
  p.remove(LOCK);
  expect(decision(p.Write(MANIFEST, bad))).toBe('refuse');
  p.write(LOCK, { version: 1 });
  expect([decision(p.Write(MANIFEST, bad)), p.check('--locked').code]).toEqual(['refuse', 2]);
});

describe('ask', () => {
  const asking = () =>
    blog({
      '.hardgate/rules/ship.yaml': `${forbid('SHIP', 'command: ship')}level: ask\n---\n${forbid('NO', 'command: never')}`,
    });
  test.each([
    ['default', 'ask'],
    ['acceptEdits', 'ask'],
    ['plan', 'ask'],
    ['bypassPermissions', 'refuse'],
    ['auto', 'refuse'],
  ])('in %s mode: %s', (permission_mode, expected) => {
    expect(decision(asking().Bash('ship', { permission_mode }))).toBe(expected);
  });

  test('is not offered when something else refuses', () => {
    expect(decision(asking().Bash('ship; never'))).toBe('refuse');
  });
});

test('changing the gate goes to a person, and using it does not', () => {
  const p = blog();
  p.install();
  const guarded = [
    p.Write(CONFIG, 'ignore: ["**"]'),
    p.Write('.claude/settings.local.json', {}),
    p.Write(`${p.env.HOME}/.claude/settings.json`, {}),
    p.Write(`${p.env.HARDGATE_HOME}/anything`, ''),
    p.Write(`${CHECKOUT}/dist/hardgate.cjs`, ''),
    ...[
      'mv .hardgate old',
      'mkdir posts/.hardgate',
      `cd .hardgate && echo > rules/x.yaml`,
      'rm -r node_modules/hardgate',
      'npx hardgate lock',
      'npm rm hardgate',
    ].map((line) => p.Bash(line)),
  ];
  expect(guarded.map(decision)).toEqual(guarded.map(() => 'ask'));
  const ordinary = [
    p.Read(RULE),
    ...[
      `cat ${RULE}`,
      'npx hardgate check',
      'rm -rf node_modules && npm ci',
      'git add .hardgate',
      'cp -r .hardgate/rules /tmp/copy',
    ].map((line) => p.Bash(line)),
  ];
  expect(ordinary.map(decision)).toEqual(ordinary.map(() => 'pass'));
});

test('until a change is approved, both versions hold', () => {
  const p = blog({ '.hardgate/rules/gone.yaml': forbid('GONE', 'command: gone') });
  p.hardgate(['lock']);
  p.write(RULE, WIDENED);
  p.write(CONFIG, 'ignore: [posts/**]\nwaivers: [{ rule: G07b, reason: x, until: 2099-01-01 }]');
  p.write('.hardgate/rules/gone.yaml', forbid('NEW', 'command: new'));
  const answers = () => [p.Write(MANIFEST, bad), p.Bash('gone'), p.Bash('new'), p.Write(MANIFEST, good)].map(decision);
  expect(answers()).toEqual(['refuse', 'refuse', 'refuse', 'pass']);
  p.hardgate(['lock']);
  expect(answers()).toEqual(['pass', 'pass', 'refuse', 'pass']);
});

test.each([[RULE], [CONFIG], [LOCK]])('a broken %s leaves a way out', (name) => {
  const p = blog({ [name]: 'id: [', '.hardgate/rules/env.yaml': forbid('ENV', 'reads: .env') });
  const replies = [
    p.Read(RULE),
    p.Bash('git diff && npx hardgate check'),
    p.Write(name, ''),
    p.Read('.env'),
    p.Bash('npm test'),
    p.tool('mcp__db__query', {}),
  ];
  expect(replies.map(decision)).toEqual(['pass', 'pass', 'ask', 'refuse', 'refuse', 'refuse']);
  expect(p.Write('a.txt', '').stderr).toContain(name);
});

test('a change to a rule, a schema or a pack holds on the very next call', () => {
  const p = ruled(
    { files: 'a.json', schema: '../s.json' },
    { '.hardgate/s.json': { const: 1 }, [CONFIG]: 'packs: [./team]', 'team/a.yaml': forbid('A', 'command: aaa') },
  );
  const answers = () => [p.Write('a.json', '1'), p.Bash('aaa'), p.Bash('bbb')].map(decision).join();
  const inPlace = (name, content) => {
    const { atime, mtime } = fs.statSync(p.path(name));
    p.write(name, content);
    fs.utimesSync(p.path(name), atime, mtime);
  };
  expect(answers()).toBe('pass,refuse,pass');
  inPlace('.hardgate/s.json', { const: 2 });
  expect(answers()).toBe('refuse,refuse,pass');
  inPlace('team/a.yaml', forbid('A', 'command: bbb'));
  expect(answers()).toBe('refuse,pass,refuse');
  p.write('team/more/b.yaml', forbid('B', 'command: aaa'));
  expect(answers()).toBe('refuse,refuse,refuse');
  p.remove('team/a.yaml');
  expect(answers()).toBe('refuse,refuse,pass');
});

test('a change that only UTF-16 can show is seen too', () => {
  const rule = (letter) => Buffer.from(`\ufeff${forbid('A', `command: caf${letter}`)}`, 'utf16le');
  const p = project({ [RULE]: rule('é') });
  expect(decision(p.Bash('cafè'))).toBe('pass');
  p.write(RULE, rule('è'));
  expect(decision(p.Bash('cafè'))).toBe('refuse');
});

test('a refusal stays short, however much is wrong', () => {
  const reply = ruled({ files: 'a.json', each: '*', assert: { '==': [{ var: '' }, 0] } }).Write(
    'a.json',
    Array(5000).fill('x'.repeat(500)),
  );
  expect(decision(reply)).toBe('refuse');
  expect(reply.stderr.length).toBeLessThan(9000);
});

test('a runaway regex meets the deadline', () => {
  const reply = ruled({ files: 'a.json', assert: { matches: [{ var: '' }, '^(a+)+$'] } }).Write(
    'a.json',
    `"${'a'.repeat(60)}!"`,
  );
  expect([decision(reply), reply.stderr]).toEqual(['refuse', expect.stringMatching(/time limit/)]);
});

describe("a tool rule holds under each host's name for an MCP tool", () => {
  const named = (hook_event_name, tool_name, more) => ({ hook_event_name, tool_name, tool_input: {}, ...more });
  test.each([
    ['claude', (tool) => named('PreToolUse', `mcp__my-db__${tool}`)],
    ['codex', (tool) => named('PreToolUse', `mcp__my_db__${tool}`)],
    [
      'gemini',
      (tool) => named('BeforeTool', `mcp_my-db_${tool}`, { mcp_context: { server_name: 'my-db', tool_name: tool } }),
    ],
    ['copilot', (tool) => ({ toolName: `my-db-${tool}`, toolArgs: {} })],
    ['claude', (tool) => named('PreToolUse', `my-db-${tool}`, { timestamp: 1 })],
  ])('%s', (host, event) => {
    const p = project({
      '.hardgate/rules/db.json': { id: 'db', tool: ['mcp__my-db__*', '!mcp__my-db__read'], assert: false },
    });
    const codeFor = (tool) =>
      p.hardgate(['hook', '--host', host], { input: JSON.stringify({ ...event(tool), cwd: p.root }) }).code;
    expect([codeFor('drop'), codeFor('read')]).toEqual([2, 0]);
  });
});

test.each([
  ['git restore .claude', 'ask'],
  ['tar -xf a.tar -C ~/.codex', 'ask'],
  ['git restore .claude/commands', 'pass'],
])('unnamed files written among hook settings: %s', (command, expected) => {
  const p = blog({ '.claude/commands/a.md': '' });
  expect(decision(p.tool('Bash', { command }))).toBe(expected);
});

test.each([
  ['echo $((1 + $(%s)))'],
  ["$'\\x74ouch' a; : %s"],
  ['[[ -n $(%s) ]]'],
  ['for n in {1..2}; do : ${n:-$(%s)} "$(%s)"; done'],
])('the built command finds what runs in %s', (template) => {
  const p = project({ '.hardgate/rules/r.yaml': forbid('R', 'command: touch') });
  expect(p.tool('Bash', { command: template.replaceAll('%s', 'touch a') }).stderr).toContain('block R');
});

test.each([
  'cp .env posts/a/manifest.json',
  'mv .env posts/a/manifest.json',
  'mv .env x && cat x',
  'ln -s .env x; cat x',
  'cd "$DIR" && cat .env',
])('%s is refused, and shows nothing of the guarded file', (command) => {
  const p = blog({ [CONFIG]: 'packs: [secrets]', '.env': 'KEY=hunter2' });
  const run = p.tool('Bash', { command });
  expect([run.code, run.output.includes('hunter2')]).toEqual([2, false]);
});

test('a rule that a worktree lacks on its branch holds there too', () => {
  const p = blog();
  p.commit();
  p.git('worktree', 'add', '-q', '../tree');
  p.write('.hardgate/rules/new.yaml', '{ id: N, writes: migrations/**, assert: false }');
  expect(['migrations/1.sql', 'a.sql'].map((name) => decision(p.Write(`../tree/${name}`, '')))).toEqual([
    'refuse',
    'pass',
  ]);
});

test('removing the last rule leaves the approved ones in force, and a refusal says so', () => {
  const p = blog();
  p.hardgate(['lock']);
  p.remove(RULE);
  expect(decision(p.Write('a.txt', ''))).toBe('pass');
  expect(p.Write(MANIFEST, bad)).toMatchObject({ code: 2, stderr: expect.stringMatching(/G07b.*hardgate lock/s) });
  expect(p.check().code).toBe(2);
});

test('an edit cannot turn undeclared permissions into write-all', () => {
  const file = '.github/workflows/ci.yml';
  const p = blog({ '.hardgate/config.yaml': 'packs: [github-actions]', [file]: 'on: push\njobs: { a: {} }\n' });
  expect(
    ['write-all', 'read-all'].map((value) => decision(p.Edit(file, 'jobs:', `permissions: ${value}\njobs:`))),
  ).toEqual(['refuse', 'pass']);
});
