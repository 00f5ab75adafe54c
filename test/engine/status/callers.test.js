import { describe, expect, test } from 'vitest';
import { audit } from './audit.js';

/** The line of the one finding, or 0 if the gate holds. */
function lostAt({ findings, gates }) {
  expect(gates).toBeGreaterThan(0);
  expect(findings.map(({ verdict }) => verdict)).toEqual(findings.length > 0 ? ['block'] : []);
  return findings[0]?.line ?? 0;
}

test.for([
  [{ release: 'GATE && npm publish' }, 0],
  [{ prerelease: 'GATE', release: 'npm publish' }, 0],
  [{ check: 'GATE', release: 'npm run check && npm publish' }, 0],
  [{ check: 'GATE', ship: 'npm publish', release: 'run-s check ship' }, 0],
  [{ report: 'GATE || true # hardgate: advisory' }, 0],
  [{ build: 'tsc', release: 'echo "go" && GATE; npm publish' }, 4],
  [{ prerelease: 'GATE | tee log', release: 'npm publish' }, 3],
  [{ release: 'GATE & npm publish' }, 3],
  [{ test: 'GATE', release: 'npm t; npm publish' }, 4],
  [{ check: 'GATE', release: 'node --run check; npm publish' }, 4],
  [{ check: 'GATE', release: 'node --run check && npm publish' }, 0],
  [{ check: 'GATE', release: 'turbo run check; npm publish' }, 4],
  [{ check: 'GATE', release: '$npm_execpath run check; npm publish' }, 4],
  [{ check: 'GATE', release: 'yarn check; npm publish' }, 4],
  [{ precheck: 'GATE', check: 'true', release: 'npm run check || true' }, 5],
  [{ check: 'GATE', ship: 'npm publish', release: 'run-p check ship' }, 5],
])('npm scripts %j', ([scripts, line]) => {
  expect(lostAt(audit('package.json', JSON.stringify({ scripts }, null, 2)))).toBe(line);
});

test.for([
  ['release:\n\t@GATE\n\tpublish', 0],
  ['release: check\n\tpublish\ncheck:\n\tGATE', 0],
  ['release:\n\tGATE && \\\n\t  publish', 0],
  ['SHELL := /bin/bash\n.SHELLFLAGS := -eo pipefail -c\nrelease:\n\tGATE | tee log\n\tpublish', 0],
  ['SHELL = /usr/bin/env bash -o pipefail\nrelease:\n\tGATE | tee log\n\tpublish', 0],
  ['.ONESHELL:\n.SHELLFLAGS = -ec\nrelease:\n\tGATE\n\tpublish', 0],
  ['release:\n\tGATE; rc=$$?; rm -f x; exit $$rc\n\tpublish', 0],
  ['release:\n\tfor f in $(wildcard *.json); do GATE $$f || exit 1; done\n\tpublish', 0],
  ['release:\n\t# hardgate: advisory\n\t-GATE\n\tpublish', 0],
  [
    'MAKEFLAGS += --no-print-directory --warn-undefined-variables\nall: check ship\ncheck:\n\tGATE\nship:\n\tpublish',
    0,
  ],
  ['MAKEFLAGS += -j4\nall: check ship\ncheck:\n\tGATE\nship: check\n\tpublish', 0],
  ['release:\n\t-GATE\n\tpublish', 2],
  ['release:\n\t@-GATE\n\tpublish', 2],
  ['.IGNORE:\nrelease:\n\tGATE\n\tpublish', 3],
  ['MAKEFLAGS += -i\nrelease:\n\tGATE\n\tpublish', 3],
  ['MAKEFLAGS += -k\nall: check ship\ncheck:\n\tGATE\nship:\n\tpublish', 4],
  ['.ONESHELL:\nrelease:\n\techo go\n\tGATE\n\tpublish', 4],
  ['release:\n\techo go; \\\n\tGATE; \\\n\tpublish', 3],
  ['HG ?= npx hardgate\n\nrelease:\n\t$(HG) check | tee log\n\tpublish', 4],
  ['release: ; GATE; publish', 1],
  ['check:\n\tGATE\nrelease:\n\t$(MAKE) check || true\n\tpublish', 4],
  ['define verify\nGATE $(1) | cat\nendef\nrelease:\n\t$(call verify,posts)\n\tpublish', 5],
  ['OUT := $(shell GATE)\nrelease:\n\tpublish', 1],
  ['release:\nifdef CI\n\tGATE || true\nendif\n\tpublish', 3],
])('Makefile %j', ([text, line]) => expect(lostAt(audit('Makefile', `${text}\n`))).toBe(line));

