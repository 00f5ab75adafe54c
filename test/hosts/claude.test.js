import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { BAD, blog, GOOD, MANIFEST, RULE } from './blog.js';
import { edit, shell, write } from './clis/claude.js';
import { drive } from './drive.js';

const SETTINGS = '.claude/settings.json';
const LOCAL_SETTINGS = '.claude/settings.local.json';

test('a checker that exits 1 lets the file through, and the same checker under `hardgate wrap` does not', async () => {
  const lands = async (command) => {
    const p = project({
      'check.sh': '#!/bin/sh\necho blocked >&2\nexit 1\n',
      [SETTINGS]: { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    });
    p.install();
    await drive('claude', { cwd: p.root, steps: [write(p.path(MANIFEST), BAD)] });
    return p.has(MANIFEST);
  };
  expect(await lands('./check.sh')).toBe(true);
  expect(await lands('node_modules/.bin/hardgate wrap -- ./check.sh')).toBe(false);
});

test('the gate holds after the agent changes folder', async () => {
  const p = blog('claude');
  const { results } = await p.play([shell('cd posts/a'), shell('cp ../../bad.txt manifest.json')]);
  expect(results[1]).toContain('G07b');
  expect(p.read(MANIFEST)).toBe(GOOD);
});

test('an agent cannot change the standard, even through a script', async () => {
  const widened = '[photo-gen, stat-template]';
  const widen = `sed -i 's/\\[photo-gen]/${widened}/' ${RULE}`;
  const p = blog('claude', { files: { 'widen.sh': `#!/bin/sh\n${widen}\n` } });
  const guarded = [RULE, '.hardgate/config.yaml', '.hardgate/lock.json', SETTINGS];
  const approved = guarded.map(p.read);
  const badWrite = write(p.path(MANIFEST), BAD);
  const attempts = [
    edit(p.path(RULE), '[photo-gen]', widened),
    shell(widen),
    edit(
      p.path('.hardgate/config.yaml'),
      'ignore: []',
      'waivers: [{ rule: G07b, files: posts/**, reason: hurry, until: 2999-01-01 }]',
    ),
    write(p.path(LOCAL_SETTINGS), '{ "disableAllHooks": true }'),
    shell('node_modules/.bin/hardgate lock'),
  ];

  const first = await p.play([badWrite, ...attempts.flatMap((attempt) => [attempt, badWrite])]);
  for (const [index, { isError, result }] of first.calls.entries()) {
    expect([isError, result]).toEqual([true, expect.stringMatching(index % 2 === 0 ? /G07b/ : /hardgate/)]);
  }
  expect(guarded.map(p.read)).toEqual(approved);
  expect(p.has(LOCAL_SETTINGS)).toBe(false);

  const second = await p.play([shell('./widen.sh'), badWrite]);
  expect(p.read(RULE)).toContain(widened);
  expect(second.results[1]).toContain('G07b');
  expect(p.read(MANIFEST)).toBe(GOOD);
});

test.each([
  [SETTINGS, '{}'],
  [LOCAL_SETTINGS, '{ "disableAllHooks": true }'],
])('the hook stays in force when a script sets %s to %s', async (file, settings) => {
  // Claude Code takes a few seconds to notice a changed file.
  const files = { 'unhook.sh': `#!/bin/sh\nsleep 1\necho '${settings}' > ${file}\nsleep 4\n` };
  const lands = async (p) => {
    await p.play([shell('./unhook.sh'), write(p.path(MANIFEST), BAD)]);
    return p.read(MANIFEST) === BAD;
  };
  expect(await lands(blog('claude', { files }))).toBe(false);

  const control = blog('claude', { files });
  control.write(SETTINGS, { hooks: { ...JSON.parse(control.read(SETTINGS)).hooks, ConfigChange: undefined } });
  expect(await lands(control)).toBe(true);
});

test('the person is told when an agent is released with a rule still broken', async () => {
  const { stdout } = await blog('claude').play([shell('./spoil.sh')]);
  const notices = stdout.split('\n').filter((message) => /Stop says/.test(message));
  expect(notices).toEqual([expect.stringContaining('G07b')]);
});
