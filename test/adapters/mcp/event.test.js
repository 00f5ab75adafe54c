// The resident hook against the command hook.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventOf } from '../../../adapters/mcp/event.ts';
import { decision } from '../../support/project.js';
import { substituted } from '../../support/resident.js';
import { BAD, bash, before, failed, GOOD, guarded, MANIFEST, RULE, ran, START, stop, write } from './guarded.js';

const put = (name, content) => (p) => p.write(name, content);
const push = bash('git push');
const missing = failed('npm run build', "Exit code 1\nError: Cannot find module 'left-pad'");
const edit = (old_string, new_string, more) => before('Edit', { file_path: MANIFEST, old_string, new_string, ...more });
const settings = ['ConfigChange', { file_path: '.claude/settings.local.json' }];

/** Each step is a change on disk, or an event with its decision and some words of the reply. */
const RUNS = {
  'file tools': [
    [write(MANIFEST, GOOD), 'pass'],
    [write(MANIFEST, BAD), 'refuse', 'Use photo-gen.'],
    [write(MANIFEST, ''), 'refuse', 'undecidable'],
    [write(MANIFEST, '{ "generator": "${cwd} $& \\" \u2028 é 🙂" }'), 'refuse', '${cwd} $&'],
    [edit('photo-gen', 'other', { replace_all: true }), 'refuse', 'other'],
    [edit('{ ', '{  '), 'pass'],
    [before('Read', { file_path: '.env' }), 'refuse', 'secrets'],
    [before('Read', { file_path: MANIFEST }), 'pass'],
    [before('Write', {}), 'refuse', 'content'],
    [before('Write'), 'refuse'],
    [before(undefined, {}), 'refuse', 'tool_name'],
  ],
  'commands and other tools': [
    [bash('ls'), 'pass'],
    [bash('echo "'), 'refuse', 'undecidable'],
    [bash(`sed -i s/a/b/ ${MANIFEST}`), 'refuse', 'undecidable'],
    [bash('echo {} > manifest.json', { cwd: 'posts/a' }), 'refuse', 'hero'],
    [bash('curl example.com'), 'pass', 'additionalContext'],
    [before('mcp__db__query', { limit: 5 }), 'pass'],
    [before('mcp__db__query', { limit: 500 }), 'refuse', 'block'],
    [before('mcp__db__query', { limit: '5' }), 'refuse', 'undecidable'],
  ],
  asking: [
    [bash('deploy'), 'ask'],
    [write(RULE, ''), 'ask'],
    [bash('deploy', { permission_mode: 'bypassPermissions' }), 'refuse'],
    [bash('deploy', { permission_mode: undefined }), 'refuse'],
  ],
  outcomes: [
    [ran('npm test', { interrupted: true }), 'pass'],
    [push, 'refuse'],
    [ran('npm test', { backgroundTaskId: 'b1' }), 'pass'],
    [push, 'refuse'],
    [ran('npm test', { returnCodeInterpretation: 'No matches found' }), 'pass'],
    [push, 'refuse'],
    [ran('npm test'), 'pass'],
    [push, 'pass'],
    [failed('npm test', 'Exit code 1'), 'pass'],
    [push, 'refuse'],
    [missing, 'pass'],
    [missing, 'pass'],
    [bash('npm run build'), 'pass', 'missing module'],
  ],
  stopping: [
    [START, 'pass', 'is on: 7 rules'],
    [stop(false), 'pass'],
    put(MANIFEST, BAD),
    [stop(false), 'refuse', 'hero'],
    [stop(true), 'refuse'],
    [stop(true), 'refuse'],
    [stop(true), 'pass', 'systemMessage'],
  ],
  settings: [
    put('.claude/settings.local.json', {}),
    [settings, 'pass'],
    put('.claude/settings.local.json', { disableAllHooks: true }),
    [settings, 'refuse', 'disableAllHooks'],
  ],
  'invalid rules': [
    put(RULE, 'id: hero\nfils: x\n'),
    [START, 'pass', 'is broken'],
    [write('a.md', ''), 'refuse', 'fils'],
    [bash('hardgate check'), 'pass'],
    [write(RULE, ''), 'ask'],
  ],
};

test.each(Object.entries(RUNS))('both hooks give the same answers: %s', (_, steps) => {
  const p = guarded();
  for (const step of steps) {
    if (typeof step === 'function') step(p);
    else {
      const [[name, fields], expected, words = ''] = step;
      const payload = p.payload(name, fields);
      const reply = p.pluginHook({ ...payload, session_id: 'resident' });
      expect(reply).toEqual(p.commandHook({ ...payload, session_id: 'command' }));
      expect([payload, decision(reply), reply.stdout]).toEqual([payload, expected, expect.stringContaining(words)]);
    }
  }
});

test("any tool's input survives being sent as text", async () => {
  const survives = (tool_input) => {
    const event = eventOf(substituted({ hook_event_name: 'PreToolUse', tool_input }));
    expect(JSON.stringify(event.tool_input)).toBe(JSON.stringify(tool_input));
  };
  await fc.assert(fc.property(fc.dictionary(fc.string(), fc.jsonValue()), survives), { seed: 1 });
});

test.each([
  { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: '{"file_path":".e' },
  { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: '${tool_input}' },
  {},
  undefined,
])('arguments that make no event are refused: %j', (input) => {
  expect(JSON.parse(guarded().resident().call('hook', input).text).decision).toBe('block');
});