test.for(['release:\n    GATE\n', 'A = $(A) $(B)\nB = $(A)\nx:\n\tGATE $(A)\n', 'x:\n\t$(foreach f,a b,GATE $(f);)\n'])(
  'Makefile that cannot be followed: %j',
  (text) => expect(audit('Makefile', text).verdict).toBe('undecidable'),
);

test.for([
  ['.husky/pre-push', 'GATE\nnpm test\n', 0],
  ['.husky/pre-push', '#!/bin/bash\n. "$(dirname -- "$0")/_/husky.sh"\nGATE | tee log\n', 3],
  ['.git/hooks/pre-push', '#!/bin/sh\nGATE\nnpm test\n', 2],
  ['.git/hooks/pre-commit', 'GATE --staged\nexit 0\n', 1],
])('git hook %s %j', ([name, text, line]) => expect(lostAt(audit(name, text))).toBe(line));

describe('workflows', () => {
  const NAME = '.github/workflows/ship.yml';
  const job = (name, steps, more = '') =>
    `  ${name}:\n    runs-on: ubuntu-latest\n${more && `    ${more}\n`}    steps:\n${steps.map((step) => `      - ${step.replaceAll('\n', '\n        ')}\n`).join('')}`;
  const workflow = (...jobs) => `on: push\njobs:\n${jobs.join('')}`;
  const PUBLISH = 'run: npm publish';

  // The first step is on line 6.
  test.for([
    [['run: |\n  GATE\n  npm publish'], 0],
    [['run: GATE ${{ inputs.path }} | tee log\nshell: bash', PUBLISH], 0],
    [['run: GATE\ncontinue-on-error: false', PUBLISH], 0],
    [['run: GATE', 'if: always()\nuses: actions/upload-artifact@v4', PUBLISH], 0],
    [['run: GATE', 'if: ${{ !cancelled() }}\nuses: github/codeql-action/upload-sarif@v3'], 0],
    [['run: GATE', 'if: failure()\nrun: ./page-oncall', "if: github.ref == 'main'\nrun: npm publish"], 0],
    [['run: GATE\nid: g', `if: always() && steps.g.outcome == 'success'\n${PUBLISH}`], 0],
    [['run: GATE\nid: g\ncontinue-on-error: true', "if: steps.g.outcome != 'success'\nrun: exit 1", PUBLISH], 0],
    [
      [
        'id: g\nrun: |\n  set +e\n  GATE\n  echo "rc=$?" >> "$GITHUB_OUTPUT"',
        'run: exit ${{ steps.g.outputs.rc }}',
        PUBLISH,
      ],
      0,
    ],
    [['run: GATE\ncontinue-on-error: true # hardgate: advisory', PUBLISH], 0],
    [['run: |\n  echo go\n\n  GATE | tee log', PUBLISH], 9],
    [['run: >\n  echo go &&\n  GATE | tee log', PUBLISH], 8],
    [['shell: bash {0}\nrun: |\n  GATE\n  npm publish'], 8],
    [['shell: sh\nrun: GATE | tee log'], 7],
    [['uses: acme/hardgate/adapters/action@v1\ncontinue-on-error: true', PUBLISH], 7],
    [['run: GATE\ncontinue-on-error: ${{ matrix.soft }}', PUBLISH], 7],
    [['run: GATE', `if: always()\n${PUBLISH}`], 7],
    [['run: GATE', 'if: success() || failure()\nuses: actions/deploy-pages@v4'], 7],
    [['run: GATE', "if: '!cancelled()'\nrun: ./to-production.sh"], 7],
    [['run: GATE\nid: g\ncontinue-on-error: true', "if: steps.g.conclusion != 'success'\nrun: exit 1", PUBLISH], 8],
  ])('steps %j', ([steps, line]) => expect(lostAt(audit(NAME, workflow(job('ship', steps))))).toBe(line));

  const gate = job('gate', ['run: GATE']);
  test.for([
    ['needs', [gate, job('ship', [PUBLISH], 'needs: gate')], 0],
    [
      'needs, through another job',
      [gate, job('build', ['run: make'], 'needs: [gate]'), job('ship', [PUBLISH], 'needs: build')],
      0,
    ],
    [
      'a job that publishes nothing',
      [gate, job('test', ['run: cargo build --release', 'uses: actions/upload-artifact@v4'])],
      0,
    ],
    ['a job with its own gate', [gate, job('ship', ['run: GATE', PUBLISH])], 0],
    [
      'a result that is tested',
      [gate, job('ship', [PUBLISH], "needs: gate\n    if: always() && !contains(needs.*.result, 'failure')")],
      0,
    ],
    ['a default shell', [job('gate', ['run: GATE | tee log'], 'defaults: { run: { shell: bash } }')], 0],
    [
      'a job that only prepares',
      [gate, job('test', ['run: uv sync; make release-notes; rsync -a a/ b/', 'uses: actions/configure-pages@v5'])],
      0,
    ],
    [
      'a job between that always runs',
      [gate, job('sum', ['run: echo'], 'needs: gate\n    if: always()'), job('ship', [PUBLISH], 'needs: sum')],
      0,
    ],
    ['an upload with no needs', [gate, job('site', ['run: aws s3 sync out s3://bucket --delete'])], 7],
    ['no needs', [gate, job('ship', [PUBLISH])], 7],
    ['always', [gate, job('ship', [PUBLISH], 'needs: gate\n    if: always()')], 10],
    ['a job that may fail', [job('gate', ['run: GATE'], 'continue-on-error: true')], 5],
  ])('jobs: %s', ([, jobs, line]) => expect(lostAt(audit(NAME, workflow(...jobs)))).toBe(line));

  test('a composite action is followed, alone and from its caller', () => {
    const action = (run) => `runs:\n  using: composite\n  steps:\n    - shell: bash\n      run: ${run}\n`;
    expect(lostAt(audit('gate/action.yml', action('GATE || true')))).toBe(5);
    const caller = workflow(job('ship', ['uses: ./gate\ncontinue-on-error: true']));
    expect(lostAt(audit(NAME, caller, { 'gate/action.yml': action('GATE') }))).toBe(7);
  });

  test.for([
    workflow(job('ship', ['shell: pwsh\nrun: GATE; npm publish'])),
    'jobs: [\n',
    workflow(job('a', ['run: GATE'], 'needs: a')),
  ])('cannot be followed: %j', (text) => expect(audit(NAME, text).verdict).toBe('undecidable'));
});

