import { expect, test } from 'vitest';
import { guarded, START } from './guarded.js';

test.each([
  ['claude-code_2-1-328_harness', undefined],
  ['claude-code_2-1-1000_harness', undefined],
  ['claude-code_3-0-0_harness', undefined],
  ['claude-code_2-1-327_harness', 'FAILS OPEN on Claude Code 2.1.327'],
  ['claude-code_2-1-99_harness', 'FAILS OPEN on Claude Code 2.1.99'],
  ['', 'cannot tell'],
])('the start of a session in "%s"', (AI_AGENT, warning) => {
  const p = guarded();
  const { code, stdout } = p.pluginHook(p.payload(...START), { AI_AGENT });
  const { systemMessage, hookSpecificOutput } = JSON.parse(stdout);
  expect([code, systemMessage]).toEqual([0, warning && expect.stringContaining(warning)]);
  expect(hookSpecificOutput.additionalContext).toContain('is on: 7 rules');
});
