import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT, decision, project } from '../support/project.js';

function example() {
  const p = project();
  cpSync(`${CHECKOUT}/examples/agent-guard`, p.root, { recursive: true });
  p.commit();
  return p;
}

test('the examples of its rules hold', () => {
  expect(example().hardgate(['test'])).toMatchObject({ code: 0 });
});

test.each([
  ['git commit -m x', 'no-commit-on-main', 'git switch -c topic && git commit -m x'],
  ['npm i zod', 'use-pnpm', 'pnpm add zod'],
  ['sed -i s/name/title/ migrations/*.sql', 'frozen-migrations', 'echo "select 1;" > migrations/002.sql'],
  ['git checkout HEAD~1 -- migrations', 'frozen-migrations', 'cat a.sql > "migrations/002_$name.sql"'],
  ['sed -i s/a/b/ "migrations/$f"', 'frozen-migrations', 'cat a.sql > "migrations/new/$f"'],
  ['pnpm test | tail && git push', 'test-before-push', 'pnpm test && git push'],
])('%j is refused by %s, and %j passes', (wrong, rule, right) => {
  const p = example();
  expect(p.Bash(wrong)).toMatchObject({ code: 2, stderr: expect.stringContaining(rule) });
  expect(decision(p.Bash(right))).toBe('pass');
});

test('a test run counts until the next edit', () => {
  const p = example();
  const done = (tool_name, tool_input) => p.event('PostToolUse', { tool_name, tool_input, tool_response: {} });
  done('Bash', { command: 'pnpm test' });
  expect(decision(p.Bash('git push'))).toBe('pass');
  done('Write', { file_path: p.path('a.js'), content: '' });
  expect(decision(p.Bash('git push'))).toBe('refuse');
});