const workflowOf = (jobs) => ['.github/workflows/a.yml', JSON.stringify({ on: 'push', jobs }, null, 2)];

test.for([
  ['a.sh', 'set -e\nnpm publish\nGATE'],
  ['Makefile', 'release: ship check\nship:\n\tnpm publish\ncheck:\n\tGATE'],
  workflowOf({ a: { steps: [{ run: 'docker buildx build --push .' }, { run: 'GATE' }] } }),
])('in %s, a gate that comes after the publishing is a warning', ([name, text]) => {
  expect(audit(name, text)).toMatchObject({ verdict: 'pass', findings: [{ rule: 'doctor/late-gate' }] });
});

test('a gate that comes between two publishing steps, after another, is in time', () => {
  expect(audit('a.sh', 'set -e\nGATE\n./deploy staging\nGATE\n./deploy prod').findings).toEqual([]);
});

test('a job that sums up the others holds', () => {
  const sum = { needs: ['gate'], if: 'always()', steps: [{ uses: 're-actors/alls-green@release/v1' }] };
  expect(audit(...workflowOf({ gate: { steps: [{ run: 'GATE' }] }, sum })).findings).toEqual([]);
});

const MONOREPO = {
  'apps/web/package.json': JSON.stringify({ name: '@acme/web', scripts: { gate: 'GATE' } }),
  'apps/api/package.json': JSON.stringify({ name: '@acme/api', scripts: { gate: 'eslint .' } }),
};

test.for([
  'npm run gate -w apps/web',
  'npm run gate --workspace=@acme/web',
  'npm run gate -ws',
  'pnpm --filter web gate',
  'pnpm -r run gate',
  'yarn workspace @acme/web gate',
  'yarn workspaces foreach -A run gate',
  'turbo run gate',
  '(cd "$1" && npm run gate)',
])('%s is followed into the package', (call) => {
  const verdict = (joint) => audit('ship.sh', `#!/bin/bash\n${call} ${joint} npm publish\n`, MONOREPO);
  expect([lostAt(verdict('&&')), lostAt(verdict(';'))]).toEqual([0, 2]);
});

test("another package's script of the same name is no gate", () => {
  expect(audit('ship.sh', 'npm run gate -w apps/api; npm publish', MONOREPO).gates).toBe(0);
});

test.for([
  ['concurrently npm:gate npm:deploy', 'undecidable'],
  ["concurrently 'npm run gate' 'npm run deploy'", 'undecidable'],
  ['concurrently npm:serve npm:deploy', 'pass'],
])('%s gives %s', ([all, verdict]) => {
  const scripts = { gate: 'GATE', serve: 'vite', deploy: 'npm publish', all };
  expect(audit('package.json', JSON.stringify({ scripts })).verdict).toBe(verdict);
});
