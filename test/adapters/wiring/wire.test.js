import { describe, expect, test } from 'vitest';
import { planWiring } from '../../../adapters/wiring/wire.ts';
import { hookFor, runsHook, WIRINGS } from '../../../adapters/wiring/wirings.ts';
import { Failure } from '../../../engine/failure.ts';
import { project } from '../../support/project.js';

/** The settings after wiring, which a second run must leave alone. */
function wired(host, saved) {
  const { file } = WIRINGS[host];
  const p = project(saved === undefined ? {} : { [file]: saved });
  const plan = planWiring(host, p.root);
  expect(plan.file).toBe(p.path(file));
  p.write(file, plan.text);
  expect(planWiring(host, p.root).text).toBeUndefined();
  return plan.text;
}

describe.each(Object.keys(WIRINGS))('%s', (host) => {
  const { events, guards, grouped, header } = WIRINGS[host];
  const entry = (hook) => (grouped ? { hooks: [hook] } : hook);
  const hooks = Object.fromEntries(events.map((event) => [event, [entry(hookFor(host, event))]]));

  test.each([undefined, '', '{}'])('starts from %j', (saved) => {
    expect(wired(host, saved).trimEnd()).toBe(JSON.stringify({ ...header, hooks }, null, 2));
  });

  test('keeps other settings and hooks, and adds the events that an earlier install lacks', () => {
    const theirs = entry({ type: 'command', command: 'theirs' });
    const [first, second] = events;
    const saved = { model: 'kept', hooks: { [first]: hooks[first], [second]: [theirs] } };
    const expected = { ...header, model: 'kept', hooks: { ...hooks, [second]: [theirs, ...hooks[second]] } };
    expect(JSON.parse(wired(host, saved))).toEqual(expected);
  });

  test('only a guard blocks on failure, and the host waits longer than the deadline', () => {
    for (const event of events) {
      const { onFailure, timeout, timeoutSec } = hookFor(host, event);
      expect(onFailure).toBe(guards.includes(event) && ['claude', 'codex'].includes(host) ? 'block' : undefined);
      expect(timeoutSec ?? timeout).toBeGreaterThan(host === 'gemini' ? 10_000 : 10);
    }
  });
});

test.each([
  ['tabs', (value) => JSON.stringify(value, null, '\t')],
  ['four spaces', (value) => `${JSON.stringify(value, null, 4)}\n`],
  ['a byte order mark and CRLF', (value) => `\ufeff${JSON.stringify(value, null, 2)}\n`.replaceAll('\n', '\r\n')],
])('keeps %s', (_, save) => {
  const text = wired('claude', save({ env: { A: '1' } }));
  expect(text).toBe(save(JSON.parse(text.replace('\ufeff', ''))));
});

test.each(['codex', 'gemini', 'copilot'])('drops a byte order mark, with which %s would load no hook', (host) => {
  expect(wired(host, '\ufeff{}')).toMatch(/^{/);
});

test('keeps comments where the host allows them', () => {
  const saved = '// top\n{\n  /* why */\n  "list": [1,2], // beside\n  "last": 1\n}\n';
  expect(wired('gemini', saved)).toContain(saved.slice(0, -3));
});

describe('repairs', () => {
  const wanted = hookFor('claude', 'PreToolUse');
  const stale = { type: 'command', command: 'npx hardgate hook' };
  const theirs = { type: 'command', command: 'hardgate hook && ./their-check' };

  test.each([
    ['an old command', [{ matcher: '*', hooks: [stale] }], [{ matcher: '*', hooks: [wanted] }]],
    [
      'a lost verdict',
      [{ hooks: [{ ...wanted, async: true, timeout: 1, statusMessage: 'x' }] }],
      [{ hooks: [{ ...wanted, statusMessage: 'x' }] }],
    ],
    ['a narrow matcher', [{ matcher: 'Write', hooks: [stale] }], [{ hooks: [wanted] }]],
    [
      'a shared group',
      [{ matcher: 'Bash', hooks: [theirs, stale] }],
      [{ matcher: 'Bash', hooks: [theirs] }, { hooks: [wanted] }],
    ],
    ['a repeat', [{ hooks: [wanted] }, { hooks: [stale] }], [{ hooks: [wanted] }]],
  ])('%s', (_, before, after) => {
    expect(JSON.parse(wired('claude', { hooks: { PreToolUse: before } })).hooks.PreToolUse).toEqual(after);
  });
});

test.each([
  ['hardgate hook --host codex', true],
  ['"$CLAUDE_PROJECT_DIR"/node_modules/.bin/hardgate hook || exit 2', true],
  ['node "/a b/dist/hardgate.cjs" hook', true],
  ['npx --no-install hardgate hook', true],
  ['hardgate wrap -- ./check', false],
  ['./setup; hardgate hook', false],
  ['not-hardgate hook', false],
])('%s is ours: %s', (line, ours) => expect(runsHook(line)).toBe(ours));

test.each([
  ['{\n"model": ', /settings\.json:2/],
  ['{ /* no */ }', /settings\.json:1/],
  ['{"hooks": {}, "hooks": {}}', /settings\.json:1.*hooks/],
  ['[]', /settings\.json should hold a JSON object/],
  ['{"hooks": []}', /settings\.json: hooks should/],
  ['{"hooks": {"Stop": {}}}', /settings\.json: hooks\.Stop should/],
  ['{"hooks": {"Stop": [{"command": "x"}]}}', /settings\.json: hooks\.Stop\.0\.hooks should/],
  [Uint8Array.of(0xff), /settings\.json cannot be read/],
])('refuses %s', (saved, message) => {
  const { root } = project({ '.claude/settings.json': saved });
  expect(() => planWiring('claude', root)).toThrow(Failure);
  expect(() => planWiring('claude', root)).toThrow(message);
});

test('says what would keep the hooks from running', () => {
  const { root } = project({ '.claude/settings.json': { disableAllHooks: true } });
  expect(planWiring('claude', root).notes.join()).toMatch(/disableAllHooks/);
  for (const host of ['codex', 'gemini', 'copilot']) expect(planWiring(host, root).notes.join()).toMatch(/trust/);
});

test('takes its hook from the end of a list that is written on one line', () => {
  const theirs = { type: 'command', command: 'echo hi' };
  const group = { matcher: 'Bash', hooks: [theirs, { type: 'command', command: 'hardgate hook' }] };
  expect(JSON.parse(wired('claude', JSON.stringify({ hooks: { PreToolUse: [group] } }))).hooks.PreToolUse).toEqual([
    { matcher: 'Bash', hooks: [theirs] },
    { hooks: [hookFor('claude', 'PreToolUse')] },
  ]);
});
