import * as fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, decision, project } from '../../support/project.js';
import { BAD, bash, GOOD, guarded, heroRule, MANIFEST, RULE, ran, START, stop, write } from './guarded.js';

const STRICTER = heroRule('other-gen');

const answer = (p, event) => decision(p.pluginHook(p.payload(...event)));

test("the SDK's client finds two read-only tools, and not the hook", async () => {
  const p = guarded();
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  const server = { command: process.execPath, args: [BIN, 'mcp'], cwd: p.root, env: p.env };
  await client.connect(new StdioClientTransport(server));
  const { tools } = await client.listTools();
  expect(tools).toMatchObject(['check', 'explain'].map((name) => ({ name, annotations: { readOnlyHint: true } })));
  expect((await client.callTool({ name: 'check' })).content[0].text).toContain('pass');
});

test('a change to the rules is seen on the very next call', () => {
  const p = guarded();
  for (const generator of ['photo-gen', 'other-gen', 'photo-gen', 'other-gen']) {
    p.write(RULE, heroRule(generator));
    expect(answer(p, write(MANIFEST, GOOD))).toBe(generator === 'photo-gen' ? 'pass' : 'refuse');
  }
  p.write('.hardgate/rules/new/ls.yaml', '{ id: ls, command: ls, assert: false }');
  expect(answer(p, bash('ls'))).toBe('refuse');
  p.remove('.hardgate/rules/new');
  expect(answer(p, bash('ls'))).toBe('pass');
});

/** A server that has answered calls under rules which have settled, and so no longer looks at each rule file. */
async function settled(p) {
  await setTimeout(50);
  for (let call = 0; call < 4; call++) expect(answer(p, write(MANIFEST, GOOD))).toBe('pass');
  return p;
}

test.each([
  ['a write in place', (at) => fs.writeFileSync(at(RULE), STRICTER)],
  ['a write through a hard link', (at) => fs.writeFileSync(at('hard.yaml'), STRICTER)],
  ['a file renamed over it', (at) => fs.renameSync(at('other/rules/new.yaml'), at(RULE))],
  [
    'another folder in its place',
    (at) => {
      fs.renameSync(at('.hardgate'), at('old'));
      fs.renameSync(at('other'), at('.hardgate'));
    },
  ],
])('a settled server sees %s at once', async (_, change) => {
  const p = guarded();
  const at = (path) => `${p.root}/${path}`;
  p.write('other/rules/new.yaml', STRICTER);
  fs.linkSync(at(RULE), at('hard.yaml'));
  await settled(p);
  change(at);
  expect(answer(p, write(MANIFEST, GOOD))).toBe('refuse');
});

test('a settled server sees a linked rule file led elsewhere', async () => {
  const p = guarded();
  p.write('v1/rule.yaml', heroRule('photo-gen'));
  p.write('v2/rule.yaml', STRICTER);
  p.remove(RULE);
  fs.symlinkSync('v1', `${p.root}/current`);
  fs.symlinkSync(`${p.root}/current/rule.yaml`, `${p.root}/${RULE}`);
  await settled(p);
  fs.unlinkSync(`${p.root}/current`);
  fs.symlinkSync('v2', `${p.root}/current`);
  expect(answer(p, write(MANIFEST, GOOD))).toBe('refuse');
});

test('without .hardgate it says, offers and records nothing, until there is one', () => {
  const p = project();
  for (const event of [START, write(MANIFEST, BAD), ran('ls'), stop(false)])
    expect(p.pluginHook(p.payload(...event), { AI_AGENT: '' })).toMatchObject({ code: 0, output: '' });
  expect(p.resident().request('tools/list').tools).toEqual([]);
  expect(p.has(`${p.env.HARDGATE_HOME}/sessions`)).toBe(false);
  p.write(RULE, heroRule('photo-gen'));
  expect(answer(p, write(MANIFEST, BAD))).toBe('refuse');
});

test("a write past the SDK's own limit of 10 MB is judged whole", () => {
  const p = guarded();
  const padded = (generator) => JSON.stringify({ padding: 'é'.repeat(6e6), generator });
  expect(answer(p, write(MANIFEST, padded('photo-gen')))).toBe('pass');
  expect(p.pluginHook(p.payload(...write(MANIFEST, padded('other')))).stderr).toContain('(block)');
});

test.each([
  ['as the server starts', 0],
  ['once its watchdog is running', 1000],
])('%s, a runaway rule refuses its own call and no other', async (_, wait) => {
  const p = guarded();
  p.resident();
  await setTimeout(wait);
  expect(p.pluginHook(p.payload(...write('a.txt', `${'a'.repeat(60)}!`))).stderr).toContain('time limit');
  expect(answer(p, write('a.txt', 'fine'))).toBe('pass');
  expect(answer(p, write(MANIFEST, BAD))).toBe('refuse');
});

test("the host's SIGINT ends it", async () => {
  const { pid, ended } = guarded().resident();
  await setTimeout(1000);
  process.kill(pid, 'SIGINT');
  expect(await ended).toEqual([null, 'SIGINT']);
});

test('a malformed request gets an error in reply', () => {
  expect(() => guarded().resident().request('tools/call', 'check')).toThrow('not a valid JSON-RPC request');
});

test('it prints protocol alone, outlives a bad line, and exits when its input ends and all is answered', () => {
  const call = (id, name) => JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name } });
  const input = `hunter2\n${call(1, 'check')}\r\n${call(2, 'none')}\n`;
  const { code, stdout, stderr } = guarded().hardgate(['mcp'], { input, env: { HARDGATE_LOG: 'debug' } });
  const replies = stdout.trimEnd().split('\n');
  expect(replies.map((line) => JSON.parse(line))).toMatchObject([{ id: 2, result: { isError: true } }, { id: 1 }]);
  expect([code, stderr]).toEqual([0, 'hardgate mcp: a message is not valid JSON\n']);
});

test('its rehearsal leaves nothing in the log, the journal or the project', async () => {
  const p = guarded();
  p.resident();
  await setTimeout(500);
  expect(p.resident().request('ping')).toEqual({});
  expect([
    p.has('sample.json'),
    p.has(`${p.env.HARDGATE_HOME}/sessions`),
    p.has(`${p.env.HARDGATE_HOME}/projects`),
  ]).toEqual([false, false, false]);
});
