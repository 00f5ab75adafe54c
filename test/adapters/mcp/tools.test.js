import { expect, test } from 'vitest';
import { BAD, guarded, heroRule, MANIFEST, RULE } from './guarded.js';

test.each([
  ['check', {}, ['check']],
  ['check', { path: 'posts/a' }, ['check', 'posts/a']],
  ['check', { path: '--help' }, ['check', './--help']],
  ['explain', { rule: 'hero' }, ['explain', 'hero']],
  ['explain', { rule: 'hero', path: MANIFEST }, ['explain', 'hero', MANIFEST]],
  ['explain', { rule: '--help' }, ['explain', '--', '--help']],
])('%s %j prints what the command does', (name, input, args) => {
  const p = guarded({ [MANIFEST]: BAD });
  expect(p.resident().call(name, input)).toEqual({ text: p.hardgate(args).output, isError: false });
});

test('a path in a worktree is judged by the rules there', () => {
  const p = guarded({ [`tree/${RULE}`]: heroRule('stat-template'), [`tree/${MANIFEST}`]: BAD });
  expect(p.resident().call('check', { path: 'tree' }).text).toMatch(/^pass/m);
});

test('neither tool reaches outside the project or round a rule, and bad input is named', () => {
  const p = guarded({ '../other/secret.txt': 'hunter2', [`../other/${RULE}`]: heroRule('x') });
  p.link('../other', 'door');
  p.link('.env', 'alias.txt');
  for (const [name, input, cause] of [
    ['check', { path: '../other' }, 'outside the project'],
    ['explain', { rule: 'notes', path: p.path('../other/secret.txt') }, 'outside the project'],
    ['explain', { rule: 'notes', path: 'door/secret.txt' }, 'outside the project'],
    ['explain', { rule: 'notes', path: '.env' }, 'secrets'],
    ['explain', { rule: 'notes', path: 'alias.txt' }, 'secrets'],
    ['explain', {}, 'needs `rule`'],
    ['check', { path: 1 }, 'must be text'],
    ['check', { path: 'a\0' }, 'not a valid path'],
    ['check', { paths: ['a'] }, 'not `paths`'],
    ['lock', {}, 'no tool "lock"'],
  ]) {
    const { text, isError } = p.resident().call(name, input);
    expect([text, isError]).toEqual([expect.stringContaining(cause), true]);
    expect(text).not.toContain('hunter2');
  }
});

test('a long report is cut short of its verdict', () => {
  const rules = Array.from({ length: 300 }, (_, at) => heroRule('other').replace('hero', `hero-${at}`));
  const p = guarded({ [RULE]: rules.join('---\n') });
  const { text } = p.resident().call('check', {});
  expect(text.length).toBeLessThan(25_000);
  expect(text).toMatch(/left out.*\nblock: 300 findings.*$/);
});
