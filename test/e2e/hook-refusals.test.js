// Corners in which a small slip around the engine would turn a refusal into a pass.
import { describe, expect, test, vi } from 'vitest';
import { hook } from '../../adapters/hook/respond.ts';
import { check } from '../../adapters/project/check.ts';
import { bad, blog, CONFIG, G07B, good, MANIFEST, RULE, ruled, WIDENED } from '../support/blog.js';
import { decision, project } from '../support/project.js';

const SETTINGS = '.claude/settings.json';

test('a warning beside a finding does not take its place', () => {
  const p = blog({ '.hardgate/rules/z.yaml': 'id: Z\nfiles: posts/**\nlevel: warn\nassert: false' });
  expect(decision(p.Write(MANIFEST, bad))).toBe('refuse');
});

describe('a nested project holds', () => {
  const nested = () =>
    blog({ 'sub/.hardgate/rules/a.yaml': 'id: SUB\nwrites: "{a/**,a}"\nassert: false', 'sub/a/x': '', 'new/a/y': '' });

  test('through a link into it', () => {
    const p = nested();
    p.link('sub/a/x', 'link');
    expect(p.Write('link', '').stderr).toContain('SUB');
  });

  test.each(['rm -r sub', 'cp -r new/. sub'])('against %j', (line) => {
    expect(nested().Bash(line).stderr).toContain('SUB');
  });
});

test('an event that cannot be judged is refused, unless the tool has run or the session is starting', () => {
  const p = project();
  const codeOf = (name, more) => p.commandHook(p.payload(name, { tool_name: 'Bash', tool_input: {}, ...more })).code;
  const codes = [codeOf('PreToolUse'), codeOf('Stop'), codeOf('PostToolUse'), codeOf('SessionStart')];
  expect(codes).toEqual([2, 2, 0, 0]);
  expect([p.Read('a').code, p.commandHook('{').code]).toEqual([2, 2]);
});

test('a call that cannot be judged is refused however often it comes', () => {
  const p = blog();
  expect([1, 2, 3, 4, 5].map(() => p.tool('Bash', {}).code)).toEqual([2, 2, 2, 2, 2]);
});

test("a user-wide hook holds to the host's project, wherever the agent has moved", () => {
  const p = ruled({ command: 'ls', assert: false });
  const event = p.payload('PreToolUse', { cwd: p.env.HOME, tool_name: 'Bash', tool_input: { command: 'ls' } });
  expect(decision(p.hook(event, ['--if-configured']))).toBe('refuse');
});

test("the library's hook holds to the project that it is given, and refuses where there is none", () => {
  const p = ruled({ command: 'ls', assert: false });
  const event = p.payload('PreToolUse', { cwd: p.env.HOME, tool_name: 'Bash', tool_input: { command: 'ls' } });
  const replies = [{ project: p.root, ifConfigured: true }, { project: p.env.HOME }].map((options) =>
    hook(event, { ...options, dry: true }),
  );
  expect(replies.map(decision)).toEqual(['refuse', 'refuse']);
});

test.each([
  ['no session', (p) => p.event('Stop', { session_id: undefined })],
  ['nowhere to count', (p) => [p.write('../state', ''), p.event('Stop')][1]],
])('with %s, a stop is still refused once', (_, stop) => {
  expect(decision(stop(blog({ [MANIFEST]: bad })))).toBe('refuse');
});

test('a stop rule sees every changed file', () => {
  const p = ruled({ event: 'stop', assert: { not: { in: [MANIFEST, { var: 'changed' }] } } }, { [RULE]: G07B });
  p.event('SessionStart');
  p.write(MANIFEST, good);
  expect(decision(p.event('Stop'))).toBe('refuse');
});

test.each([
  ['a script rewrites one file', (p) => [p.spawn('sleep', ['0.02']), p.write('a.js', 'new')]],
  ['a line edits this project and another', (_, ran) => ran('touch ../other/b a.js')],
])('tests no longer count once %s', (_, edit) => {
  const p = ruled(
    { command: 'git push', assert: { passedSinceEdit: 'npm test' } },
    { 'a.js': '', 'b.js': '', [`../other/${RULE}`]: G07B },
  );
  const ran = (command) => p.event('PostToolUse', { tool_name: 'Bash', tool_input: { command }, tool_response: {} });
  ran('npm test');
  expect(decision(p.Bash('git push'))).toBe('pass');
  edit(p, ran);
  expect(decision(p.Bash('git push'))).toBe('refuse');
});

