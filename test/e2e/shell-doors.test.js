import { describe, expect, test } from 'vitest';
import { bad, blog, good, MANIFEST } from '../support/blog.js';
import { decision, project } from '../support/project.js';

describe('run', () => {
  test.each([
    [good, 0, true],
    [bad, 1, false],
    ['{', 2, false],
  ])('%j exits %d, and publishes: %s', (manifest, code, published) => {
    const p = blog({ [MANIFEST]: manifest, 'gate.log': 'earlier\n' });
    expect([p.hardgate(['run', '--log', 'gate.log', '--', 'touch', 'published']).code, p.has('published')]).toEqual([
      code,
      published,
    ]);
    expect(p.read('gate.log')).toMatch(new RegExp(`^earlier\n.*exit ${code}`, 's'));
  });

  test.each([
    [['--', 'sh', '-c', 'exit 7'], 7],
    [['--', 'sh', '-c', 'kill -TERM $$'], 143],
    [['--', './nope'], 127],
    [['-c', '(exit 7) | cat; touch published'], 7],
    [['-c', 'echo "$UNSET"; touch published'], 1],
    [[], 2],
    [['touch', 'published'], 2],
    [['-c', 'touch published', '--', 'true'], 2],
    [['nope.json', '--', 'touch', 'published'], 2],
  ])('%j exits %d', (args, code) => {
    const p = blog();
    expect([p.hardgate(['run', ...args]).code, p.has('published')]).toEqual([code, false]);
  });

  test('hands over its arguments, input and output untouched, whatever becomes of the log', () => {
    const run = blog().hardgate(
      ['run', '--log', 'posts', '--', 'sh', '-c', 'cat; printf "%s|" "$@"', 'sh', '$(x); y', '--help'],
      { input: 'in ' },
    );
    expect(run).toMatchObject({ code: 0, stdout: 'in $(x); y|--help|' });
  });
});

describe('wrap', () => {
  const reply = (permissionDecision) => ['--', 'echo', JSON.stringify({ hookSpecificOutput: { permissionDecision } })];
  test.each([
    [['--', 'grep', '-q', 'event'], 'pass'],
    [['-c', 'sleep 30 & exit 0'], 'pass'],
    [reply('allow'), 'pass'],
    [reply('ask'), 'ask'],
    [reply('deny'), 'refuse'],
    [['--', 'echo', '{"decision":"block"}'], 'refuse'],
    [['--', 'echo', '{"decision":"approve"}'], 'pass'],
    [['--', 'false'], 'refuse'],
    [['--', './nope'], 'refuse'],
    [['-c', 'kill -9 $$'], 'refuse'],
    [['-c', 'false | tee log'], 'refuse'],
    [['--timeout', 'soon', '--', 'true'], 'refuse'],
    [[], 'refuse'],
  ])('%j: %s', (args, expected) => {
    expect(decision(project().hardgate(['wrap', ...args], { input: 'an event' }))).toBe(expected);
  });

  test("a refusal carries the checker's output on stderr alone", () => {
    const run = project().hardgate(['wrap', '-c', 'echo wide; echo tall >&2; exit 1']);
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(/wide\ntall/) });
  });

  test('a timeout ends all that the checker started', () => {
    const p = project();
    expect(p.hardgate(['wrap', '--timeout', '0.2', '-c', '(sleep 1.5; touch late) & wait']).code).toBe(2);
    p.spawn('sleep', ['1.6']);
    expect(p.has('late')).toBe(false);
  });
});
