import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT, project } from '../support/project.js';

test('the example passes with its waiver shown, and blocks the edit in its README', () => {
  const p = project();
  cpSync(`${CHECKOUT}/examples/kubernetes`, p.root, { recursive: true });
  expect(p.hardgate(['test']).code).toBe(0);
  expect(p.check()).toMatchObject({ code: 0, stdout: expect.stringMatching(/waived/) });

  const input = p.read('deploy/web.yaml').replace('Escalation: false', 'Escalation: true');
  const { code, stdout } = p.hardgate(['check', '--stdin-name', 'deploy/web.yaml'], { input });
  expect(code).toBe(1);
  expect(stdout).toMatch(/k8s-privilege-escalation.*deploy\/web\.yaml:21:/s);
});
