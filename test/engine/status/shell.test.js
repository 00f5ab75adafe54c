import { describe, expect, test } from 'vitest';
import { audit } from './audit.js';

const STRICT = 'set -euo pipefail\n';
const bash = (body, files, gates) => audit('publish.sh', `#!/usr/bin/env bash\n${body}\n`, files, gates);
const sh = (body) => audit('publish.sh', `#!/bin/sh\n${body}\n`);

const LOST = [
  'GATE | tee log && publish',
  'GATE\npublish',
  'GATE\necho done',
  'GATE || return\npublish',
  'if GATE; then publish; fi',
  `${STRICT}GATE || true\npublish`,
  `${STRICT}GATE || echo failed\npublish`,
  `${STRICT}! GATE\npublish`,
  `${STRICT}GATE && echo ok\npublish`,
  `${STRICT}set +e\nGATE\npublish`,
  `${STRICT}set +o pipefail\nGATE | cat\npublish`,
  `${STRICT}f() { local out=$(GATE); }\nf\npublish`,
  `${STRICT}echo "$(GATE)"\npublish`,
  `${STRICT}cat <<E\n$(GATE)\nE\npublish`,
  `${STRICT}out=$(GATE; echo done)\npublish`,
  `${STRICT}while read -r line; do echo "$line"; done < <(GATE)\npublish`,
  `${STRICT}(GATE; echo ok) && publish`,
  `${STRICT}GATE || (echo no; exit 1) || true\npublish`,
  'GATE || (echo no; exit 1)\npublish',
  `${STRICT}GATE | publish`,
  `${STRICT}GATE & pid=$!\npublish\nwait $pid`,
  `${STRICT}trap publish EXIT\nGATE`,
  `${STRICT}trap 'rm -f x; exit 0' EXIT\nGATE\npublish`,
  `${STRICT}bash -c 'GATE | tee log'\npublish`,
  `${STRICT}bash <<E\nGATE\npublish\nE`,
  `${STRICT}[ -n "\${FORCE:-}" ] && set +e\nGATE\npublish`,
  'GATE; rc=$?; [ $rc -eq 1 ] && exit 1\npublish',
  'GATE; echo "$?"; [ $? -eq 0 ] || exit 1\npublish',
  'if ! GATE; then exit $?; fi\npublish',
  'GATE; rc=$?\n./to-production.sh\nexit $rc',
  'GATE || { npm publish; exit 1; }',
  'for f in posts/*; do GATE "$f"; done && publish',
  'for f in posts/*; do GATE "$f"; rc=$?; done; exit $rc',
  'for i in 1 2 3; do GATE && break; done\npublish',
  'failed=0\nls | while read -r f; do GATE "$f" || failed=1; done\n[ $failed = 0 ] && publish',
  'n=0\nuntil GATE; do n=$((n+1)); [ $n -ge 5 ] && break; done\npublish',
  'CHECK="npx hardgate check"\n$CHECK\npublish',
  '"${HARDGATE:-hardgate}" check\npublish',
  'BIN=$(command -v hardgate)\n"$BIN" check\npublish',
  'release() { GATE; publish; }\n"$@"',
  'case "$1" in release) GATE; publish;; esac',
  'if a; then C="GATE"; elif b; then C="GATE --staged"; else C="GATE x"; fi\n$C\npublish',
  'GATE; rc=$?\nnpm publish report >publish.log\nexit $rc',
  'for h in a/hardgate b/hardgate hardgate; do [ -x $h ] && break; done\n$h check\npublish',
  'hardgate run -- build\npublish',
  'hardgate run -c "GATE || true; publish"',
  'docker run --rm img hardgate check\npublish',
  'ssh host "GATE; publish"',
  ...['test', 'diff main', 'doctor', 'wrap -- lint'].map((words) => `hardgate ${words}\npublish`),
  ...['npx -y hardgate@1', 'pnpm exec hardgate', 'yarn hardgate', 'timeout 9 ./node_modules/.bin/hardgate'].map(
    (program) => `${program} check\npublish`,
  ),
];

