// Real bash and dash are the oracle. The scripts run only a stub gate, a stub publish step and harmless tools.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { audit } from './audit.js';

const SCRIPTS = Number(process.env.SCRIPTS ?? 300);
const STUBS = {
  // It refuses the item that REFUSE names, or the call that it counts to, and passes any other.
  gate: `echo report; n=1; while read -r _; do n=$((n + 1)); done <"$TRACE"
    case $REFUSE in "$1" | $n) echo "refused $1" >>"$TRACE"; exit $CODE;; esac; echo "passed $1" >>"$TRACE"`,
  publish: 'echo published >>"$TRACE"',
};

const pick = (...choices) => fc.constantFrom(...choices);
const template = (texts, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: texts }, ...values));
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function scripts(shell) {
  const bash = (...choices) => (shell === 'bash' ? choices : []);
  const handler = pick(
    'true',
    'exit',
    'exit 1',
    'exit $?',
    'exit 0',
    'echo no',
    '{ echo no; exit 1; }',
    '{ echo no; exit; }',
    'false',
    'failed=1',
    'n=$((n + 1))',
  );
  const tested = pick(
    '[ $rc -ne 0 ]',
    '[ $rc -eq 1 ]',
    '[ "$rc" != 0 ]',
    '[ $rc -gt 1 ]',
    'test $rc -ge 1',
    '[[ $rc -ne 0 ]]',
    ...bash('(( rc ))', '[[ $rc == [12] ]]', '(( rc == 2 ))'),
  );
  const { step } = fc.letrec((tie) => {
    const inner = tie('step');
    return {
      step: fc.oneof(
        { maxDepth: 3, depthSize: 'medium' },
        pick('gate a', 'gate a', 'gate b', 'env K=1 gate a', 'gate a >/dev/null 2>&1'),
        template`${inner} || ${handler}`,
        template`${inner} && ${pick('echo ok', 'gate b', 'publish')}`,
        template`{ ${inner}; ${fc.oneof(pick('echo done'), inner)}; }`,
        template`( ${pick('', 'set -e; ', 'set +e; ')}${inner}${pick('', '; echo done')} )`,
        template`{ ${inner}; } | ${pick('cat', 'tee log')}`,
        template`! { ${inner}; }`,
        template`if ${inner}; then echo ok; ${pick('', 'else exit 1;', 'else echo no;')} fi`,
        template`if ! { ${inner}; }; then ${handler}; fi`,
        template`{ ${inner}; ${pick('', 'echo late; ')}rc=$?; if ${tested}; then exit $rc; fi; }`,
        template`{ rc=0; ${inner} || rc=$?; case $rc in ${pick('0) ;; *) exit 1;;', '1) exit 1;;', '1|2) exit $rc;;')} esac; }`,
        template`${pick('out=', 'export out=', 'echo ', 'out=x')}$( ${inner}${pick('', '; echo done')} )`,
        template`for item in ${pick('a b', 'b a')}; do ${fc.oneof(pick('gate $item', 'gate $item || exit', 'gate $item || break', 'gate $item || failed=1'), inner)}; done`,
        template`{ i=0; while [ $i -lt 2 ]; do i=$((i + 1)); ${inner}; done; }`,
        template`{ { ${inner}; } & ${pick('wait', 'wait $!', 'pid=$!; echo busy; wait $pid')}; }`,
        fc.tuple(inner, pick('', '; echo done', ' || return', ' || return 0')).map(([body, end]) => {
          const name = `f${body.length}`;
          return `{ ${name}() { ${body}${end}; }; ${name}; }`;
        }),
        template`${pick('sh -c', 'sh -ec', 'bash -c', 'bash -eo pipefail -c', 'eval')} ${inner.map(quote)}`,
        pick(
          'echo a | xargs gate',
          'find a -exec gate {} \\;',
          'find a -exec gate {} +',
          'rc=$(gate a >/dev/null; echo $?) && [ $rc = 0 ]',
          '{ gate a &>/dev/null; }',
          ...bash('cat <(gate a)', '{ gate a | cat; [ "${PIPESTATUS[0]}" = 0 ] || exit 1; }'),
        ),
      ),
    };
  });
  const options = pick(
    '',
    'set -e',
    'set -e',
    "set -e; trap 'echo bye' EXIT",
    "set -e; trap 'exit 0' EXIT",
    ...bash(
      'set -eo pipefail',
      'set -euo pipefail',
      'set -o pipefail',
      'set -eo pipefail; shopt -s inherit_errexit',
      "trap 'exit 1' ERR",
      "set -E; trap 'exit 1' ERR",
    ),
  );
  const ending = pick('\npublish', ' && publish', '', '\n[ $failed = 0 ] && [ $n -eq 0 ] || exit 1\npublish');
  return template`#!/bin/${pick(shell)}\nfailed=0 n=0\n${options}\n${step}${ending}\n`;
}

/**
 * `loses` if a refused item is followed by a publish or by exit 0. A script that asks about one item twice, and
 * loses only when the two answers differ, may be a retry or a fault: it is `unclear`, as is one that meets no refusal.
 */
function realOutcome(folder, shell, script) {
  const trace = join(folder, 'trace');
  const runsWith = (...refused) =>
    refused.flatMap((REFUSE) =>
      ['1', '2'].flatMap((CODE) => {
        fs.writeFileSync(trace, '');
        const env = { PATH: `${folder}:/usr/bin:/bin`, TRACE: trace, REFUSE, CODE };
        const { status } = spawnSync(shell, ['-c', script], { cwd: folder, env, timeout: 10_000 });
        const events = fs.readFileSync(trace, 'utf8');
        return events.includes('refused') ? [status === 0 || /refused.*published/s.test(events)] : [];
      }),
    );
  const steady = runsWith('a', ...(/gate [b$]/.test(script) ? ['b'] : []));
  if (steady.includes(true)) return 'loses';
  const repeats = /gate.*gate|for |while /s.test(script);
  return steady.length === 0 || (repeats && runsWith('1', '2', '3').includes(true)) ? 'unclear' : 'holds';
}

test.for(['bash', 'dash'])(
  'doctor finds every verdict that %s loses, with few false alarms',
  async (shell, { skip }) => {
    if (spawnSync(shell, ['-c', ':']).error) skip();
    const folder = fs.mkdtempSync(join(tmpdir(), 'hardgate-status-'));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    fs.writeFileSync(join(folder, 'a'), '');
    for (const [name, body] of Object.entries(STUBS))
      fs.writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });

    const cases = [
      ...new Set(await fc.sample(scripts(shell), { numRuns: SCRIPTS, seed: Number(process.env.SEED ?? 6) })),
    ].map((script) => ({
      script,
      outcome: realOutcome(folder, shell, script),
      passes: audit('publish.sh', script, {}, ['gate']).verdict === 'pass',
    }));
    const [losing, holding] = ['loses', 'holds'].map((wanted) => cases.filter(({ outcome }) => outcome === wanted));
    const falseAlarms = holding.filter(({ passes }) => !passes).map(({ script }) => script);
    if (process.env.SCRIPTS)
      console.log(shell, { all: cases.length, losing: losing.length, holding: holding.length, falseAlarms });

    expect(losing.filter(({ passes }) => passes).map(({ script }) => script)).toEqual([]);
    expect(Math.min(losing.length, holding.length)).toBeGreaterThan(cases.length / 10);
    expect(falseAlarms.length / holding.length).toBeLessThan(0.05);
  },
);
