// Plays Claude Code's part towards the plugin: its hooks as hooks.json declares them, and its server over stdio.
// Calls are synchronous, as those to the command hook are.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PLUGIN = fileURLToPath(new URL('../../adapters/plugin', import.meta.url));
export const HOOKS = JSON.parse(fs.readFileSync(join(PLUGIN, 'hooks/hooks.json'), 'utf8')).hooks;

const { mcpServers } = JSON.parse(fs.readFileSync(join(PLUGIN, '.claude-plugin/plugin.json'), 'utf8'));

export const pluginHookFor = (event) => (Object.hasOwn(HOOKS, event) ? HOOKS[event][0].hooks[0] : undefined);

/** The arguments that the host makes of an event. */
export function substituted(payload) {
  const textOf = (template) => {
    const steps = template.slice('${'.length, -'}'.length).split('.');
    const value = steps.reduce((parent, step) => parent?.[step], payload) ?? '';
    return typeof value === 'object' ? JSON.stringify(value) : String(value);
  };
  const { input } = pluginHookFor(payload.hook_event_name);
  return Object.fromEntries(Object.entries(input).map(([key, template]) => [key, textOf(template)]));
}

/** A pipe whose ends block, unlike those that Node makes for a child. */
function pipe() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'hardgate-pipe-'));
  const path = join(folder, 'pipe');
  execFileSync('mkfifo', [path]);
  // Opening one end waits for the other, unless both are open already.
  const both = fs.openSync(path, 'r+');
  const ends = { read: fs.openSync(path, 'r'), write: fs.openSync(path, 'w') };
  fs.closeSync(both);
  fs.rmSync(folder, { recursive: true });
  return ends;
}

export function startResident({ cwd, env, plugin = PLUGIN, nodeOptions = [] }) {
  const [input, output] = [pipe(), pipe()];
  const args = mcpServers.hardgate.args.map((arg) => arg.replace('${CLAUDE_PLUGIN_ROOT}', plugin));
  const child = spawn(process.execPath, [...nodeOptions, ...args], {
    cwd,
    env: { CLAUDE_PROJECT_DIR: cwd, ...env },
    stdio: [input.read, output.write, 'inherit'],
  });
  const ended = once(child, 'exit');
  fs.closeSync(input.read);
  fs.closeSync(output.write);

  const buffer = Buffer.alloc(1 << 20);
  let id = 0;
  const send = (message) => fs.writeFileSync(input.write, `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  function request(method, params) {
    send({ id: ++id, method, params });
    let length = 0;
    do {
      const got = fs.readSync(output.read, buffer, length, buffer.length - length);
      if (got === 0) throw new Error('the server has ended');
      length += got;
    } while (buffer[length - 1] !== 10);
    const { result, error } = JSON.parse(buffer.toString('utf8', 0, length));
    if (error) throw new Error(error.message);
    return result;
  }
  function call(name, input) {
    const { content, isError = false } = request('tools/call', { name, arguments: input });
    return { text: content[0].text, isError };
  }

  const clientInfo = { name: 'test', version: '1' };
  request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  return {
    pid: child.pid,
    ended,
    request,
    call,
    /** The reply in a command hook's terms. */
    hook(payload) {
      const { text: stdout, isError } = call('hook', substituted(payload));
      if (isError) throw new Error(stdout);
      // An event is recorded after its reply, and before the next message is read.
      request('ping');
      const { decision, reason } = JSON.parse(stdout || '{}');
      const [code, stderr] = decision === 'block' ? [2, `${reason.trimEnd()}\n`] : [0, ''];
      return { code, stdout, stderr, output: stdout + stderr };
    },
    async stop() {
      fs.closeSync(input.write);
      await ended;
      fs.closeSync(output.read);
    },
  };
}
