import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { CHECKOUT, project } from '../../support/project.js';

const FOLDER = `${CHECKOUT}/adapters/action`;
const action = parse(readFileSync(`${FOLDER}/action.yml`, 'utf8'));

const ruled = () =>
  project({
    '.hardgate/rules/n.yaml': 'id: N\nfiles: "**/*.json"\nassert: { "==": [{ var: n }, 1] }\n',
    'good $(one).json': { n: 1 },
    '--bad.json': { n: 2 },
  });

/** Runs the checking step as the runner would. */
function runAction(p, inputs = {}) {
  const { run, env } = action.runs.steps.at(-1);
  const filled = (text) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const variables = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, filled(text)]));
  return p.spawn('bash', ['-eo', 'pipefail', '-c', run], { env: { ...variables, GITHUB_ACTION_PATH: FOLDER } });
}

test.each([
  [{}, 1, /^::error file=--bad\.json,line=2/],
  [{ paths: 'good $(one).json\n\n' }, 0, /pass/],
  [{ paths: 'good $(one).json\n--bad.json' }, 1, /files: 2/],
  [{ paths: 'absent.json' }, 2, /::error.*absent\.json/],
  [{ paths: 'good $(one).json', locked: 'true' }, 2, /lock/],
  [{ locked: 'yes' }, 2, /must be true or false/],
  [{ changed: 'no-such-ref' }, 2, /::error/],
  [{ shard: '1/1', format: 'text' }, 1, /^block N/],
])('with %j it exits %i', (inputs, code, output) => {
  expect(runAction(ruled(), inputs)).toMatchObject({ code, stdout: expect.stringMatching(output) });
});

test('a report goes to its file, is not itself checked, and keeps the exit code', () => {
  const p = ruled();
  expect(runAction(p, { format: 'json', output: 'out/report.json' }).code).toBe(1);
  expect(JSON.parse(p.read('out/report.json'))).toMatchObject({ verdict: 'block', checked: { files: 2 } });
});

test('no expression is pasted into a script', () => {
  for (const { run } of action.runs.steps) expect(run).not.toContain('${{');
});

test.each(parse(readFileSync(`${CHECKOUT}/.pre-commit-hooks.yaml`, 'utf8')))(
  'the pre-commit hook $id blocks',
  ({ entry }) => {
    const p = ruled();
    p.git('init', '-q');
    p.git('add', '-A');
    const [script, ...args] = entry.split(' ');
    expect(p.spawn(`${CHECKOUT}/${script}`, args).code).toBe(1);
  },
);

test.skipIf(spawnSync('actionlint', ['-version']).error)('actionlint accepts the action, and knows its inputs', () => {
  const lint = (given) => {
    const steps = [{ uses: './action', with: given }];
    const p = project({
      'action/action.yml': readFileSync(`${FOLDER}/action.yml`, 'utf8'),
      '.github/workflows/gate.yml': stringify({ on: 'push', jobs: { check: { 'runs-on': 'ubuntu-latest', steps } } }),
    });
    p.commit();
    return spawnSync('actionlint', { cwd: p.root }).status;
  };
  const every = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, 'x']));
  expect([lint(every), lint({ misspelt: 'x' })]).toEqual([0, 1]);
});
