import * as fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { FAILS_CLOSED_FROM } from '../../adapters/mcp/session-start.ts';
import { BIN, CHECKOUT, project } from '../support/project.js';
import { PLUGIN } from '../support/resident.js';
import { BAD, blog, FIX, GOOD, MANIFEST } from './blog.js';
import { shell, write } from './clis/claude.js';
import { drive } from './drive.js';
import { install } from './install.js';

const LAST_THAT_FAILS_OPEN = '2.1.327';
const END_TURN = { text: 'Done.' };
const LOAD = ['--plugin-dir', PLUGIN];

beforeAll(() => {
  for (const version of [LAST_THAT_FAILS_OPEN, FAILS_CLOSED_FROM]) install('claude', version);
});

/** The blog with the plugin in place of the command hook. */
function plugged(files) {
  const p = blog('claude', { files });
  p.write('.claude/settings.json', {});
  return { ...p, play: (steps, options) => p.play(steps, { args: LOAD, ...options }) };
}

/** `claude plugin ...` in the project's scratch home, with no network. */
const manage = (p, args, env) =>
  p.spawn('unshare', [process.getuid() === 0 ? '-n' : '-rn', install('claude').program, 'plugin', ...args], {
    env: { ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', ...env },
  });

const logOf = (p) => p.hardgate(['log', '--format', 'json']).stdout.trimEnd().split('\n').map(JSON.parse);

test.each([PLUGIN, CHECKOUT])('%s is valid', (folder) => {
  expect(manage(project(), ['validate', '--strict', folder])).toMatchObject({ code: 0 });
});

test('good work lands, bad work does not, and the model has the tools and skills', async () => {
  const p = plugged();
  const large = (text) => text.replace('hero.png', 'x'.repeat(5e6));
  const tool = (name, input) => ({ name: `mcp__plugin_hardgate_hardgate__${name}`, input });
  const { results, told } = await p.play([
    write(p.path('posts/b/manifest.json'), GOOD),
    write(p.path('posts/c/manifest.json'), BAD),
    write(p.path('.hardgate/rules/new.yaml'), ''),
    tool('check', {}),
    tool('explain', { rule: 'G07b' }),
    write(p.path('posts/d/manifest.json'), large(GOOD)),
  ]);
  expect(['b', 'c', 'd'].map((post) => p.has(`posts/${post}/manifest.json`))).toEqual([true, false, true]);
  expect(p.has('.hardgate/rules/new.yaml')).toBe(false);
  expect(results.slice(1, 5)).toEqual(
    [FIX, 'approval', 'pass', 'id: G07b'].map((text) => expect.stringContaining(text)),
  );
  expect(new Set(told.match(/(?<=mcp__plugin_hardgate_hardgate__)\w+/g))).toEqual(new Set(['check', 'explain']));
  for (const text of ['is on: 2 rules', 'hardgate:write-rule', 'hardgate:understand-refusal'])
    expect(told).toContain(text);
});

test('it is silent in a project without .hardgate', async () => {
  const p = project();
  const run = await drive('claude', { cwd: p.root, args: LOAD, steps: [write(p.path(MANIFEST), BAD)] });
  expect(p.read(MANIFEST)).toBe(BAD);
  expect(JSON.stringify([run.tools, run.calls, run.context])).not.toMatch(/mcp__plugin_hardgate|hardgate \d/);
  expect(run.stdout).not.toMatch(/hook error|Stop says|hardgate \d/);
});

test('Stop sends the agent back to repair what a script spoilt', async () => {
  const p = plugged({ 'good.txt': GOOD });
  const run = await p.play([shell('./spoil.sh'), END_TURN, shell(`cp good.txt ${MANIFEST}`)]);
  expect([run.turnEnds, p.read(MANIFEST)]).toEqual([2, GOOD]);
  expect(run.told).toContain('refused to end the turn');
});

test('an agent that never repairs is released, and the person is told', async () => {
  const { turnEnds, stdout } = await plugged().play([shell('./spoil.sh')]);
  expect(turnEnds).toBe(4);
  expect(stdout).toMatch(/Stop says.*G07b/);
});

test('the plugin stays in force when a script switches hooks off', async () => {
  const off = `#!/bin/sh\nsleep 1\necho '{ "disableAllHooks": true }' > .claude/settings.json\nsleep 4\n`;
  const p = plugged({ 'off.sh': off });
  await p.play([shell('./off.sh'), write(p.path('posts/b/manifest.json'), BAD)]);
  expect(p.has('posts/b/manifest.json')).toBe(false);
});

test('with the command hook as well, each event counts once', async () => {
  const p = blog('claude');
  const steps = [write(p.path('posts/b/manifest.json'), BAD), shell('./spoil.sh')];
  expect((await p.play(steps, { args: LOAD })).turnEnds).toBe(4);
  const refused = logOf(p).filter(({ answer }) => answer === 'refuse');
  expect(refused.map(({ event }) => event)).toEqual(['call', 'stop', 'stop', 'stop']);
});

/** Preloaded into the server: notes its process id, and ends it at once if the file `down` is there. */
const NOTE_SERVER = `if (process.argv.at(-1) === 'mcp') {
  const fs = require('node:fs');
  if (fs.existsSync('down')) process.exit(1);
  fs.writeFileSync('server.pid', String(process.pid));
}`;

async function killServer({ staysDown, version }) {
  const kill = `#!/bin/sh\n${staysDown ? ': > down\n' : ''}kill -9 "$(cat server.pid)"\n`;
  const p = plugged({ 'note.cjs': NOTE_SERVER, 'kill.sh': kill });
  const steps = [
    shell('./kill.sh'),
    write(p.path('posts/b/manifest.json'), BAD),
    write(p.path('posts/c/manifest.json'), GOOD),
  ];
  const run = await p.play(steps, { version, env: { NODE_OPTIONS: `--require "${p.path('note.cjs')}"` } });
  expect(run.calls[0].isError).toBe(false);
  const [bad, good] = ['b', 'c'].map((post) => p.has(`posts/${post}/manifest.json`));
  return { bad, good, warned: run.stdout.includes('FAILS OPEN') };
}

test.each([
  [{ staysDown: false }, { bad: false, good: true, warned: false }],
  [{ staysDown: true }, { bad: false, good: false, warned: false }],
  [
    { staysDown: true, version: FAILS_CLOSED_FROM },
    { bad: false, good: false, warned: false },
  ],
  [
    { staysDown: true, version: LAST_THAT_FAILS_OPEN },
    { bad: true, good: true, warned: true },
  ],
])('with the server killed mid-run, %j gives %j', async (setup, landed) => {
  expect(await killServer(setup)).toEqual(landed);
});

async function expectInstalledPluginToHold(p, env) {
  expect(manage(p, ['install', 'hardgate@hardgate'], env)).toMatchObject({ code: 0 });
  const steps = [write(p.path('posts/b/manifest.json'), BAD), write(p.path('posts/c/manifest.json'), GOOD)];
  const { results } = await p.play(steps, { args: [], env: { HOME: p.env.HOME, ...env } });
  expect([results[0], p.has('posts/c/manifest.json')]).toEqual([expect.stringContaining(FIX), true]);
}

test('a built checkout serves as a marketplace', async () => {
  const p = plugged();
  expect(manage(p, ['marketplace', 'add', CHECKOUT])).toMatchObject({ code: 0 });
  await expectInstalledPluginToHold(p);
});

test('a git repository with no built file serves as a marketplace, with hardgate on PATH', async () => {
  const repository = project();
  for (const folder of ['.claude-plugin', 'adapters/plugin'])
    fs.cpSync(`${CHECKOUT}/${folder}`, repository.path(folder), { recursive: true });
  repository.commit();
  const url = 'https://git.example/hardgate.git';
  const p = plugged({ '../home/.gitconfig': `[url "${repository.root}"]\ninsteadOf = ${url}\n` });
  p.link(BIN, '../home/hardgate');
  expect(manage(p, ['marketplace', 'add', url])).toMatchObject({ code: 0 });
  await expectInstalledPluginToHold(p, { PATH: `${p.env.HOME}:${p.env.PATH}` });
});
