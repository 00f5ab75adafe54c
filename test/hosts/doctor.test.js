// Each settings fault that doctor reports lets a write through in the real Claude Code.
import { expect, test } from 'vitest';
import { IN_OUR_HOOK, IN_THEIR_HOOK, theirs, wired } from '../adapters/doctor/faults.js';
import { shell, write } from './clis/claude.js';
import { drive } from './drive.js';

const RULE = { id: 'R', writes: 'guarded.txt', assert: false };

/** hardgate refuses guarded.txt, and the other hook refuses any write. */
async function lands(change, name) {
  const p = wired(change);
  p.write('.hardgate/rules/r.json', RULE);
  const { code } = p.hardgate(['doctor']);
  const steps = [...(name === 'other.txt' ? [shell('cd src')] : []), write(p.path(name), 'text')];
  await drive('claude', { cwd: p.root, steps, env: p.env });
  return { doctor: code, written: p.has(name) };
}

test('with no fault, both hooks stop the write', async () => {
  expect(await lands(undefined, 'guarded.txt')).toEqual({ doctor: 0, written: false });
  expect(await lands(theirs({}), 'other.txt')).toEqual({ doctor: 0, written: false });
});

test.for(Object.entries(IN_OUR_HOOK))("hardgate's hook, with %s", async ([, [, change]]) => {
  expect(await lands(change, 'guarded.txt')).toEqual({ doctor: 1, written: true });
});

test.for(Object.entries(IN_THEIR_HOOK))('another hook, with %s', async ([, [, change]]) => {
  expect(await lands(change, 'other.txt')).toEqual({ doctor: 1, written: true });
});