const HELD = [
  'GATE',
  'exec GATE',
  'GATE && publish',
  'GATE || exit\npublish',
  `${STRICT}GATE | tee log\npublish`,
  `${STRICT}time GATE\npublish`,
  `${STRICT}GATE || (echo no; exit 1)\npublish`,
  `${STRICT}f() { local out; out=$(GATE); }\nf\npublish`,
  `${STRICT}shopt -s inherit_errexit\nout=$(GATE; echo done)\npublish`,
  `${STRICT}set +e\nGATE\nrc=$?\nset -e\nif [[ "$rc" != "0" ]]; then exit "$rc"; fi\npublish`,
  `${STRICT}tmp=$(mktemp -d)\ntrap 'docker rm -f x; rm -rf "$tmp"; ./stop-db' EXIT\nGATE\npublish`,
  `${STRICT}finish() { local rc=$?; rm -f x; exit $rc; }\ntrap finish EXIT\nGATE\npublish`,
  `${STRICT}GATE & a=$!\nnpm test & b=$!\nwait $a\nwait $b\npublish`,
  `${STRICT}pids=()\nfor f in posts/*; do GATE "$f" & pids+=($!); done\nfor p in "\${pids[@]}"; do wait "$p"; done\npublish`,
  `${STRICT}find posts -name '*.json' -exec GATE {} +\npublish`,
  `${STRICT}git ls-files -z | xargs -0 GATE\npublish`,
  `${STRICT}run() { echo "+ $*"; "$@"; }\nrun GATE\nrun publish`,
  `${STRICT}CHECK=(npx hardgate check)\n"\${CHECK[@]}"\npublish`,
  'GATE | tee log\n[ "${PIPESTATUS[0]}" -eq 0 ] || exit 1\npublish',
  'GATE | tee log\nrc=("${PIPESTATUS[@]}")\n(( rc[0] == 0 )) || exit 1\npublish',
  'GATE\ncase $? in 0) publish;; 1) echo blocked; exit 1;; *) exit 2;; esac',
  'die() { echo "$*" >&2; ./page-oncall; exit 1; }\nbuild || die build\nGATE && publish || die gate',
  'GATE; rc=$?\ncp report.json out/\nrm -rf tmp\nexit $rc',
  'failed=0\nGATE || failed=1\nnpm test || failed=1\nnpm run lint || failed=1\nexit $failed',
  'ok=true\nGATE || ok=false\nif $ok; then publish; else exit 1; fi',
  'while read -r f; do GATE "$f" || ((errors++)); done <list\n(( errors > 0 )) && exit 1\npublish',
  'bad=()\nwhile read -r f; do GATE "$f" || bad+=("$f"); done <list\n[ ${#bad[@]} -eq 0 ] || exit 1\npublish',
  'bad=""\nfor f in posts/*; do GATE "$f" || bad="$bad $f"; done\n[ -z "$bad" ] || exit 1\npublish',
  'rc=0\nfor ((i = 0; i < 9; i++)); do GATE "$i"; rc=$((rc | $?)); done\nexit $rc',
  'until GATE; do sleep 1; done\npublish',
  "trap 'exit 1' ERR\nGATE\npublish",
  '{ GATE; echo $? >rc; } | tee log\n[ "$(cat rc)" = 0 ] || exit 1\npublish',
  'GATE; [[ $? =~ ^0$ ]] || exit 1\npublish',
  'must() { [ $? -eq 0 ] || exit 1; }\nGATE\nmust\npublish',
  'each() { GATE "$1" || exit; [ -d "$1" ] && each "$1/.."; true; }\neach "$PWD"\npublish',
  'GATE; rc=$?\ncurl -d "$rc" "$SLACK_WEBHOOK"\ndocker compose down\nexit $rc',
  'log=""\nwhile read -r f; do out=$(GATE "$f") || exit; log="$log hardgate: $out"; done <list\npublish',
  'hardgate run -- publish',
  'hardgate run -c "build | tee log; publish"',
  'GATE || true # hardgate: advisory\npublish',
  '# hardgate: advisory, until the old posts are fixed\nGATE || true\npublish',
];

describe('under bash', () => {
  test.for(LOST)('lost: %j', (body) => expect(bash(body).verdict).toBe('block'));
  test.for(HELD)('held: %j', (body) => {
    const { findings, gates } = bash(body);
    expect(findings).toEqual([]);
    expect(gates).toBeGreaterThan(0);
  });
  test.for([
    'hardgate init; hardgate lock; hardgate log | tail; hardgate explain X; hardgate --version; GATE --help',
    'echo "GATE | tee log"; git commit -m "GATE"; npm install hardgate; command -v hardgate # GATE',
    "cat <<'E'\nGATE\nE",
  ])('no gate: %j', (body) => expect(bash(`${body}\npublish`)).toMatchObject({ findings: [], gates: 0 }));
  test.for([
    'GATE && (publish',
    'mystery GATE && publish',
    'alias g="GATE"\ng\npublish',
    'concurrently "GATE" build',
    'source ./missing.sh\nGATE && publish',
    'echo "GATE; publish" | sh',
  ])('cannot be followed: %j', (body) => expect(bash(body).verdict).toBe('undecidable'));
});

