import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../../adapters/hosts/hosts.ts';
import { Failure } from '../../../engine/failure.ts';
import { project } from '../../support/project.js';
import { callPayload } from './calls.js';

const NAMES = Object.keys(HOSTS);
const read = (host, payload) => HOSTS[host].read(payload, '/fallback');
const named = (hook_event_name, fields) => ({ session_id: 's', cwd: '/p', hook_event_name, ...fields });
const unnamed = (fields) => ({ sessionId: 's', cwd: '/p', timestamp: 1, ...fields });
const GUEST = { timestamp: '2027-01-01T00:00:00Z' };

const STARTS = {
  claude: named('SessionStart'),
  codex: named('SessionStart'),
  gemini: named('SessionStart'),
  copilot: unnamed({ source: 'new' }),
};
const again = { stop_hook_active: true };
const STOPS = {
  claude: named('Stop', again),
  codex: named('Stop', again),
  gemini: named('AfterAgent', again),
  copilot: unnamed({ stopReason: 'end_turn', ...again }),
};

describe.each(NAMES)('%s', (host) => {
  const call = read(host, callPayload(host, 'mcp__db__query', { sql: 'x' }));
  const reply = (answer, event) => HOSTS[host].reply(answer, event);

  test('reads each kind of event', () => {
    expect(call).toMatchObject({ kind: 'call', session: 's', cwd: '/p', canAsk: false });
    expect(call.call).toMatchObject({ tool: 'mcp__db__query', input: { sql: 'x' }, readOnly: false });
    expect(read(host, STARTS[host])).toMatchObject({ kind: 'start', session: 's' });
    expect(read(host, STOPS[host])).toMatchObject({ kind: 'stop', again: true });
    expect(read(host, host === 'copilot' ? unnamed() : named('constructor')).kind).toBe('other');
  });

  test('falls back on the given folder', () => {
    expect(read(host, { ...STARTS[host], cwd: undefined }).cwd).toBe('/fallback');
  });

  const foreign = NAMES.filter((other) => JSON.stringify(callPayload(other)) !== JSON.stringify(callPayload(host)));
  test.each([null, [[]], 'text', {}, callPayload(host, 7, {}), ...foreign.map((other) => callPayload(other, 'x', {}))])(
    'refuses to guess at %j',
    (payload) => {
      expect(() => read(host, payload)).toThrow(Failure);
      expect(() => read(host, payload)).toThrow(/--host/);
    },
  );

  test('a pass is silent, and with something to say it still carries no decision', () => {
    expect(reply({ kind: 'pass' }, call)).toEqual({ code: 0, stdout: '', stderr: '' });
    const { code, stdout } = reply({ kind: 'pass', context: 'for the model', notice: 'for the person' }, call);
    expect([code, JSON.parse(stdout).systemMessage]).toEqual([0, 'for the person']);
    expect(stdout).toContain('"additionalContext":"for the model"');
    expect(stdout).not.toMatch(/decision/i);
  });

  test.each(['refuse', 'ask'])('%s exits 2 with the reason at a call, at a stop and with no event', (kind) => {
    for (const event of [call, read(host, STOPS[host]), undefined]) {
      const { code, stdout, stderr } = reply({ kind, reason: 'why' }, event);
      expect([code, stderr]).toEqual([2, 'why\n']);
      if (host !== 'codex')
        expect(JSON.parse(stdout)).toMatchObject({ decision: expect.stringMatching(/deny|block/), reason: 'why' });
    }
  });

  test('a refusal is never silent', () => expect(reply({ kind: 'refuse', reason: '' }, call).stderr).toMatch(/\w/));

  test('a start exits 0 and tells the model, whatever the answer', () => {
    const { code, stdout } = reply({ kind: 'refuse', reason: 'broken' }, read(host, STARTS[host]));
    expect([code, stdout]).toEqual([0, expect.stringContaining('"additionalContext":"broken"')]);
  });
});

describe('Claude Code', () => {
  const call = (fields) => read('claude', { ...callPayload('claude', 'Bash', { command: 'ls' }), ...fields });
  const json = (answer, event) => JSON.parse(HOSTS.claude.reply(answer, event).stdout);

  test.each([
    [{ permission_mode: 'default' }, true],
    [{ permission_mode: 'acceptEdits' }, true],
    [{ permission_mode: 'plan' }, true],
    [{ permission_mode: 'auto' }, false],
    [{ permission_mode: 'dontAsk' }, false],
    [{ permission_mode: 'bypassPermissions' }, false],
    [{ permission_mode: 'default', ...GUEST }, false],
    [{ permission_mode: 'default', turn_id: 'from Codex' }, false],
  ])('with %j, asks a person: %s', (fields, asks) => {
    expect(call(fields).canAsk).toBe(asks);
    const { code, stdout } = HOSTS.claude.reply({ kind: 'ask', reason: 'why' }, call(fields));
    expect([code, stdout.includes('"permissionDecision":"ask"')]).toEqual(asks ? [0, true] : [2, false]);
  });

  test('Copilot gets its own reply', () => {
    const refusal = { kind: 'refuse', reason: 'why' };
    expect(json(refusal, call()).hookSpecificOutput).toMatchObject({ permissionDecisionReason: 'why' });
    expect(json(refusal, call(GUEST)).permissionDecisionReason).toBe('why');
    expect(json(refusal, call(GUEST))).not.toHaveProperty('hookSpecificOutput');
  });

  test('a settings change names its file', () => {
    expect(read('claude', named('ConfigChange', { file_path: '/p/s.json' }))).toMatchObject({
      kind: 'settings',
      path: '/p/s.json',
    });
  });
});

