// Judges many shell lines against a pack in one process. No line is ever run.
import { onTestFinished, vi } from 'vitest';
import { hook } from '../../dist/index.js';
import { project } from './project.js';

export function withPack(name) {
  const p = project({
    '.hardgate/config.yaml': `packs: [${name}]\n`,
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.env': 'A=1\n',
    'a.txt': 'A\n',
    'src/one.js': '1\n',
  });
  for (const [variable, value] of Object.entries(p.env)) vi.stubEnv(variable, value);
  onTestFinished(() => vi.unstubAllEnvs());

  /** Whether one of the pack's rules refuses the line. */
  const refuses = (command) => {
    const event = p.payload('PreToolUse', { tool_name: 'Bash', tool_input: { command } });
    const { code, stderr } = hook(event, { project: p.root });
    return code === 2 && /\b(?:git|fs|secrets)-[a-z]/.test(stderr) ? true : code === 0 ? false : stderr;
  };
  return { ...p, refuses };
}
