import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { install } from './install.js';

const PATH = `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`;
const PLAY = fileURLToPath(new URL('play.js', import.meta.url));

/**
 * Plays scripted steps through a host's real CLI, with a cleared environment, a scratch home and a dummy key, in a
 * network namespace that has only loopback. Needs Linux, `unshare`, `ip`, and root or unprivileged user namespaces.
 *
 * A step is a call `{ name, input }`, a list of calls made at once, or `{ text }`, which ends the turn: later steps
 * play only if a hook sends the agent back. `args` and `env` are added to the CLI's; `env.HOME` keeps a home between runs.
 *
 * Resolves to `{ code, stdout, stderr, totalMs, tools, turnEnds, calls, context }`. Each call has the `result` that the
 * model saw and the `ms` until it did; `context` is all other text that it was sent, as `{ afterCalls, text }`.
 */
export async function drive(host, { cwd, steps, args = [], env, version, prompt = 'Go.', timeoutMs = 100_000 }) {
  const cli = install(host, version);
  const scratch = fs.mkdtempSync(join(tmpdir(), 'hardgate-host-'));
  const variables = { PATH, HOME: join(scratch, 'home'), TMPDIR: scratch, ...env };
  fs.mkdirSync(variables.HOME, { recursive: true });
  try {
    const namespace = [process.getuid() === 0 ? '-n' : '-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
    const playing = promisify(execFile)('unshare', [...namespace, process.execPath, PLAY], {
      env: { PATH },
      maxBuffer: 2 ** 28,
    });
    playing.child.stdin.end(JSON.stringify({ host, ...cli, cwd, steps, args, env: variables, prompt, timeoutMs }));
    return JSON.parse((await playing).stdout);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
