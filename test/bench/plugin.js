// What the plugin costs. After a build: node test/bench/plugin.js [--no-cli]
// Settings that are compared take turns, and each figure is a median, so that a busy machine slows all alike.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { drive } from '../hosts/drive.js';
import { HOOKS, PLUGIN, startResident, substituted } from '../support/resident.js';

const CLI_ROUNDS = Number(process.env.ROUNDS ?? 31);
const CLI_CALLS = 60;
const CALLS = 10_000;
const SAMPLES = 1000;
const JOURNAL_ENTRIES = 10_000;

const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'hardgate-bench-')));
const env = { HOME: base, HARDGATE_HOME: join(base, 'state') };
const rows = [];

const range = (length) => Array.from({ length }, (_, at) => at);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const ms = (number) => `${number.toFixed(2)} ms`;

/** One rule a file: half about files and half about commands. The `stuck` pack makes each command read the journal. */
function projectWith(count) {
  const root = join(base, `rules-${count}`);
  const ruleAt = (at) =>
    at % 2 === 0
      ? `files: posts-${at}/*.json\nassert: { "==": [{ var: generator }, photo-gen] }`
      : `command: tool-${at} deploy\nassert: { not: { in: [--force, { var: flags }] } }`;
  const files = {
    '.hardgate/config.yaml': 'packs: [stuck]',
    ...Object.fromEntries(range(count).map((at) => [`.hardgate/rules/${at}.yaml`, `id: r${at}\n${ruleAt(at)}`])),
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), `${text}\n`);
  }
  return root;
}

const post = (root, at, padding) => ({
  file_path: join(root, `posts-0/${at}.json`),
  content: JSON.stringify({ generator: 'photo-gen', padding }),
});

/** The plugin with the hook of one event only. `idle` gives it a server that does nothing: the host's own share. */
function pluginFor(event, idle) {
  const plugin = fs.mkdtempSync(join(base, 'plugin-'));
  fs.cpSync(PLUGIN, plugin, { recursive: true });
  fs.writeFileSync(join(plugin, 'hooks/hooks.json'), JSON.stringify({ hooks: { [event]: HOOKS[event] } }));
  const start = join(PLUGIN, idle ? 'stand-in.cjs' : 'start.cjs');
  fs.writeFileSync(join(plugin, 'start.cjs'), `require(${JSON.stringify(start)})${idle ? '()' : ''};`);
  return ['--plugin-dir', plugin];
}

const BASH = { command: 'npm run build && tool-1 deploy site' };

const INPUTS = { Write: post, Bash: (_, at) => ({ command: `cd . && echo step ${at}` }) };

/** The time from the model's call to its result, with hooks, against the same with no hook. */
async function inRealCli(tool, projects) {
  const empty = fs.mkdtempSync(join(base, 'empty-'));
  const settings = [
    { root: empty, args: [] },
    ...['PreToolUse', 'PostToolUse'].flatMap((event) => [
      { name: `${event}, a server that does nothing`, root: empty, args: pluginFor(event, true) },
      ...projects.map(({ count, root }) => ({ name: `${event}, ${count} rules`, root, args: pluginFor(event) })),
    ]),
  ];
  const times = settings.map(() => []);
  for (const _ of range(CLI_ROUNDS)) {
    for (const [at, { root, args }] of settings.entries()) {
      const steps = range(CLI_CALLS).map((call) => ({ name: tool, input: INPUTS[tool](root, call) }));
      const { calls } = await drive('claude', { cwd: root, steps, args, env: { HARDGATE_HOME: env.HARDGATE_HOME } });
      if (calls.length !== CLI_CALLS || calls.some((call) => call.isError)) throw new Error('a call did not run');
      times[at].push(median(calls.map((call) => call.ms)));
      fs.rmSync(join(root, 'posts-0'), { recursive: true, force: true });
    }
  }
  const [bare, ...hooked] = times;
  rows.push([`Claude Code, ${tool} with no hook`, ms(median(bare))]);
  for (const [at, { name }] of settings.slice(1).entries()) {
    const added = median(hooked[at].map((time, round) => time - bare[round]));
    rows.push([`  added by ${name}`, ms(added)]);
  }
}

/** The median time of each piece of work. */
function race(samples, works) {
  const times = Object.keys(works).map(() => []);
  for (const _ of range(samples)) {
    for (const [at, work] of Object.values(works).entries()) {
      const started = performance.now();
      work();
      times[at].push(performance.now() - started);
    }
  }
  rows.push(...Object.keys(works).map((name, at) => [name, ms(median(times[at]))]));
}

async function overStdio(root, work) {
  const server = startResident({ cwd: root, env });
  let id = 0;
  function send(hook_event_name, tool_name, tool_input, session_id = 'bench') {
    const event = { hook_event_name, session_id, cwd: root, tool_name, tool_input, tool_use_id: ++id };
    const { text } = server.call('hook', substituted(event));
    if (text) throw new Error(`expected a silent pass: ${text}`);
  }
  try {
    work(send, server);
  } finally {
    await server.stop();
  }
}

const roundTrips = (root) =>
  overStdio(root, (send) => {
    race(SAMPLES, {
      'Round trip before a Write, 100 rules': () => send('PreToolUse', 'Write', post(root, 0)),
      '  before a Bash call': () => send('PreToolUse', 'Bash', BASH),
    });
    const large = (megabytes) => {
      const input = post(root, 0, 'x'.repeat(megabytes * 1e6));
      return [`  before a Write of ${megabytes} MB`, () => send('PreToolUse', 'Write', input)];
    };
    race(5, Object.fromEntries([1, 5, 20].map(large)));
  });

const memoryAndJournal = (root) =>
  overStdio(root, (send, { pid }) => {
    const megabytes = () => Math.round(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]).toString() / 1024);
    const sizes = range(5).map(() => {
      for (const at of range(CALLS / 5)) send(at % 2 ? 'PostToolUse' : 'PreToolUse', 'Bash', BASH, 'memory');
      return megabytes();
    });
    rows.push([`Memory at each fifth of ${CALLS} calls`, `${sizes.join(', ')} MB`]);

    const callAfter = (entries) => {
      const session = `journal-${entries}`;
      for (const _ of range(entries)) send('PostToolUse', 'Bash', BASH, session);
      return [`Before a Bash call, a journal of ${entries}`, () => send('PreToolUse', 'Bash', BASH, session)];
    };
    race(SAMPLES, Object.fromEntries([100, JOURNAL_ENTRIES].map(callAfter)));
  });

try {
  const projects = [10, 100].map((count) => ({ count, root: projectWith(count) }));
  for (const tool of process.argv.includes('--no-cli') ? [] : Object.keys(INPUTS)) await inRealCli(tool, projects);
  await roundTrips(projects[1].root);
  await memoryAndJournal(projects[1].root);
  for (const [name, figure] of rows) console.log(`${name.padEnd(54)}${figure}`);
} finally {
  fs.rmSync(base, { recursive: true, force: true });
}
