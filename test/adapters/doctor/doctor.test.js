import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { IN_OUR_HOOK, IN_THEIR_HOOK, ours, SETTINGS, theirs, wired } from './faults.js';

function doctor(p, ...args) {
  const { code, stdout } = p.hardgate(['doctor', '--format', 'json', ...args]);
  const { findings } = JSON.parse(stdout);
  const at = (level) => findings.filter((finding) => finding.level === level);
  return {
    code,
    findings,
    faults: at('block').map(({ rule }) => rule),
    warnings: at('warn').map(({ message }) => message),
  };
}

const FILES = {
  claude: SETTINGS,
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/hardgate.json',
};
const LOSSY = '#!/bin/sh\nnpx hardgate check | tee log && publish\n';

test.for(Object.entries(FILES))('a fresh init for %s holds, and its probes leave nothing', ([host, file]) => {
  const p = wired(undefined, host, file);
  const { code, stdout } = p.hardgate(['doctor']);
  expect(code, stdout).toBe(0);
  expect(stdout).not.toContain('warn');
  expect(stdout.match(/from (\.|src) +(harmless call passed|canary call refused) +\d+ ms/g)).toHaveLength(4);
  expect(p.hardgate(['log', '--format', 'json']).stdout).toBe('');
  expect(p.has('.hardgate/doctor-canary')).toBe(false);
});

describe('settings', () => {
  test.for(Object.entries({ ...IN_OUR_HOOK, ...IN_THEIR_HOOK }))('%s', ([, [rule, change]]) => {
    const { code, findings } = doctor(wired(change));
    expect(code).toBe(1);
    expect(findings).toContainEqual(
      expect.objectContaining({
        rule: `doctor/${rule}`,
        level: 'block',
        line: expect.any(Number),
        fix: expect.any(String),
      }),
    );
  });

  test.for([
    ['gemini', (settings) => void Object.assign(settings.hooks.BeforeTool[0].hooks[0], { timeout: 30 }), 'timeout'],
    ['gemini', (settings) => ({ ...settings, hooksConfig: { enabled: false } }), 'disabled'],
    ['codex', (settings) => void Object.assign(settings.hooks.PreToolUse[0], { matcher: '^Bash$' }), 'matcher'],
    ['copilot', (settings) => ({ ...settings, disableAllHooks: true }), 'disabled'],
  ])('%s: %#', ([host, change, rule]) =>
    expect(doctor(wired(change, host, FILES[host])).faults).toEqual([`doctor/${rule}`]),
  );

  test.for(
    Object.entries({
      'a hook that exits 2': theirs({}),
      'exit 1 under onFailure': theirs({ onFailure: 'block' }, 'exit 1'),
      'a formatter after the call': theirs({ command: 'prettier --write . | tail -1' }, 'exit 1', 'PostToolUse'),
      'a logging hook': theirs({ command: 'jq -c . | tee -a "$HOME/calls.log"', async: true }),
      'a checker whose status is turned into 2': theirs(
        { command: '"$CLAUDE_PROJECT_DIR"/gate.sh || exit 2' },
        'exit 1',
      ),
      'a refusal in JSON': theirs(
        {},
        `npx hardgate check || echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}'`,
      ),
      'a package and a module': theirs({ command: 'npx @acme/tool && python3 -m acme.tool' }),
      'a path after cd': theirs({ command: 'cd "$CLAUDE_PROJECT_DIR" && ./gate.sh' }),
      'a plain command of ours': ours({ command: '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/hardgate hook' }),
      'the plugin alone': () => ({ enabledPlugins: { 'hardgate@team': true } }),
      'both installs': (settings) => ({ ...settings, enabledPlugins: { 'hardgate@team': true } }),
    }),
  )('no fault: %s', ([, change]) => expect(doctor(wired(change))).toMatchObject({ code: 0, faults: [] }));

  test('a plugin that the local settings switch off does not count', () => {
    const p = wired(() => ({ enabledPlugins: { 'hardgate@team': true } }));
    p.write('.claude/settings.local.json', { enabledPlugins: { 'hardgate@team': false } });
    expect(doctor(p).faults).toEqual(['doctor/no-hook']);
  });

  test("a checker in another language is read for its exits, and nobody's command is run", () => {
    const p = wired((settings, p) => {
      ours({ command: `touch ran; ${settings.hooks.PreToolUse[0].hooks[0].command}` })(settings);
      theirs({ command: 'touch ran; python3 "$CLAUDE_PROJECT_DIR/hero.py"' })(settings, p);
      p.write('hero.py', 'import sys\nprint("blocked")\nsys.exit(1)\n');
    });
    const { findings, faults } = doctor(p);
    expect(faults).toEqual(['doctor/exit-code']);
    expect(findings[0]).toMatchObject({ file: 'hero.py', line: 3, fix: 'sys.exit(2)' });
    expect(p.has('ran')).toBe(false);
  });

  test('an unquoted path to hardgate is found by reading', () => {
    const p = wired(ours({ command: '$CLAUDE_PROJECT_DIR/node_modules/.bin/hardgate hook' }));
    expect(doctor(p).faults).toEqual(['doctor/path']);
  });

  test('a missing hardgate fails the probe', () => {
    expect(doctor(wired((_, p) => p.remove('node_modules'))).faults).toEqual(['doctor/probe']);
  });

  test('a change that would void the file is refused mid-run', () => {
    const p = wired((settings) => ({ ...settings, model: 5 }));
    const { code, stderr } = p.event('ConfigChange', { file_path: p.path(SETTINGS) });
    expect([code, stderr]).toEqual([2, expect.stringContaining('model is 5')]);
  });
});