test.for([
  ['GATE; rc=$?; if [[ $rc -ne 0 ]]; then exit 1; fi; publish', 'block'],
  ['GATE; if [ $? == 0 ]; then :; else exit 1; fi; publish', 'pass'],
  ['GATE &>/dev/null && publish', 'block'],
  ["trap 'exit 1' ERR; GATE; publish", 'block'],
  ['set -e; out=$(GATE; echo done); publish', 'pass'],
  ['set -o pipefail; GATE | tee log && publish', 'undecidable'],
])('under sh, %j is %s', ([body, verdict]) => expect(sh(body).verdict).toBe(verdict));

test('the first line can set options', () => {
  expect(audit('a.sh', '#!/bin/sh -e\nGATE\npublish\n').verdict).toBe('pass');
  expect(audit('a.sh', '#!/usr/bin/env -S bash -eo pipefail\nGATE | cat\npublish\n').verdict).toBe('pass');
});

test.for([
  ['python3 tools/check_hero.py a', 'check_hero.py'],
  ['"$ROOT/check_hero.py"', 'tools/check_hero.py'],
  ['conftest test deploy', 'conftest test'],
  ['npm run lint', 'npm run lint'],
])('%j is the gate %j of the config', ([line, gate]) => {
  expect(bash(`${line} | tee log && publish`, {}, [gate]).verdict).toBe('block');
  expect(bash(`${line} | tee log && publish`).verdict).toBe('pass');
});

describe('other files', () => {
  const files = {
    'ci/check.sh': '#!/bin/sh\nGATE\n',
    'ci/lib.sh': 'set -e\nverify() { GATE; }\n',
    'package.json': '{"scripts":{"check":"GATE"}}',
    Makefile: 'check:\n\tGATE\n',
  };
  test.for([
    './ci/check.sh',
    'sh "$(dirname "$0")/ci/check.sh"',
    'cd ci; bash check.sh',
    'npm run -s check',
    'make check',
  ])('%j stands for its gate', (call) => {
    expect(bash(`${call} && publish`, files)).toMatchObject({ findings: [], gates: 1 });
    expect(bash(`${call}\npublish`, files).findings).toMatchObject([{ file: 'publish.sh', line: 2 }]);
  });
  test('a sourced file gives its options and functions', () => {
    expect(bash('. ./ci/lib.sh\nverify\npublish', files)).toMatchObject({ findings: [], gates: 1 });
  });
});

test('a finding says where, what gets through, and what to write', () => {
  const [finding] = bash('GATE\nif [ $? -eq 1 ]; then exit 1; fi\nnpm publish').findings;
  expect(finding).toMatchObject({ file: 'publish.sh', line: 2, column: 1, fix: 'hardgate check || exit' });
  expect(finding.message).toContain('says no (2), `npm publish` (publish.sh:4) still runs');
});

test.for([
  [bash, 'GATE | tee log && publish'],
  [sh, "GATE 'a b' | tee log && publish"],
  [bash, 'GATE; publish'],
  [bash, 'GATE || true; publish'],
  [bash, 'GATE || echo no; publish'],
  [bash, 'set -e; GATE && echo ok; publish'],
  [bash, '! GATE; publish'],
  [bash, 'for f in *; do GATE "$f"; done && publish'],
  [bash, 'find . -exec GATE {} \\; && publish'],
  [sh, 'GATE &>log; publish'],
])('the corrected line holds: %# ', ([run, line]) => {
  const [{ fix }] = run(line).findings;
  expect(run(fix)).toMatchObject({ findings: [], gates: 1 });
});

test('many independent branches do not multiply', () => {
  const branches = Array.from({ length: 300 }, (_, n) => `if probe ${n}; then v${n}=1; else v${n}=2; fi`).join('\n');
  expect(
    bash(`failed=0\nGATE || failed=1\nexit_early=0\n[ $failed = 0 ] || exit 1\n${branches}\npublish`).verdict,
  ).toBe('pass');
  expect(bash(`${branches}\nGATE\npublish`).verdict).toBe('block');
});
