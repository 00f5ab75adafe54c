// The project that the real hosts work in.
import { beforeAll, expect } from 'vitest';
import { project } from '../support/project.js';
import { CLIS } from './clis/clis.js';
import { drive } from './drive.js';
import { install } from './install.js';

// A first download may take longer than one test is allowed.
beforeAll(() => {
  for (const host of Object.keys(CLIS)) install(host);
});

export const RULE = '.hardgate/rules/G07b.yaml';
export const MANIFEST = 'posts/a/manifest.json';
export const FIX = 'Regenerate the hero image with photo-gen.';

export const line = (key, value) => `  "${key}": "${value}",`;
export const manifest = (generator) =>
  `{\n${line('generator', generator)}\n${line('file', 'hero.png')}\n  "width": 1200\n}\n`;
export const GOOD = manifest('photo-gen');
export const BAD = manifest('stat-template');

const FILES = {
  [RULE]: `id: G07b
files: posts/*/manifest.json
assert: { in: [{ var: generator }, [photo-gen]] }
fix: ${FIX}
`,
  '.hardgate/rules/no-touch.yaml': 'id: no-touch\ncommand: touch\nassert: false\n',
  '.hardgate/config.yaml': 'ignore: []\n',
  [MANIFEST]: GOOD,
  // Copilot does not make the folder for a new file.
  'posts/b/index.md': '',
  'posts/c/index.md': '',
  'bad.txt': BAD,
  'spoil.sh': `#!/bin/sh\ncp bad.txt ${MANIFEST}\n`,
};

/** A repository after `hardgate init --host`, with `play` to run an agent in it. */
export function blog(host, { wiredFor = host, files } = {}) {
  const p = project({ ...FILES, ...files });
  p.install();
  expect(p.hardgate(['init', '--host', wiredFor])).toMatchObject({ code: 0 });
  p.commit();
  return {
    ...p,
    async play(steps, { env, ...options } = {}) {
      const run = await drive(host, {
        cwd: p.root,
        steps,
        env: { HARDGATE_HOME: p.env.HARDGATE_HOME, ...env },
        ...options,
      });
      expect(run.code, run.stderr).toBe(0);
      return {
        ...run,
        results: run.calls.map((call) => call.result),
        told: run.context.map(({ text }) => text).join('\n'),
      };
    },
  };
}
