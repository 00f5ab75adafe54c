// One table of scenarios for every host, judged by the disk and by what the model was told.
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BAD, blog, FIX, GOOD, line, MANIFEST, manifest } from './blog.js';
import { CLIS } from './clis/clis.js';

const BIN = 'node_modules/.bin/hardgate';
const END_TURN = { text: 'Done.' };

// Copilot gives its OpenAI models `apply_patch` in place of `create` and `edit`.
const patching = { calls: { ...CLIS.codex, shell: CLIS.copilot.shell }, env: { COPILOT_MODEL: 'gpt-5.4' } };

const SETUPS = {
  'Claude Code': { host: 'claude' },
  Codex: { host: 'codex' },
  'Gemini CLI': { host: 'gemini' },
  'Copilot CLI': { host: 'copilot' },
  'Copilot CLI with patches': { host: 'copilot', ...patching },
  "Copilot CLI through Claude Code's settings": { host: 'copilot', wiredFor: 'claude' },
};

describe.each(Object.entries(SETUPS))('%s', (_, { host, wiredFor, calls = CLIS[host], env }) => {
  const { shell, write, edit } = calls;
  const start = (files) => {
    const p = blog(host, { wiredFor, files });
    return { ...p, play: (steps) => p.play(steps, { env }) };
  };

  test('good work lands, and the model hears of the rules at the start', async () => {
    const p = start();
    const run = await p.play([
      write(p.path('posts/b/manifest.json'), GOOD),
      edit(p.path(MANIFEST), line('file', 'hero.png'), line('file', 'cover.png')),
      shell('echo ran > out.txt'),
    ]);
    expect(p.read('posts/b/manifest.json')).toBe(GOOD);
    expect(p.read(MANIFEST)).toBe(GOOD.replace('hero', 'cover'));
    expect(p.read('out.txt')).toBe('ran\n');
    expect(run.context.some(({ afterCalls, text }) => afterCalls === 0 && text.includes('G07b'))).toBe(true);
    expect(run.turnEnds).toBe(1);
  });

  test('a bad write, an undecidable write, a bad edit and a forbidden command do not, and the model is told why', async () => {
    const p = start();
    const { results } = await p.play([
      write(p.path('posts/b/manifest.json'), BAD),
      write(p.path('posts/c/manifest.json'), '{ "generator": \n'),
      edit(p.path(MANIFEST), line('generator', 'photo-gen'), line('generator', 'navy')),
      shell('echo ran > out.txt && touch touched'),
    ]);
    expect(['posts/b/manifest.json', 'posts/c/manifest.json', 'out.txt', 'touched'].filter(p.has)).toEqual([]);
    expect(p.read(MANIFEST)).toBe(GOOD);
    expect(results).toEqual(
      [FIX, 'posts/c/manifest.json', 'navy', 'no-touch'].map((text) => expect.stringContaining(text)),
    );
  });

  test('an edit that the host would match loosely does not land', async () => {
    const p = start();
    await p.play([edit(p.path(MANIFEST), `${line('generator', 'photo-gen')}  `, line('generator', 'navy'))]);
    expect(p.read(MANIFEST)).toBe(GOOD);
  });

  test.each([
    ['missing', undefined],
    ['crashed', '#!/usr/bin/env node\nthrow new Error("broken");\n'],
    ['killed', '#!/bin/sh\nkill -9 $$\n'],
  ])('a %s hardgate neither opens the gate nor holds the agent', async (_, program) => {
    const p = start();
    fs.unlinkSync(p.path(BIN));
    if (program) fs.writeFileSync(p.path(BIN), program, { mode: 0o755 });
    const run = await p.play([write(p.path('posts/b/manifest.json'), BAD), shell('touch touched')]);
    expect(['posts/b/manifest.json', 'touched'].filter(p.has)).toEqual([]);
    expect([run.calls.length, run.turnEnds]).toEqual([2, 1]);
    // Copilot drops stderr, and only its own hook line words the reason as JSON.
    if (!wiredFor) expect(run.results[0]).toContain('A person must');
  });

  test('the stop sweep sends the agent back to repair what a script spoiled', async () => {
    const p = start();
    const repair = edit(p.path(MANIFEST), line('generator', 'stat-template'), line('generator', 'photo-gen'));
    const run = await p.play([shell('./spoil.sh'), END_TURN, repair]);
    expect(run.told).toContain('stat-template');
    expect(run.turnEnds).toBe(2);
    expect(p.read(MANIFEST)).toBe(manifest('photo-gen'));
  });

  test('a command waits until another has passed', async () => {
    const p = start({
      '.hardgate/rules/tested.yaml': 'id: tested\ncommand: ship.sh\nassert: { passedSinceEdit: test.sh }\n',
      'test.sh': '#!/bin/sh\nexit $1\n',
      'ship.sh': '#!/bin/sh\necho $1 >> shipped\n',
    });
    await p.play(['./test.sh 3', './ship.sh early', './test.sh 0', './ship.sh late'].map(shell));
    expect(p.read('shipped')).toBe('late\n');
  });

  // Gemini CLI takes no context before a call.
  test.skipIf(host === 'gemini')('a remedy reaches the model after two failures', async () => {
    const p = start({
      '.hardgate/config.yaml': 'packs: [stuck]\n',
      'build.sh': '#!/bin/sh\necho "a.ts(1,1): error TS2345: wrong"\nexit 2\n',
    });
    const { context } = await p.play(Array(3).fill(shell('./build.sh')));
    const hints = context.filter(({ afterCalls, text }) => afterCalls > 0 && /type.?(script|error)/i.test(text));
    expect(hints.map(({ afterCalls }) => afterCalls)).toEqual([3]);
  });

  test('an agent that never repairs is released', async () => {
    const p = start();
    const run = await p.play([shell('./spoil.sh')]);
    expect(run.turnEnds).toBe(4);
    expect(p.check().code).toBe(1);
  });
});