describe('how a command ended', () => {
  const bash = (event, fields) => named(event, { tool_name: 'Bash', tool_input: { command: 'x' }, ...fields });
  const gemini = (llmContent, error) =>
    named('AfterTool', { tool_name: 'run_shell_command', tool_input: {}, tool_response: { llmContent, error } });
  const wrapped = (text) => gemini(`<untrusted_context>\n${text}\nProcess Group PGID: 7\n</untrusted_context>`);
  const copilot = (textResultForLlm) => unnamed({ toolName: 'bash', toolArgs: {}, toolResult: { textResultForLlm } });

  test.each([
    ['claude', true, bash('PostToolUse', { tool_response: { stdout: '' } })],
    ['claude', false, bash('PostToolUseFailure', { error: 'Exit code 3\noops' })],
    ['claude', undefined, bash('PostToolUse', { tool_input: { command: 'x', run_in_background: true } })],
    ['claude', undefined, bash('PostToolUse', { tool_response: { backgroundTaskId: 'b1' } })],
    ['claude', undefined, bash('PostToolUse', { tool_response: { returnCodeInterpretation: 'No matches found' } })],
    [
      'claude',
      false,
      bash('PostToolUse', {
        ...GUEST,
        tool_result: { text_result_for_llm: 'oops\n<shellId: 1 completed with exit code 3>' },
      }),
    ],
    ['codex', undefined, bash('PostToolUse', { tool_response: 'oops\n' })],
    ['gemini', true, wrapped('Output: hi')],
    ['gemini', true, wrapped('Output: a log\nExit Code: 3\nand more')],
    ['gemini', false, wrapped('Output: oops\nExit Code: 3')],
    ['gemini', false, wrapped('Output: oops\nSignal: 9\nBackground PIDs: 8, 9')],
    ['gemini', false, gemini('', { message: 'oops' })],
    ['gemini', undefined, gemini('Command moved to background (PID: 7).')],
    ['copilot', true, copilot('hi\n<shellId: 0 completed with exit code 0>')],
    [
      'copilot',
      false,
      copilot('<shellId: 9 completed with exit code 0>\noops\n<shellId: 1 completed with exit code 3>'),
    ],
    ['copilot', undefined, copilot('<command started in background with shellId: 0>')],
    ['copilot', false, unnamed({ toolName: 'edit', toolArgs: {}, error: 'oops' })],
  ])('%s, succeeded: %s (%#)', (host, succeeded, payload) => {
    const event = read(host, payload);
    expect([event.kind, event.succeeded]).toEqual(['result', succeeded]);
    expect(event.error).toEqual(succeeded === false ? expect.stringContaining('oops') : undefined);
  });

  test.each([
    ['passed', true],
    ['failed', false],
    ['long', true],
    ['running', undefined],
    ['passed', undefined, 'absent'],
    ['passed', undefined, '.'],
  ])("Codex's transcript says of the %s call: %s", (tool_use_id, succeeded, file = 'transcript') => {
    const entry = (id, exit_code, output) => `${JSON.stringify({ payload: { item: { id, output, exit_code } } })}\n`;
    const p = project({
      transcript: entry('long', 0, 'é'.repeat(1e5)) + entry('passed', 0) + entry('failed', 3, entry('running', 0)),
    });
    expect(read('codex', bash('PostToolUse', { tool_use_id, transcript_path: p.path(file) })).succeeded).toBe(
      succeeded,
    );
  });
});

test("Copilot's two forms of one event get one id, and other events get another", () => {
  const own = (timestamp, command) =>
    read('copilot', unnamed({ timestamp, toolName: 'bash', toolArgs: { command } })).call.id;
  const guest = read('claude', named('PreToolUse', { ...GUEST, tool_name: 'Bash', tool_input: { command: 'a' } }));
  const time = Date.parse(GUEST.timestamp);
  expect(guest.call.id).toBe(own(time, 'a'));
  expect(new Set([own(time, 'a'), own(time, 'b'), own(time + 1, 'a')]).size).toBe(3);
  expect(own(undefined, 'a')).toBeUndefined();
});

test.each([
  [{ glob: '.env*' }, ['/p/.env']],
  [{ glob: '**/.env', path: 'api' }, ['/p/api', '/p/api/.env']],
  [{ glob: '*.js' }, []],
])('a search reads the file that its glob singles out: %j', (tool_input, paths) => {
  const { call } = read('claude', named('PreToolUse', { tool_name: 'Grep', tool_input }));
  expect(call.effects({ home: '/h' }).map(({ path }) => path)).toEqual(paths);
});
