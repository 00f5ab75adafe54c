import { describe, expect, test } from 'vitest';
import { bad, blog, CONFIG, G07B, LOCK, MANIFEST, RULE, WIDENED } from '../support/blog.js';
import { decision, project } from '../support/project.js';

const rule = (id) => `id: ${id}\ncommand: ${id}\nassert: false\n`;
const base = {
  [CONFIG]: 'packs: [stuck, ./team]\n',
  'team/a.yaml': 'let: { allowed: false }\n---\nid: TEAM\ncommand: x\nassert: { use: allowed }\n',
  '.hardgate/rules/s.yaml': 'id: S\nfiles: posts/*/manifest.json\nschema: ../s.json\n',
  '.hardgate/s.json': { required: ['images'] },
};
const apply = (p, changes) => {
  for (const [name, content] of Object.entries(changes)) content === null ? p.remove(name) : p.write(name, content);
};

test.each([
  ['nothing', {}, true],
  ['comments and line ends', { [RULE]: `# why\n${G07B}`.replaceAll('\n', '\r\n') }, true],
  [
    'key order and file name',
    { [RULE]: null, '.hardgate/rules/x/moved.yml': `${G07B.replace('id: G07b\n', '')}id: G07b\n` },
    true,
  ],
  ["a schema's layout", { '.hardgate/s.json': '{"required":["images"]}' }, true],
  ['a new rule', { '.hardgate/rules/new.yaml': rule('NEW') }, true],
  ['a new pack, and another order', { [CONFIG]: 'packs: [./team, git, stuck]' }, true],
  ['a widened rule', { [RULE]: WIDENED }, false],
  ['a lower level', { [RULE]: `${G07B}level: warn` }, false],
  ['a removed rule', { [RULE]: null }, false],
  ['a schema', { '.hardgate/s.json': {} }, false],
  ["a pack's shared expression", { 'team/a.yaml': base['team/a.yaml'].replace('false', 'true') }, false],
  ['a removed pack', { [CONFIG]: 'packs: [./team]' }, false],
  ['a narrowed pack', { [CONFIG]: 'packs: [{ name: stuck, files: x/** }, ./team]' }, false],
  ['an ignore', { [CONFIG]: `${base[CONFIG]}ignore: [x]` }, false],
  ['a waiver', { [CONFIG]: `${base[CONFIG]}waivers: [{ rule: G07b, reason: x, until: 2099-01-01 }]` }, false],
])('changing %s', (_, changes, free) => {
  const p = blog(base);
  expect(p.hardgate(['lock']).code).toBe(0);
  p.commit();
  apply(p, changes);
  const codes = [
    p.check('--locked'),
    p.hardgate(['run', '--', 'touch', 'published']),
    p.hardgate(['diff', 'HEAD']),
  ].map(({ code }) => code);
  expect([...codes, p.has('published')]).toEqual(free ? [0, 0, 0, true] : [2, 2, 1, false]);
  p.hardgate(['lock']);
  expect([p.check('--locked').code, p.hardgate(['diff', 'HEAD']).code]).toEqual([0, free ? 0 : 1]);
});

test('an approved schema still holds at the hook', () => {
  const p = blog({ ...base, [RULE]: rule('OTHER') });
  p.hardgate(['lock']);
  p.write('.hardgate/s.json', {});
  expect(decision(p.Write(MANIFEST, {}))).toBe('refuse');
});

test('invalid rules are never locked', () => {
  const p = blog({ [RULE]: 'id: [' });
  expect([p.hardgate(['lock']).code, p.has(LOCK)]).toEqual([2, false]);
});

test('branches that change neighbouring rules merge', () => {
  const p = blog({ '.hardgate/rules/a.yaml': rule('A'), '.hardgate/rules/b.yaml': rule('B') });
  const change = (name, id) => {
    p.write(`.hardgate/rules/${name}.yaml`, `${rule(id)}level: ask\n`);
    p.hardgate(['lock']);
    p.commit();
  };
  change('c', 'C');
  p.git('branch', 'topic');
  change('a', 'A');
  p.git('checkout', '-q', 'topic');
  change('b', 'B');
  expect([p.git('merge', '-q', 'main', '-m', 'merge').code, p.check('--locked').code]).toEqual([0, 0]);
});

describe('diff', () => {
  test('shows the change, the examples that now pass and the files that flip', () => {
    const p = blog({ [MANIFEST]: bad });
    p.commit();
    p.write(RULE, WIDENED.split('examples:')[0]);
    expect(p.hardgate(['diff', 'HEAD']).stdout).toMatch(
      /changed rule G07b\n {2}- assert.*\+ assert.*now passes.*stat-template.*posts\/a\/manifest.json: block → pass/s,
    );
  });

  test.each([
    ['a removed lock', { [LOCK]: null }, 'HEAD', 1],
    ['an emptied lock', { [LOCK]: { version: 1 } }, 'HEAD', 1],
    ['the last rule removed', { [RULE]: null }, 'HEAD', 1],
    ['an invalid rule', { [RULE]: 'id: [' }, 'HEAD', 2],
    ['an unknown ref', {}, 'nope', 2],
  ])('%s', (_, changes, ref, code) => {
    const p = blog();
    p.hardgate(['lock']);
    p.commit();
    apply(p, changes);
    expect(p.hardgate(['diff', ref]).code).toBe(code);
  });

  test.each([['removed'], ['led elsewhere', 'loose.yaml']])(
    'a linked rule file that is %s needs a reviewer',
    (_, target) => {
      const p = project({
        'strict.yaml': G07B,
        'loose.yaml': WIDENED,
        '.hardgate/rules/b.yaml': G07B.replace('G07b', 'B'),
      });
      p.link('../../strict.yaml', RULE);
      p.commit();
      p.remove(RULE);
      if (target) p.link(`../../${target}`, RULE);
      expect(p.hardgate(['diff', 'HEAD'])).toMatchObject({ code: 1, stdout: expect.stringContaining('rule G07b') });
    },
  );

  test('a first standard is only an addition', () => {
    const p = project({ 'a.txt': '' });
    p.commit();
    p.write(RULE, G07B);
    expect(p.hardgate(['diff', 'HEAD']).code).toBe(0);
  });
});
