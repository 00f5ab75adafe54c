// `check` over many Deployments, beside conftest and beside reading and parsing alone.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dump } from 'js-yaml';
import { CHECKOUT, compare, medians, PEERS, peakMegabytes, printTable, runJob, scratchProject } from './measure.js';
import { deployment } from './samples.js';

const ROUNDS = Number(process.env.ROUNDS ?? 11);

const head = (id) => `id: ${id}\nfiles: deploy/**\n`;
const containers = 'each: spec.template.spec.containers.*\n';
const RULES = [
  `${head('tag')}${containers}assert: { not: { endsWith: [{ var: image }, ":latest"] } }`,
  `${head('limits')}${containers}assert: { exists: resources.limits.memory }`,
  `${head('privileged')}${containers}assert: { "!=": [{ var: [securityContext.privileged, false] }, true] }`,
  `${head('owner')}assert: { exists: metadata.labels.owner }`,
  `${head('replicas')}assert: { ">=": [{ var: spec.replicas }, 2] }`,
].join('\n---\n');

const REGO = `package main
deny contains "tag" if endswith(input.spec.template.spec.containers[_].image, ":latest")
deny contains "limits" if { some c in input.spec.template.spec.containers; not c.resources.limits.memory }
deny contains "privileged" if input.spec.template.spec.containers[_].securityContext.privileged
deny contains "owner" if not input.metadata.labels.owner
deny contains "replicas" if input.spec.replicas < 2
`;

const parseAlone = (parser) => `const fs = require('node:fs'), parse = ${parser};
for (const folder of fs.readdirSync('deploy')) for (const name of fs.readdirSync('deploy/' + folder)) parse(fs.readFileSync('deploy/' + folder + '/' + name, 'utf8'));`;

const FORMATS = {
  yaml: { write: dump, parser: `require(${JSON.stringify(`${CHECKOUT}node_modules/js-yaml`)}).loadAll` },
  json: { write: (value) => JSON.stringify(value, null, 2), parser: 'JSON.parse' },
};

/** The one on PATH, or else conda-forge's if micromamba is there to fetch it. */
function findConftest() {
  const own = `${PEERS}/conftest/bin/conftest`;
  if (!spawnSync('conftest', ['--version']).error) return 'conftest';
  if (!existsSync(own) && !spawnSync('micromamba', ['--version']).error) {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', `${PEERS}/conftest`, '-c', 'conda-forge', 'conftest']);
  }
  return existsSync(own) ? own : undefined;
}

function deployments(count, format) {
  const p = scratchProject({
    '.hardgate/rules/k8s.yaml': RULES,
    'policy/main.rego': REGO,
    '../parse.cjs': parseAlone(FORMATS[format].parser),
  });
  for (let n = 0; n < count; n++) p.write(`deploy/${n % 100}/${n}.${format}`, FORMATS[format].write(deployment(n)));
  return p;
}

function assertSameFindings(ours, theirs) {
  const own = JSON.parse(runJob(ours).stdout).findings.map(({ file, rule }) => `${file} ${rule}`);
  const other = JSON.parse(runJob(theirs).stdout).flatMap(({ filename, failures = [] }) =>
    failures.map(({ msg }) => `${filename} ${msg}`),
  );
  if (own.length === 0 || own.sort().join() !== other.sort().join()) throw new Error('hardgate and conftest disagree');
}

const conftest = findConftest();
if (!conftest) console.log('\nconftest is left out: put it, or micromamba, on PATH.');

for (const format of Object.keys(FORMATS)) {
  const [p, large] = [deployments(5000, format), deployments(50_000, format)];
  const jobs = {
    hardgate: p.hardgate(['check', '--format', 'json'], { code: 1 }),
    'reading and parsing alone': p.job([process.execPath, '../parse.cjs']),
    ...(conftest && { conftest: p.job([conftest, 'test', '--output', 'json', 'deploy'], { code: 1 }) }),
    'hardgate, 50,000 files': large.hardgate(['check', '--format', 'json'], { code: 1 }),
    'parsing 50,000 alone': large.job([process.execPath, '../parse.cjs']),
  };
  if (conftest) assertSameFindings(jobs.hardgate, jobs.conftest);
  const times = medians(jobs, ROUNDS);
  const rows = Object.entries(times).map(([name, ms]) => [
    name,
    ms.toFixed(0),
    `${(ms / times.hardgate).toFixed(2)}x`,
    peakMegabytes(jobs[name]),
  ]);
  printTable(`5,000 Deployments as ${format}, five rules`, [['', 'ms', 'of hardgate', 'MB'], ...rows]);
  compare(`One ${format} file`, p, { check: p.hardgate(['check', `deploy/1/1.${format}`]) }, 41);
}
