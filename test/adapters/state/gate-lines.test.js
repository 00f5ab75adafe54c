import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromLines, toLines } from '../../../adapters/state/gate-lines.ts';
import { withRule } from '../../support/memory.js';

const rule = { files: 'menü/*.json', assert: false, message: 'one\ntwo \u2028 𠮷' };
const holder = { gate: withRule(rule, { '.hardgate/config.yaml': 'packs: [git, secrets]' }).gate };
const bytes = Buffer.from(toLines(holder));
const plain = (value) => JSON.parse(JSON.stringify(value));

test('a gate comes back as it was stored', () => {
  expect(plain(fromLines(bytes))).toEqual(plain(holder));
});

test('a text that was cut short is not used', async () => {
  const lineEnds = [...bytes.toString('latin1').matchAll(/\n/g)].map(({ index }) => index);
  const cut = fc.oneof(fc.nat(bytes.length - 1), fc.constantFrom(...lineEnds));
  await fc.assert(
    fc.property(cut, (length) => void expect(fromLines(bytes.subarray(0, length))).toBeUndefined()),
    { seed: 7, numRuns: 300 },
  );
});
