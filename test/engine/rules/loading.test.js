import { describe, expect, test } from 'vitest';
import { testRule, testSignals } from '../../../engine/judge/self-test.ts';
import { readStandard } from '../../../engine/rules/gate.ts';
import { shippedPacks } from '../../../engine/rules/packs.ts';
import { CONFIG, G07B, RULE } from '../../support/blog.js';
import { inMemory, ROOT } from '../../support/memory.js';

const problemsOf = (files) =>
  inMemory(files)
    .gate.problems.map(({ file, line, message }) => `${file}:${line} ${message}`)
    .join('\n');
const head = 'id: X\nfiles: a.json\n';

describe('an invalid rule names its place and cause', () => {
  test.each([
    [`${head}assert: true\nlevle: warn`, /:4 unknown key "levle"; did you mean "level"/],
    [`${head}asert: true`, /^[^\n]*:3 unknown key "asert"; did you mean "assert"\?$/],
    [`${head}assert: { or: [true, { matchs: [a, b] }] }`, /:3 unknown operator "matchs"; did you mean "matches"/],
    [`${head}assert: { "==": [1, 1], "!=": [1, 2] }`, /:3 an operator stands alone/],
    [`${head}assert: { "==": [1] }`, /:3 "==" takes 2 arguments, but has 1/],
    [`${head}assert: { not: [true, true] }`, /takes 1 argument, but has 2/],
    [`${head}assert: { and: [] }`, /at least 1/],
    [`${head}assert: { eq: [1, 1] }`, /unknown operator "eq"; did you mean "=="/],
    [`${head}assert: true\nseverity: warn`, /unknown key "severity"; did you mean "level"/],
    [`${head}assert: { not: { exists: "a.b[0].c" } }`, /:3 a path has no brackets; write "a.b.0.c"/],
    [`${head}assert: { matches: [{ var: a }, "\\bword"] }`, /:3 this regex holds a backspace/],
    ['id: X\ncommand: kubectl delete *\nassert: false', /:2 "kubectl delete \*" is not a command/],
    ['id: X\ncommand: [ls, Bash(ls)]\nassert: false', /"Bash\(ls\)" is not a command/],
    [`${head}assert: { log: 1 }`, /unknown operator "log"/],
    [`${head}assert:\n  !: true`, /:4 /],
    [`${head}assert: { matches: [a, "("] }`, /:3 Invalid regular expression/],
    [`${head}assert: { matches: [a, '\\Aa'] }`, /JavaScript has no \\A/],
    [`${head}assert: { matches: [a, '\\p{Nope}'] }`, /Invalid regular expression/],
    [`${head}let: { a: { matches: [a, "["] } }\nassert: true`, /:3 Invalid regular/],
    [`${head}assert: { image: [a.png, widht] }`, /did you mean "width"/],
    [`${head}let: { least: 1 }\nassert: { use: leats }`, /:4 no let is named "leats"; did you mean "least"/],
    [`${head}let: { a: { use: b }, b: { use: a.x } }\nassert: true`, /depends on itself/],
    [`${head}assert: true\nlevel: error`, /:4 "error" is not one of block, ask, warn/],
    [`${head}assert: { "==": [1, 0644] }`, /:3 /],
    [`${head}assert: "false"`, /takes logic, true or false/],
    [`${head}assert:`, /takes logic, true or false/],
    ['id: X\nfiles: "{a.json"\nassert: true', /not closed/],
    [head, /at least one of assert, schema and requires/],
    [`${head}command: ls\nassert: true`, /exactly one subject/],
    ['files: a\nassert: true', /"id" is missing/],
    ['id: 7\nfiles: a\nassert: true', /"id" must be text/],
    ['id: hardgate/mine\nfiles: a\nassert: true', /hardgate's own/],
    ['id: X\ncommand: ls\nformat: json\nassert: true', /only in a rule with "files"/],
    ['id: X\nfiles: "!a"\nassert: true', /only exclude/],
    ['id: X\nfiles: ../a\nassert: true', /stay inside/],
    ['id: X\nfiles: /a\nassert: true', /relative to the project's root/],
    ['id: X\nfiles: posts\\*.json\nassert: true', /must use \//],
    [`${head}requires: [Y]`, /no valid rule has that id/],
    [`${head}requires: [X]`, /requires itself/],
    [`${head}requires: Y\n---\nid: Y\ncommand: ls\nassert: true`, /not a rule about files or folders/],
    [`${head}schema: { requird: [a] }`, /unknown keyword "requird"; did you mean "required"/],
    [`${head}schema: { type: strin }`, /invalid schema/],
    [`${head}schema: { format: emial }`, /unknown format/],
    [`${head}schema: { $ref: "https://example.com/a.json" }`, /can't resolve reference/],
    [`${head}schema: https://example.com/a.json`, /never fetched/],
    [`${head}schema: nope.json`, /no schema file/],
    [`${head}schema: /outside.json`, /outside the project/],
    [`${head}schema: { $schema: "http://json-schema.org/draft-04/schema#" }`, /not supported/],
    [`${head}assert: true\nexamples: { pass: [{ $subject: 1, $file: {} }] }`, /did you mean "\$files"/],
    [`${G07B}---\n${G07B}`, /already used in .*G07b.yaml:1/],
    ['let: { a: 1 }\n---\nlet: { a: 2 }', /already shared/],
    ['signal: x\nmatches: "("\nremedy: y', /Invalid regular/],
    ['- id: X', /must be a mapping/],
    ['# later', /holds no rule/],
  ])('%j', (text, cause) => {
    expect(problemsOf({ [RULE]: text, '/outside.json': {} })).toMatch(cause);
  });
});

test.each([
  [{ '.hardgate/rules/a.yaml.txt': '' }, /a\.yaml\.txt.*not a rule file/],
  [{ '.hardgate/config.yml': 'packs: [git]' }, /does not read this name/],
  [{ [CONFIG]: 'pack: [git]' }, /did you mean "packs"/],
  [{ [CONFIG]: 'packs: [stcuk]' }, /no pack "stcuk"; did you mean "stuck"/],
  [{ [CONFIG]: 'packs: [../beside]', '/home/user/beside/a.yaml': G07B }, /outside the project/],
  [{ [CONFIG]: 'packs: [./docs]', 'docs/a.md': '' }, /holds no rule file/],
  [{ [CONFIG]: 'ignore: [a]\n---\nignore: [b]' }, /one document/],
  [{ [CONFIG]: 'waivers: [{ rule: G07b, until: 2027-01-01 }]' }, /"reason" is missing/],
  [{ [CONFIG]: 'waivers: [{ rule: G07b, reason: " ", until: 2027-01-01 }]' }, /cannot be empty/],
  [{ [CONFIG]: 'waivers: [{ rule: G07b, reason: old }]' }, /"until" is missing/],
  [{ [CONFIG]: 'waivers: [{ rule: G07b, reason: old, until: 2027-02-30 }]' }, /not a date/],
  [{ '.hardgate/lock.json': '{' }, /lock\.json/],
  [{ '.hardgate/lock.json': { version: 2 } }, /lock\.json/],
])('%j is a problem', (files, cause) => {
  expect(problemsOf({ [RULE]: G07B, ...files })).toMatch(cause);
});

test('a project with no rules is a problem', () => {
  expect(problemsOf({ [CONFIG]: '# nothing yet\n' })).toMatch(/no rules/);
});

test('notes, backups and an empty config are no problem', () => {
  const extras = {
    '.hardgate/rules/README.md': '',
    '.hardgate/rules/.DS_Store': '',
    '.hardgate/rules/G07b.yaml~': '',
    [CONFIG]: 'packs:\n',
  };
  expect(problemsOf({ '.hardgate/rules/deep/G07B.YML': `\ufeff${G07B.replaceAll('\n', '\r\n')}`, ...extras })).toBe('');
});

test('valid rules still load beside an invalid one', () => {
  expect(inMemory({ [RULE]: `${G07B}---\nid: X` }).gate.current.rules.map(({ id }) => id)).toContain('G07b');
});

test('packs still load beside a fault in the config', () => {
  expect(inMemory({ [CONFIG]: 'packs: [secrets]\nignor: []' }).bash('cat .env').verdict).toBe('block');
});

test("a pack's own folder survives a wider one in the config", () => {
  const files = {
    [CONFIG]: 'packs: [{ name: github-actions, files: .github/** }]',
    '.github/dependabot.yml': 'version: 2',
    '.github/workflows/a.yml': 'on: push\njobs: { a: { steps: [] } }',
  };
  expect(
    inMemory(files)
      .check()
      .findings.map(({ file }) => file),
  ).toEqual(['.github/workflows/a.yml']);
});

test('rules share the value of a let only if it means the same to each', () => {
  const rule = (id, n) =>
    `id: ${id}\nfiles: a.json\nlet: { n: ${n}, small: { "<": [{ use: n }, 2] } }\nassert: { use: small }\n`;
  expect(inMemory({ [RULE]: `${rule('A', 1)}---\n${rule('B', 3)}`, 'a.json': {} }).check().findings).toMatchObject([
    { rule: 'B' },
  ]);
});

describe('packs', () => {
  const shared = {
    'lets.yaml': 'let: { limit: 3, small: { "<": [{ var: n }, { use: limit }] } }',
    'a.yaml': 'id: P\nfiles: ["**/*.json", "!**/skip.json"]\noptional: true\nassert: { use: small }',
  };
  const under = (folder) =>
    Object.fromEntries(Object.entries(shared).map(([name, text]) => [`${folder}/${name}`, text]));
  const flagged = (config, folder = 'team') => {
    const files = Object.fromEntries(
      ['a.json', 'x/a.json', 'x/deep/b.json', 'x/skip.json', 'x/c.data'].map((name) => [name, { n: 5 }]),
    );
    const project = inMemory({ [CONFIG]: config, ...under(folder), ...files, 'x/README.md': '' });
    expect(project.gate.problems).toEqual([]);
    return project.check().findings.map(({ file }) => file);
  };

  test.each([
    ['./team', 'team'],
    ['team-rules', 'node_modules/team-rules/rules'],
    ['"@team/rules"', 'node_modules/@team/rules'],
  ])('%s is read from %s, and shares its lets', (name, folder) => {
    expect(flagged(`packs: [${name}]`, folder)).toEqual(['a.json', 'x/a.json', 'x/deep/b.json']);
  });

  test.each([
    ['x/**', ['x/a.json', 'x/deep/b.json']],
    ['x', ['x/a.json', 'x/deep/b.json']],
    ['x/*', ['x/a.json']],
    ['"x/*.data"', ['x/c.data']],
    ['[x/**, "!x/deep"]', ['x/a.json']],
  ])('files: %s', (files, expected) => {
    expect(flagged(`packs: [{ name: ./team, files: ${files} }]`)).toEqual(expected);
  });

  test('a second use of a pack cannot take files from the first', () => {
    expect(flagged('packs: [./team, { name: ./team, files: ["**", "!x/**"] }]')).toEqual([
      'a.json',
      'x/a.json',
      'x/deep/b.json',
    ]);
  });

  test('every shipped rule and signal gets its examples right', () => {
    const names = shippedPacks(inMemory({ [RULE]: G07B }).location);
    const { definitions, standard, problems } = readStandard(inMemory({ [CONFIG]: `packs: [${names}]` }).location);
    const wrong = definitions.rules.flatMap((definition, at) => testRule(standard, standard.rules[at], definition));
    expect([...problems, ...wrong, ...testSignals(definitions.signals)]).toEqual([]);
    expect(standard.rules.filter(({ fix, title }) => !fix || !title)).toEqual([]);
    expect(definitions.rules.every(({ place }) => !place.file.includes(ROOT))).toBe(true);
  });
});
