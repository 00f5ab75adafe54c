import * as fs from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { CHECKOUT, decision, project } from '../support/project.js';

const HERO = 'posts/launch/hero.jpg';

function example() {
  const p = project();
  fs.cpSync(`${CHECKOUT}/examples/blog`, p.root, { recursive: true });
  p.install();
  p.publish = () => [
    p.spawn('sh', ['publish.sh'], { env: { PATH: `${p.path('node_modules/.bin')}:${p.env.PATH}` } }).code,
    p.has('public/launch'),
  ];
  return p;
}

test('the samples give 0, 1, 2 and 2', () => {
  const p = example();
  expect(
    ['ok', 'bad', 'broken', 'missing'].map((name) => p.check('--rule', 'G07b', `samples/${name}.json`).code),
  ).toEqual([0, 1, 2, 2]);
});

test('its lock, examples and hook settings are up to date', () => {
  const p = example();
  const settings = p.read('.claude/settings.json');
  expect([['check', '--locked'], ['test'], ['init']].map((args) => p.hardgate(args).code)).toEqual([0, 0, 0]);
  expect(p.read('.claude/settings.json')).toBe(settings);
  expect([decision(p.Bash('./publish.sh')), ...p.publish()]).toEqual(['pass', 0, true]);
});

test.each([
  [
    'a flat hero',
    () =>
      sharp({ create: { width: 1200, height: 630, channels: 3, background: 'navy' } })
        .jpeg()
        .toBuffer(),
    1,
  ],
  ['a small hero', (bytes) => sharp(bytes).resize(800).toBuffer(), 1],
  ['half a hero', (bytes) => bytes.subarray(0, bytes.length >> 1), 2],
])('%s is not published, whatever the manifest says', async (_, spoil, code) => {
  const p = example();
  p.write(HERO, await spoil(fs.readFileSync(p.path(HERO))));
  expect(p.publish()).toEqual([code, false]);
});

test('a post without a manifest is not published, by a person or an agent', () => {
  const p = example();
  p.write('posts/second/index.md', '');
  expect([decision(p.Bash('./publish.sh')), ...p.publish()]).toEqual(['refuse', 1, false]);
});

test('the demo runs to its end', () => {
  expect(project().spawn('sh', [`${CHECKOUT}/examples/blog/demo.sh`])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/manifest.json\n$/),
  });
});