describe('a change of settings is refused', () => {
  function changed(change, { start = true, plugin = false } = {}) {
    const p = blog({
      [SETTINGS]: { enabledPlugins: { 'hardgate@hardgate': plugin, 'other@x': true } },
      [`sub/${RULE}`]: G07B,
    });
    p.hardgate(['init']);
    if (start) p.event('SessionStart');
    const settings = JSON.parse(p.read(SETTINGS));
    const answer = () =>
      decision(p.commandHook(p.payload('ConfigChange', { cwd: p.path('sub'), file_path: p.path(SETTINGS) })));
    expect(answer()).toBe('pass');
    change(settings, settings.hooks.PreToolUse);
    p.write(SETTINGS, settings);
    return answer();
  }

  test.each([
    ['that drops onFailure', (_, [group]) => delete group.hooks[0].onFailure],
    [
      'that adds an entry over which the host drops all hooks',
      (_, groups) => groups.push({ hooks: [{ type: 'nope' }] }),
    ],
    ['that drops the plugin', (settings) => delete settings.enabledPlugins['hardgate@hardgate'], { plugin: true }],
    [
      'that drops the hook, when the start was missed',
      (settings) => delete settings.hooks.PreToolUse,
      { start: false },
    ],
  ])('%s', (_, change, options) => {
    expect(changed(change, options)).toBe('refuse');
  });
});

test.each([
  ["drops the user's own hook", '../home/.claude/settings.json', {}, 'hook'],
  ['switches the plugin off', '.claude/settings.local.json', { enabledPlugins: { 'hardgate@x': false } }, 'plugin'],
])('a change of settings that %s is refused', (_, name, settings, door) => {
  const p = blog({
    '../home/.claude/settings.json': {
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'hardgate hook' }] }] },
    },
  });
  p.event('SessionStart');
  p.write(name, settings);
  const event = p.payload('ConfigChange', { file_path: p.path(name) });
  expect(decision(door === 'hook' ? p.commandHook(event) : hook(event, { door, dry: true }))).toBe('refuse');
});

test('invalid rules cannot be locked or pass their tests', () => {
  const p = blog({ '.hardgate/rules/b.yaml': 'id: [' });
  expect([p.hardgate(['lock']).code, p.hardgate(['test']).code, p.has('.hardgate/lock.json')]).toEqual([2, 2, false]);
});

describe('check does not pass', () => {
  const locked = (files) => {
    const p = blog(files);
    p.hardgate(['lock']);
    p.commit();
    return p;
  };

  test.each([
    ['an unapproved change', RULE, WIDENED],
    ['an invalid rule beside a valid one', '.hardgate/rules/b.yaml', 'id: ['],
  ])('%s', (_, name, text) => {
    const p = locked();
    p.write(name, text);
    expect(p.check().code).toBe(2);
  });

  test('a named file that no rule covers', () => {
    expect(blog({ 'a.txt': '' }).check('a.txt').code).toBe(2);
  });

  test('a bad file that is named through a link', () => {
    const p = blog({ [MANIFEST]: bad });
    p.link(MANIFEST, 'link.json');
    expect(p.check('--allow-empty', 'link.json').code).toBe(1);
  });

  test('standard input that is to stand for several files', () => {
    const p = blog({ 'posts/b/manifest.json': bad });
    vi.stubEnv('HARDGATE_HOME', p.env.HARDGATE_HOME);
    const paths = [MANIFEST, 'posts/b/manifest.json'];
    expect(check({ cwd: p.root, paths, content: JSON.stringify(good) }).verdict).toBe('undecidable');
  });

  test('a named link out of the project', () => {
    const p = blog({ '../outside.json': good, 'posts/b/x': '' });
    p.link(p.path('../outside.json'), 'posts/b/manifest.json');
    expect(p.check('--allow-empty', 'posts/b/manifest.json').code).toBe(2);
  });

  test('a link to a folder that a folder rule covers', () => {
    const p = ruled(
      { folders: 'posts/*', assert: { file: ['index.md', 'exists'] } },
      { 'posts/a/index.md': '', 'draft/x': '' },
    );
    p.link('../draft', 'posts/b');
    expect(p.check().code).toBe(1);
  });

  test.each([
    [
      'a linked file',
      (p) => [p.link('../shared/a', 'posts/b'), p.link('../shared/b', 'posts/c')],
      'shared/b/manifest.json',
    ],
    ['a fact behind a link', (p) => p.link('shared/b/manifest.json', 'link.json'), 'shared/b/manifest.json'],
  ])('a change to %s, with --changed', (_, link, name) => {
    const fact = 'id: F\nfiles: a.json\nassert: { "!=": [{ load: [link.json, images.0.background] }, solid] }';
    const p = blog({ 'shared/a/manifest.json': good, [name]: good, 'a.json': {}, '.hardgate/rules/f.yaml': fact });
    link(p);
    p.commit();
    p.write(name, bad);
    expect(p.check('--changed', 'HEAD').code).toBe(1);
  });

  test('old files, once the package that holds a pack may have changed', () => {
    const files = { [CONFIG]: 'packs: [team]', 'node_modules/team/a.yaml': G07B, '.gitignore': 'node_modules' };
    const p = project({ ...files, [MANIFEST]: bad });
    p.commit();
    p.write('package-lock.json', {});
    expect(p.check('--changed', 'HEAD').code).toBe(1);
  });

  test('a staged file by rules that are loosened only on disk', () => {
    const p = blog({ 'a.txt': '' });
    p.commit();
    p.write(MANIFEST, bad);
    p.git('add', '-A');
    p.write(RULE, WIDENED);
    p.write('a.txt', 'changed');
    expect(p.check('--staged').code).toBe(1);
  });
});
