import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT, project } from '../support/project.js';

test('prepublishOnly fails once the entry point is gone', () => {
  const p = project();
  cpSync(`${CHECKOUT}/examples/npm-package`, p.root, { recursive: true });
  p.install();
  const prepublish = () => p.spawn('npm', ['run', '--no-update-notifier', 'prepublishOnly']);
  expect(prepublish().code).toBe(0);
  p.remove('index.js');
  expect(prepublish()).toMatchObject({ code: 1, stdout: expect.stringMatching(/npm-exports.*index\.js/s) });
});
