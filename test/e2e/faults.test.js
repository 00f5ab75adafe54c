// None of these may give a wrong pass, a hang or a lost setting.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bad, blog, CONFIG, good, LOCK, MANIFEST, RULE, ruled, WIDENED } from '../support/blog.js';
import { BIN, CHECKOUT, decision, project } from '../support/project.js';

const writeEvent = (p, doc) =>
  p.payload('PreToolUse', {
    tool_name: 'Write',
    tool_input: { file_path: p.path(MANIFEST), content: JSON.stringify(doc) },
  });
const start = (p, args) =>
  spawn(process.execPath, [BIN, ...args], { cwd: p.root, env: p.env, stdio: ['pipe', 'ignore', 'ignore'] });
const stateFiles = (p) =>
  fs
    .readdirSync(p.env.HARDGATE_HOME, { recursive: true })
    .map((name) => `${p.env.HARDGATE_HOME}/${name}`)
    .filter((path) => fs.statSync(path).isFile());

/** Runs the command after `script` has had its way with `fs`. */
function sabotaged(p, script, args, input) {
  p.write('../sabotage.cjs', `const fs = require('node:fs'); ${script}`);
  return p.spawn(process.execPath, ['--require', p.path('../sabotage.cjs'), BIN, ...args], { input });
}

test('50 hooks at once each get their own answer, and their own log line', async () => {
  const p = blog();
  const docs = Array.from({ length: 50 }, (_, at) => (at % 2 ? bad : good));
  const codes = await Promise.all(
    docs.map(async (doc) => {
      const child = start(p, ['hook']);
      child.stdin.end(JSON.stringify(writeEvent(p, doc)));
      return (await once(child, 'exit'))[0];
    }),
  );
  expect(codes).toEqual(docs.map((doc) => (doc === bad ? 2 : 0)));
  expect(p.hardgate(['log', '--format', 'json']).stdout.trim().split('\n')).toHaveLength(50);
});

test('standard input that never closes is refused', async () => {
  const child = start(blog(), ['hook']);
  child.stdin.write('{"hook_event_name":');
  expect((await once(child, 'exit'))[0]).toBe(2);
});

test.each([
  '',
  'null',
  '[]',
  '{"tool_name":',
  '{"hook_event_name":"PreToolUse"}',
  '{"hook_event_name":"BeforeTool","tool_name":"x","tool_input":{}}',
])('the event %j is refused', (input) => {
  expect(decision(blog().hardgate(['hook'], { input }))).toBe('refuse');
});

test('with no project, only a user-wide install passes', () => {
  const p = project();
  const answers = [[], ['--if-configured']].map((args) =>
    decision(p.hardgate(['hook', ...args], { input: JSON.stringify(writeEvent(p, bad)) })),
  );
  expect(answers).toEqual(['refuse', 'pass']);
});

describe.each([
  ['a crash', "JSON.stringify = () => { throw new RangeError('boom'); };"],
  ['a promise that never settles', 'Promise.prototype.then = () => {};'],
  [
    'a damaged installation',
    "const read = fs.readFileSync; fs.readFileSync = (path, ...rest) => read(String(path).includes('bundles') ? '/missing' : path, ...rest);",
  ],
])('%s', (_, script) => {
  test.each(['check', 'hook', 'lock'])('is exit 2 from %s', (command) => {
    const p = blog();
    expect(sabotaged(p, script, [command], JSON.stringify(writeEvent(p, good))).code).toBe(2);
  });
});

describe('the state folder', () => {
  const replace = (make) => (p) => {
    for (const path of stateFiles(p)) make(path, p);
  };
  test.each([
    ['cut short', replace((path) => fs.truncateSync(path, fs.statSync(path).size >> 1))],
    ['full of noise', replace((path) => fs.writeFileSync(path, 'null\n{"a":\0\xff'))],
    [
      'plausibly altered',
      replace((path) =>
        fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('"and":', '"or":').replace('"=="', '"!="')),
      ),
    ],
    ['pipes', replace((path, p) => [fs.rmSync(path), p.spawn('mkfifo', [path])])],
    ['folders', replace((path) => [fs.rmSync(path), fs.mkdirSync(path)])],
    ['full', replace((path) => [fs.rmSync(path), fs.symlinkSync('/dev/full', path)])],
    ['a file', (p) => [p.remove(p.env.HARDGATE_HOME), p.write(p.env.HARDGATE_HOME, '')]],
    ['read-only', (p) => Object.assign(p.env, { HARDGATE_HOME: '/proc/hardgate' })],
  ])('changes no verdict when it is %s', (_, damage) => {
    const p = blog();
    p.event('SessionStart');
    p.Write(MANIFEST, good);
    p.event('Stop');
    damage(p);
    expect([p.Write(MANIFEST, bad), p.Write(MANIFEST, good)].map(decision)).toEqual(['refuse', 'pass']);
    p.write(MANIFEST, bad);
    const stops = [false, true, true, true].map((stop_hook_active) => decision(p.event('Stop', { stop_hook_active })));
    expect([p.check().code, stops[0], stops[3]]).toEqual([1, 'refuse', 'pass']);
  });
});