describe('files', () => {
  test('they are found, with no .hardgate folder', () => {
    const p = project({
      'bin/release': LOSSY,
      'ci/all.sh': '#!/bin/sh -e\nsh bin/release\n',
      'web/package.json': { scripts: { release: 'hardgate check; npm publish' } },
      '.git/hooks/pre-push': LOSSY,
      '.git/hooks/pre-push.sample': LOSSY,
      'node_modules/x/a.sh': LOSSY,
      'broken.sh': 'if (\n',
    });
    const { code, findings } = doctor(p);
    expect([code, findings.map(({ file }) => file).sort()]).toEqual([
      1,
      ['.git/hooks/pre-push', 'bin/release', 'web/package.json'],
    ]);
  });

  test('only the named ones are audited', () => {
    const p = wired(ours({ async: true }));
    p.write('good.sh', '\uFEFF#!/bin/sh\r\nhardgate check &&\r\n  publish\r\n');
    p.write('bad.sh', LOSSY);
    expect(doctor(p, 'good.sh')).toMatchObject({ code: 0, findings: [] });
    expect(doctor(p, SETTINGS).faults).toEqual(['doctor/async']);
  });

  test.for([['gone.sh'], ['notes.txt'], ['broken.sh'], []])('%j cannot be told', (args) => {
    expect(doctor(project({ 'notes.txt': 'hello', 'broken.sh': 'if (\n' }), ...args).code).toBe(2);
  });
});

test('rule health is only warned about', () => {
  const p = wired();
  const soon = new Date(Date.now() + 5 * 86_400_000).toISOString().slice(0, 10);
  p.write('.hardgate/rules/r.json', {
    id: 'R',
    files: 'no/*.json',
    assert: false,
    examples: { pass: [{}], block: [{}] },
  });
  fs.appendFileSync(p.path('.hardgate/config.yaml'), `\nwaivers: [{ rule: R, reason: old, until: ${soon} }]\n`);
  const { code, warnings } = doctor(p);
  expect(code).toBe(0);
  for (const pattern of [/not yet locked/, /not the approved/, /idle/, /example/, /expires on/])
    expect(warnings.join()).toMatch(pattern);
  p.remove('.hardgate/lock.json');
  expect(doctor(p).warnings.join()).toContain('no lock');
});

test.for([
  ['codex', '2> hook.log', true],
  ['codex', '> hook.log', false],
  ['gemini', '>> hook.log 2>&1', true],
  ['gemini', '2> hook.log', false],
  ['claude', '&> hook.log', false],
])('under %s, `hardgate hook %s` loses its refusals: %s', ([host, redirect, lost]) => {
  const hooks = [{ type: 'command', command: `hardgate hook --host ${host} ${redirect}` }];
  const p = project({ [FILES[host]]: { hooks: { [host === 'gemini' ? 'BeforeTool' : 'PreToolUse']: [{ hooks }] } } });
  expect(doctor(p, FILES[host]).faults.includes('doctor/silent')).toBe(lost);
});

test.for([
  ['is as init wrote it', () => {}, []],
  ['is gone', (hooks) => delete hooks.Stop, ['doctor/no-hook']],
  ['is not waited for', (hooks) => Object.assign(hooks.Stop[0].hooks[0], { async: true }), ['doctor/no-hook']],
])('under a stop rule, the stop hook %s', ([, change, faults]) => {
  const p = wired();
  const settings = JSON.parse(p.read(SETTINGS));
  change(settings.hooks);
  p.write(SETTINGS, settings);
  p.write('.hardgate/rules/stop.yaml', '{ id: done, event: stop, assert: { passedSinceEdit: npm test } }');
  expect(doctor(p).faults).toEqual(faults);
});
