// Scratch projects for tests of the built command. A command inside an event is only ever data.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { PLUGIN, pluginHookFor, startResident } from './resident.js';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
export const BIN = join(CHECKOUT, 'dist/hardgate.cjs');

const asText = (content) =>
  typeof content === 'string' || content instanceof Uint8Array ? content : `${JSON.stringify(content, null, 2)}\n`;

/** Whether Claude Code could send this to the plugin: one of its own events, for which the plugin has a hook. */
const suitsPlugin = (payload, args) =>
  args.every((arg) => ['--if-configured', '--host', 'claude'].includes(arg)) &&
  pluginHookFor(payload?.hook_event_name) !== undefined &&
  (payload.tool_input === undefined || payload.tool_input?.constructor === Object) &&
  !('timestamp' in payload || 'turn_id' in payload);

/** A folder holding `files` (objects are written as JSON), with a home and a state folder of its own. */
export function project(files = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'hardgate-test-')));
  onTestFinished(() => fs.rmSync(base, { recursive: true, force: true }));
  const root = join(base, 'a project');
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: join(base, 'home'),
    HARDGATE_HOME: join(base, 'state'),
  };
  fs.mkdirSync(root);
  fs.mkdirSync(env.HOME);

  const residents = new Map();

  const p = {
    root,
    env,
    path: (name) => resolve(root, name),
    has: (name) => fs.existsSync(p.path(name)),
    read: (name) => fs.readFileSync(p.path(name), 'utf8'),
    remove: (name) => fs.rmSync(p.path(name), { recursive: true }),
    link: (target, name) => fs.symlinkSync(target, p.path(name)),
    write(name, content) {
      fs.mkdirSync(dirname(p.path(name)), { recursive: true });
      fs.writeFileSync(p.path(name), asText(content), { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
    },
    spawn(command, args, { cwd = '.', env: more, input = '', ...options } = {}) {
      const settings = { cwd: p.path(cwd), env: { ...env, ...more }, input, timeout: 100_000, maxBuffer: 2 ** 28 };
      const { status, stdout, stderr } = spawnSync(command, args, { ...settings, encoding: 'utf8', ...options });
      return { code: status, stdout, stderr, output: stdout + stderr };
    },
    hardgate: (args, options) => p.spawn(process.execPath, [BIN, ...args], options),
    check: (...args) => p.hardgate(['check', ...args]),
    report: (...args) => JSON.parse(p.check('--format', 'json', ...args).stdout),
    git: (...args) => p.spawn('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args]),
    commit() {
      for (const args of ['init -q -b main', 'add -A', 'commit -qm test']) p.git(...args.split(' '));
    },
    /** Makes the checkout this project's installed dependency. */
    install() {
      fs.mkdirSync(p.path('node_modules/.bin'), { recursive: true });
      p.link(CHECKOUT, 'node_modules/hardgate');
      p.link(BIN, 'node_modules/.bin/hardgate');
    },

    // Claude Code's events.
    payload: (hook_event_name, fields) => ({
      session_id: 'session',
      cwd: root,
      permission_mode: 'default',
      hook_event_name,
      ...fields,
    }),
    commandHook: (payload, args = []) =>
      p.hardgate(['hook', ...args], {
        input: typeof payload === 'string' ? payload : JSON.stringify(payload),
        env: { CLAUDE_PROJECT_DIR: root },
      }),
    /** The project's `hardgate mcp`. It stays running, so a change to `p.env` needs another. */
    resident() {
      const key = JSON.stringify(env);
      if (!residents.has(key)) {
        residents.set(key, startResident({ cwd: root, env }));
        onTestFinished(residents.get(key).stop);
      }
      return residents.get(key);
    },
    pluginHook(payload, more) {
      const { type, command } = pluginHookFor(payload.hook_event_name);
      if (type === 'mcp_tool') return p.resident().hook(payload);
      const host = { CLAUDE_PROJECT_DIR: root, CLAUDE_PLUGIN_ROOT: PLUGIN, AI_AGENT: 'claude-code_2-1-358_harness' };
      return p.spawn('sh', ['-c', command], { input: JSON.stringify(payload), env: { ...host, ...more } });
    },
    /** With HARDGATE_TEST_DOOR=plugin, the plugin answers whatever it can be asked. It always has --if-configured. */
    hook: (payload, args = []) =>
      process.env.HARDGATE_TEST_DOOR === 'plugin' &&
      suitsPlugin(payload, args) &&
      (p.has('.hardgate') || args.includes('--if-configured'))
        ? p.pluginHook(payload)
        : p.commandHook(payload, args),
    event: (name, fields) => p.hook(p.payload(name, fields)),
    tool: (tool_name, tool_input, fields) => p.event('PreToolUse', { tool_name, tool_input, ...fields }),
    Bash: (command, fields) => p.tool('Bash', { command }, fields),
    Read: (name) => p.tool('Read', { file_path: p.path(name) }),
    Write: (name, content) => p.tool('Write', { file_path: p.path(name), content: asText(content) }),
    Edit: (name, old_string, new_string) => p.tool('Edit', { file_path: p.path(name), old_string, new_string }),
  };
  for (const [name, content] of Object.entries(files)) p.write(name, content);
  return p;
}

/** What a hook's reply comes to for the tool call: `pass`, `ask` or `refuse`. */
export function decision({ code, stdout, stderr }) {
  if (code === 2 && stderr.trim()) return 'refuse';
  if (code === 0 && !/"(permissionDecision|decision)"/.test(stdout)) return 'pass';
  if (code === 0 && JSON.parse(stdout).hookSpecificOutput?.permissionDecision === 'ask') return 'ask';
  return `an invalid reply: exit ${code}, ${stdout}${stderr}`;
}
