// The part of drive.js that runs inside the network namespace: a run as JSON on stdin, its result on stdout.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { CLIS } from './clis/clis.js';
import { createMock } from './mock.js';

if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) throw new Error('not in a loopback-only namespace');

const run = await json(process.stdin);
const cli = CLIS[run.host];
const { server, seen } = createMock(cli, run.steps);
await once(server.listen(0, '127.0.0.1'), 'listening');

const { args, env, files = {} } = cli.launch({ ...run, url: `http://127.0.0.1:${server.address().port}` });
for (const [name, content] of Object.entries(files)) {
  fs.mkdirSync(dirname(join(run.env.HOME, name)), { recursive: true });
  fs.writeFileSync(join(run.env.HOME, name), content);
}

const started = performance.now();
const child = spawn(run.program, args, {
  cwd: run.cwd,
  env: { ...env, ...run.env },
  stdio: ['ignore', 'pipe', 'pipe'],
  detached: true,
});
// The whole process group, since three of the CLIs start a second process.
const timer = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), run.timeoutMs);
const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
clearTimeout(timer);
server.close();
server.closeAllConnections();
console.log(JSON.stringify({ code, totalMs: performance.now() - started, ...seen, stdout, stderr }));
