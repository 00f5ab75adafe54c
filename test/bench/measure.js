// What the benchmarks share: scratch projects, and timing whole processes side by side.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(CHECKOUT, 'dist/hardgate.cjs');
/** Where peers are installed on demand. */
export const PEERS = join(CHECKOUT, '.cache/bench');

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'hardgate-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A project holding `files`. Its environment is bare: NODE_EXTRA_CA_CERTS alone would double a Node start. */
export function scratchProject(files) {
  const base = fs.mkdtempSync(join(scratch, 'p'));
  const root = join(base, 'project');
  const PATH = `${base}:${process.env.PATH}`;
  const env = { PATH, HOME: base, HARDGATE_HOME: join(base, 'state'), CLAUDE_PROJECT_DIR: root };
  fs.symlinkSync(BIN, join(base, 'hardgate'));
  const write = (name, content) => {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  };
  for (const [name, content] of Object.entries({ '../empty.cjs': '', ...files })) write(name, content);

  /** A job runs one process, and fails the benchmark if its exit code is not the expected one. */
  const job = (argv, { code = 0, input = '', before, ...more } = {}) => ({
    argv,
    code,
    before,
    options: { cwd: root, env, input, maxBuffer: 2 ** 30, ...more },
  });
  const hardgate = (args, options) => job([process.execPath, BIN, ...args], options);
  const payload = (hook_event_name, fields) =>
    JSON.stringify({ session_id: 'bench', cwd: root, permission_mode: 'default', hook_event_name, ...fields });
  const event = (name, fields, options) => hardgate(['hook'], { input: payload(name, fields), ...options });
  return {
    root,
    env,
    write,
    job,
    hardgate,
    payload,
    event,
    emptyNode: job([process.execPath, '../empty.cjs']),
    tool: (tool_name, tool_input, options) => event('PreToolUse', { tool_name, tool_input }, options),
  };
}

export function runJob({ argv: [program, ...args], code, before, options }) {
  before?.();
  const started = performance.now();
  const run = spawnSync(program, args, options);
  const ms = performance.now() - started;
  if (run.status !== code)
    throw new Error(
      `${args.join(' ')} exited with ${run.status}, not ${code}:\n${`${run.stderr}${run.stdout}`.slice(0, 2000)}`,
    );
  return { ms, stdout: run.stdout };
}

/** A process runs more slowly after a heavy one, so none may keep its place. */
const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** The median milliseconds of each job. They take turns, after one round to warm up, so that noise hits all alike. */
export function medians(jobs, rounds) {
  for (const job of Object.values(jobs)) runJob(job);
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const name of shuffled(Object.keys(jobs))) times[name].push(runJob(jobs[name]).ms);
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[rounds >> 1]]));
}

/** The job's peak memory in megabytes, by polling its high-water mark. Linux only. */
export function peakMegabytes({ argv, options }) {
  const script = '"$@" >/dev/null 2>&1 & while line=$(grep -s VmHWM /proc/$!/status); do peak=$line; done; echo $peak';
  return Math.round(Number(/\d+/.exec(spawnSync('sh', ['-c', script, 'sh', ...argv], options).stdout)) / 1024);
}

export function printTable(title, rows) {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => String(row[at] ?? '').length)));
  const lines = rows.map((row) =>
    row.map((cell, at) => String(cell)[at === 0 ? 'padEnd' : 'padStart'](widths[at])).join('  '),
  );
  console.log(`\n${title}\n${lines.join('\n')}`);
}

/** Times the jobs beside an empty Node process, and prints them. */
export function compare(title, project, jobs, rounds) {
  const times = medians({ 'empty Node process': project.emptyNode, ...jobs }, rounds);
  const rows = Object.entries(times).map(([name, ms]) => [
    name,
    ms.toFixed(1),
    `${(ms / times['empty Node process']).toFixed(2)}x`,
  ]);
  printTable(title, [['', 'ms', 'of empty'], ...rows]);
  return times;
}
