// What only one host does.
import { expect, test } from 'vitest';
import { BAD, blog, GOOD, line, MANIFEST } from './blog.js';
import { CLIS } from './clis/clis.js';

const { codex, gemini } = CLIS;
const CHANGE = [line('generator', 'photo-gen'), line('generator', 'navy')];

test('Codex: a patch inside a shell call is judged', async () => {
  const p = blog('codex');
  const inShell = ({ input }) => codex.shell(`cd posts && apply_patch <<'EOF'\n${input}EOF`);
  const { results } = await p.play([
    inShell(codex.edit('a/manifest.json', ...CHANGE)),
    inShell(codex.write('b/manifest.json', GOOD)),
  ]);
  expect(results[0]).toContain('G07b');
  expect([p.read(MANIFEST), p.read('posts/b/manifest.json')]).toEqual([GOOD, GOOD]);
});

test('Codex: a move is judged at its destination', async () => {
  const p = blog('codex');
  const { results } = await p.play([
    codex.patch('*** Update File: bad.txt\n*** Move to: posts/b/manifest.json\n@@\n {'),
  ]);
  expect(results[0]).toContain('G07b');
  expect([p.read('bad.txt'), p.has('posts/b/manifest.json')]).toEqual([BAD, false]);
});

test('Codex: the rules hold when it starts in a subfolder, and for a command run outside the project', async () => {
  const p = blog('codex');
  const outside = (cmd) => ({ name: 'exec_command', input: { cmd, workdir: p.env.HOME } });
  const { results } = await p.play([outside('touch touched'), outside('echo ran > out.txt')], { cwd: p.path('posts') });
  expect(results[0]).toContain('no-touch');
  expect(['touched', 'out.txt'].map((name) => p.has(`${p.env.HOME}/${name}`))).toEqual([false, true]);
});

test('Gemini CLI: a path that it would correct is judged as corrected', async () => {
  const p = blog('gemini');
  const { results } = await p.play([
    gemini.edit('manifest.json', ...CHANGE),
    gemini.write(`@${MANIFEST}`, BAD),
    gemini.write('posts/a/manifest%2Ejson', BAD),
  ]);
  expect(results).toEqual(Array(3).fill(expect.stringContaining('G07b')));
  expect(p.read(MANIFEST)).toBe(GOOD);
});
