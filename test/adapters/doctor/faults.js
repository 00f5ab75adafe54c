// Faults in Claude Code's settings. Each changes a project just after `init`, and names the finding that it earns.
import * as fs from 'node:fs';
import { project } from '../../support/project.js';

export const SETTINGS = '.claude/settings.json';
const SCRIPT = '"$CLAUDE_PROJECT_DIR"/gate.sh';

export function wired(change = () => {}, host = 'claude', file = SETTINGS) {
  const p = project({ 'src/a.txt': '' });
  p.install();
  p.hardgate(['init', '--host', host]);
  const settings = JSON.parse(p.read(file));
  p.write(file, change(settings, p) ?? settings);
  return p;
}

export const ours = (fields) => (settings) => void Object.assign(settings.hooks.PreToolUse[0].hooks[0], fields);
const top = (fields) => (settings) => ({ ...settings, ...fields });

/** Adds somebody else's hook, by default a script that refuses every write. */
export const theirs =
  (fields, script = 'echo blocked >&2\nexit 2', event = 'PreToolUse') =>
  (settings, p) => {
    p.write('gate.sh', `#!/bin/sh\n${script}\n`);
    settings.hooks[event].push({ matcher: 'Write', hooks: [{ type: 'command', command: SCRIPT, ...fields }] });
  };

/** Puts a shell script in hardgate's place. */
const replaced = (script, change) => (settings, p) => {
  p.remove('node_modules/.bin/hardgate');
  fs.writeFileSync(p.path('node_modules/.bin/hardgate'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  change?.(settings);
};

export const IN_OUR_HOOK = {
  'no hook': ['no-hook', (settings) => void delete settings.hooks.PreToolUse],
  'a narrow matcher': ['matcher', (settings) => void Object.assign(settings.hooks.PreToolUse[0], { matcher: 'Bash' })],
  'an if': ['matcher', ours({ if: 'Bash(git *)' })],
  disableAllHooks: ['disabled', (_, p) => p.write('.claude/settings.local.json', { disableAllHooks: true })],
  "disableAllHooks in the user's settings": [
    'disabled',
    (_, p) => p.write('../home/.claude/settings.json', { disableAllHooks: true }),
  ],
  'a syntax error': ['invalid-settings', (settings) => JSON.stringify(settings).replace(/}$/, ',}')],
  "another hook's timeout": ['invalid-settings', theirs({ timeout: 'ten' }, 'exit 0')],
  'a misspelt onFailure': ['invalid-settings', ours({ onFailure: 'deny' })],
  'an unrelated key': ['invalid-settings', top({ includeCoAuthoredBy: 'no' })],
  'an event outside hooks': [
    'invalid-settings',
    (settings) => ({ ...settings, PreToolUse: settings.hooks.PreToolUse }),
  ],
  async: ['async', ours({ async: true })],
  'a pipe': ['lost-verdict', ours({ command: 'node_modules/.bin/hardgate hook >/dev/null | cat' })],
  'no onFailure': ['on-failure', replaced('kill -9 $PPID', ours({ onFailure: undefined }))],
  'a short timeout': [
    'timeout',
    replaced('grep -q guarded || exit 0; sleep 1; exit 2', ours({ timeout: 0.2, onFailure: undefined })),
  ],
  'a hardgate that passes everything': ['probe', replaced('exit 0')],
};

export const IN_THEIR_HOOK = {
  'exit 1': ['exit-code', theirs({}, 'echo blocked >&2\nexit 1')],
  'a pipe in the command': ['lost-verdict', theirs({ command: `${SCRIPT} | tee log`, onFailure: 'block' })],
  'a missing script': ['path', theirs({ command: '"$CLAUDE_PROJECT_DIR"/gone.sh' })],
  'an unquoted path': ['path', theirs({ command: '$CLAUDE_PROJECT_DIR/gate.sh' })],
  'a relative path': ['path', theirs({ command: './gate.sh' })],
  'a script that is not executable': [
    'path',
    (settings, p) => {
      theirs({})(settings, p);
      fs.chmodSync(p.path('gate.sh'), 0o644);
    },
  ],
};