describe.each([
  ['a named pipe', (p, name) => p.spawn('mkfifo', [name])],
  ['a link to itself', (p, name) => p.link(name.split('/').at(-1), name)],
  ['a dangling link', (p, name) => p.link('nowhere', name)],
  ['a link to an endless device', (p, name) => p.link('/dev/zero', name)],
])('%s', (_, make) => {
  test.each([MANIFEST, RULE, CONFIG, LOCK])('in place of %s is undecidable', (name) => {
    const p = blog({ [CONFIG]: '', 'posts/b/manifest.json': good });
    p.hardgate(['lock']);
    expect(p.check().code).toBe(0);
    p.remove(name);
    make(p, name);
    expect(p.check()).toMatchObject({ code: 2, stdout: expect.stringContaining(name) });
    expect(decision(p.Edit(MANIFEST, 'hero.png', 'cover.png'))).toBe('refuse');
  });
});

test('a folder in place of a file is undecidable', () => {
  expect(blog({ 'posts/b/manifest.json/inside': '' }).check().code).toBe(2);
});

test('an unreadable folder is undecidable only where a rule would look', () => {
  const p = blog({ 'posts/b/manifest.json': bad, 'private/x': '' });
  // Root reads every folder whatever its mode, so the refusal is staged.
  const denying = (name) =>
    `const list = fs.readdirSync; fs.readdirSync = (path, ...rest) => { if (path.endsWith('${name}')) throw Object.assign(new Error(), { code: 'EACCES' }); return list(path, ...rest); };`;
  expect(sabotaged(p, denying('posts/b'), ['check'])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('permission denied'),
  });
  p.remove('posts/b');
  expect(sabotaged(p, denying('private'), ['check']).code).toBe(0);
});

test('a file past the size limit is undecidable, unless it is a binary that a wildcard found', () => {
  const p = ruled({ files: '*', format: 'text', assert: true }, { 'a.txt': '', video: '' });
  fs.truncateSync(p.path('video'), 2 ** 30);
  expect(p.check().code).toBe(0);
  p.write('a.txt', 'x'.repeat(9000));
  fs.truncateSync(p.path('a.txt'), 2 ** 30);
  expect(p.check()).toMatchObject({ code: 2, stdout: expect.stringContaining('limit') });
});

test('a runaway regex costs check one file, and the rest are still judged', () => {
  const p = ruled(
    { files: '*.json', assert: { matches: [{ var: '' }, '^(a+)+$'] } },
    { 'a.json': `"${'a'.repeat(60)}!"`, 'b.json': '"b"' },
  );
  expect(p.report().findings).toMatchObject([
    { file: 'a.json', verdict: 'undecidable' },
    { file: 'b.json', verdict: 'block' },
  ]);
});

test.each([
  [['lock'], LOCK],
  [['init', '--pack', 'stuck'], '.claude/settings.json'],
  [['init', '--pack', 'stuck'], CONFIG],
])('killed at any write of %j, %s is old or new', (args, name) => {
  const prepared = () => {
    const p = blog({ '.claude/settings.json': { model: 'kept' }, [CONFIG]: '# kept\n' });
    p.hardgate(['lock']);
    p.write(RULE, WIDENED);
    return p;
  };
  const whole = prepared();
  const old = whole.read(name);
  whole.hardgate(args);
  const seen = new Set();
  for (let step = 1, code = null; code === null; step++) {
    const p = prepared();
    const script = `let left = ${step};
      for (const call of ['writeFileSync', 'renameSync']) {
        const real = fs[call];
        fs[call] = (target, data, ...rest) => {
          if (--left > 0) return real(target, data, ...rest);
          if (call === 'writeFileSync') real(target, data.slice(0, 9));
          process.kill(process.pid, 'SIGKILL');
        };
      }`;
    code = sabotaged(p, script, args).code;
    seen.add(p.read(name));
  }
  expect([...seen]).toEqual([old, whole.read(name)]);
});

test('a hook call loads no library that it does not need', () => {
  const p = ruled({ files: 'a.json', assert: { '<': [{ image: ['a.png', 'width'] }, 9] } });
  const event = JSON.stringify(
    p.payload('PreToolUse', { tool_name: 'Write', tool_input: { file_path: p.path('a.json'), content: '{}' } }),
  );
  const spy = `const read = fs.readFileSync; fs.readFileSync = (path, ...rest) => { fs.writeSync(2, path + '\\n'); return read(path, ...rest); };
    process.on('exit', () => fs.writeSync(2, process.moduleLoadList.filter((name) => /^NativeModule (worker_threads|crypto|child_process|net)$/.test(name)).map((name) => '${CHECKOUT}/' + name + '.js\\n').join('')));`;
  // The rules are cached once their files have stood still for a moment.
  p.spawn('sleep', ['0.05']);
  p.hardgate(['hook'], { input: event });
  const { code, stderr } = sabotaged(p, spy, ['hook'], event);
  expect([code, stderr.split('\n').filter((path) => path.startsWith(CHECKOUT) && path.endsWith('.js'))]).toEqual([
    0,
    ['core', 'files', 'logic', 'findings'].map((name) => `${CHECKOUT}/dist/bundles/${name}.js`),
  ]);
});
