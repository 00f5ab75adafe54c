import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TIMEOUT_SECONDS, WIRINGS } from '../../../adapters/wiring/wirings.ts';
import { BIN, CHECKOUT, decision, project } from '../../support/project.js';
import { HOOKS, PLUGIN, pluginHookFor, startResident } from '../../support/resident.js';
import { BAD, GOOD, guarded, MANIFEST, ran, START, stop, write } from '../mcp/guarded.js';

const read = (path) => fs.readFileSync(path, 'utf8');

test('the plugin hooks the events that init does, and fails closed wherever init does', () => {
  const { events, guards } = WIRINGS.claude;
  expect(Object.keys(HOOKS).sort()).toEqual(events.toSorted());
  for (const event of events) expect(pluginHookFor(event).timeout).toBe(TIMEOUT_SECONDS);
  for (const event of guards) expect(pluginHookFor(event).onFailure).toBe('block');
  expect(pluginHookFor('Stop').onFailure).toBeUndefined();
});

test("the plugin has the package's version", () => {
  const versionIn = (path) => JSON.parse(read(path)).version;
  expect(versionIn(`${PLUGIN}/.claude-plugin/plugin.json`)).toBe(versionIn(`${CHECKOUT}/package.json`));
});

/** The plugin as Claude Code copies it to its cache, with a PATH that holds only `node` and `more`. */
function copied(p, ...more) {
  const plugin = p.path('../cache/hardgate/0.1.0');
  fs.cpSync(PLUGIN, plugin, { recursive: true });
  fs.mkdirSync(p.path('../bin'));
  p.link(process.execPath, '../bin/node');
  const env = { ...p.env, PATH: [p.path('../bin'), ...more].join(':') };
  const resident = startResident({ cwd: p.root, env, plugin });
  onTestFinished(resident.stop);
  const input = JSON.stringify(p.payload(...START));
  return {
    start: () => p.spawn(process.execPath, [`${plugin}/start.cjs`, 'mcp', '--session-start'], { env, input }),
    write: (content) => resident.hook(p.payload(...write(MANIFEST, content))),
  };
}

test('a copy of the plugin runs the hardgate on PATH', () => {
  const p = guarded();
  p.install();
  const plugin = copied(p, p.path('node_modules/.bin'));
  expect(plugin.start().stdout).toContain('is on: 7 rules');
  expect([GOOD, BAD].map(plugin.write).map(decision)).toEqual(['pass', 'refuse']);
});

test("with none on PATH it refuses and says why, and does not run the project's own", () => {
  const p = guarded();
  p.install();
  const plugin = copied(p);
  expect(JSON.parse(plugin.start().stdout).systemMessage).toContain('npm install -g');
  expect(JSON.parse(plugin.write(GOOD).stdout).hookSpecificOutput).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('npm install -g'),
  });
});

test('with none on PATH it is still silent outside a hardgate project', () => {
  const plugin = copied(project());
  for (const reply of [plugin.start(), plugin.write(BAD)]) expect(reply).toMatchObject({ code: 0, output: '' });
});

test('`npm run dev` starts Claude Code where it was typed, with the working copy and a state folder of its own', () => {
  const p = project({ 'bin/stub.sh': '#!/bin/sh\nprintf "%s\\n" "$PWD" "$HARDGATE_HOME" "$HARDGATE_LOG" "$@"\n' });
  p.link('stub.sh', 'bin/claude');
  // --ignore-scripts leaves out the build, which would pull dist/ from under the other tests.
  const args = ['--prefix', CHECKOUT, 'run', '-s', '--ignore-scripts', 'dev', '--', '--resume'];
  const env = { PATH: `${p.path('bin')}:${dirname(process.execPath)}:/usr/bin:/bin` };
  const lines = p.spawn('npm', args, { env }).stdout.trimEnd().split('\n');
  expect(lines).toEqual([p.root, `${CHECKOUT}/.cache/dev`, 'debug', '--plugin-dir', PLUGIN, '--resume']);
});

test('on an older Node, the command and the plugin refuse and say why, and other projects are left alone', () => {
  const least = Number(/\d+/.exec(JSON.parse(read(`${CHECKOUT}/package.json`)).engines.node));
  const [p, other] = [guarded(), project()];
  p.write(
    '../old.cjs',
    `Object.defineProperty(process.versions, 'node', { value: '${least - 1}.9.0' });
    for (const { prototype } of [Map, WeakMap]) prototype.getOrInsert = prototype.getOrInsertComputed = undefined;`,
  );
  const nodeOptions = ['--require', p.path('../old.cjs')];
  const answerIn = (place) => {
    const resident = startResident({ cwd: place.root, env: place.env, nodeOptions });
    onTestFinished(resident.stop);
    return resident.hook(place.payload(...write(MANIFEST, GOOD))).stdout;
  };
  expect(answerIn(p)).toMatch(new RegExp(`"deny".*Node ${least} or later`));
  expect(answerIn(other)).toBe('');
  expect(p.spawn(process.execPath, [...nodeOptions, BIN, 'run', '--', 'touch', 'published'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`needs Node ${least} or later`),
  });
  expect(p.has('published')).toBe(false);

  const replyTo = (event) =>
    p.spawn(process.execPath, [...nodeOptions, BIN, 'hook'], { input: JSON.stringify(p.payload(...event)) });
  const replies = [START, write(MANIFEST, GOOD), stop(false), stop(true), ran('ls')].map(replyTo);
  expect(replies.map(({ code }) => code)).toEqual([0, 2, 2, 0, 0]);
  for (const { output } of replies.slice(0, -1)) expect(output).toContain(`needs Node ${least} or later`);
});
