// With the plugin and the command hook installed, each hears every event.
import { expect, test } from 'vitest';
import { decision } from '../../support/project.js';
import { BAD, bash, failed, GOOD, guarded, MANIFEST, ran, START, stop, write } from '../mcp/guarded.js';

/** One run through the doors, in turns of order: what each event came to, and what the log makes of it. */
function play(doors) {
  const p = guarded();
  const answers = [];
  function send([name, fields], tool_use_id) {
    const order = answers.length % 2 ? doors.toReversed() : doors;
    const replies = order.map((door) => p[door](p.payload(name, { ...fields, tool_use_id })));
    answers.push([
      ...new Set(replies.map((reply) => `${decision(reply)}${/twice/.test(reply.stdout) ? ', hint' : ''}`)),
    ]);
  }
  send(START);
  send(write(MANIFEST, BAD), 'w1');
  send(write(MANIFEST, GOOD), 'w2');
  for (const id of ['b1', 'b2', 'b3']) {
    send(bash('npm run build'), id);
    send(id === 'b3' ? ran('npm run build') : failed('npm run build', "Cannot find module 'x'"), id);
  }
  p.write(MANIFEST, BAD);
  for (const again of [false, true, true, true]) send(stop(again));
  const lines = p.hardgate(['log', '--format', 'json']).stdout.trimEnd().split('\n');
  const log = lines.map((line) => JSON.parse(line)).map(({ event, verdict, id }) => [event, verdict, id]);
  return { answers, log, stats: p.hardgate(['log', '--stats']).stdout };
}

test('two installs answer, log and count as one', () => {
  const one = play(['commandHook']);
  expect(one.answers.flat().join(' ')).toBe(
    'pass refuse pass pass pass pass pass pass, hint pass refuse refuse refuse pass',
  );
  expect(one.stats).toMatch(/hero[\s\S]*missing module/);
  expect(play(['commandHook', 'pluginHook'])).toEqual(one);
});
