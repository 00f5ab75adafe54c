import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../../adapters/hosts/hosts.ts';
import { hookCommand } from '../../../adapters/wiring/command.ts';
import { project } from '../../support/project.js';

const LOCAL = 'node_modules/.bin/hardgate';

function script(p, path, body) {
  p.write(path, `#!/bin/sh\n${body}\n`);
  fs.chmodSync(p.path(path), 0o755);
}

describe.each(Object.keys(HOSTS).flatMap((host) => ['/bin/sh', '/bin/bash'].map((shell) => [host, shell])))(
  '%s under %s',
  (host, shell) => {
    const { projectVariable } = HOSTS[host];
    // With nothing else on PATH, any outside program that the line used would fail.
    const run = (p, { folder = '.', guard = true } = {}) =>
      p.spawn(shell, ['-c', hookCommand(host, guard)], {
        input: 'event\n',
        cwd: projectVariable === 'PWD' ? folder : '/',
        env: { PATH: p.path('../bin'), [projectVariable]: p.path(folder) },
      });

    test('prefers the project to the main worktree, and that to PATH', () => {
      const p = project({ 'sub/folder/file': '' });
      p.commit();
      p.git('worktree', 'add', '--detach', '../a worktree');
      const found = () => run(p, { folder: '../a worktree/sub/folder' }).output;
      for (const path of ['../bin/hardgate', LOCAL, `../a worktree/${LOCAL}`, `../a worktree/sub/folder/${LOCAL}`]) {
        script(p, path, `read event; echo "${path} $event $*"`);
        expect(found()).toBe(`${path} event hook${host === 'claude' ? '' : ` --host ${host}`}\n`);
      }
    });

    test.each([
      ['is missing', undefined, /npm ci/],
      ['exits 1', 'exit 1', /crashed/],
      ['is killed', 'kill -9 $$', /crashed/],
      ['cannot find node', 'exec node', /crashed/],
    ])('when hardgate %s, only a guard refuses', (_, body, reason) => {
      const p = project();
      if (body) script(p, LOCAL, body);
      const stdout = host === 'copilot' ? expect.stringMatching(reason) : '';
      expect(run(p)).toMatchObject({ code: 2, stdout, stderr: expect.stringMatching(reason) });
      expect(run(p, { guard: false })).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
    });

    test.each([true, false])('a refusal goes through unchanged (guard: %s)', (guard) => {
      const p = project();
      script(p, LOCAL, 'echo {}; echo why >&2; exit 2');
      expect(run(p, { guard })).toMatchObject({ code: 2, stdout: '{}\n', stderr: 'why\n' });
    });
  },
);
