import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { project } from '../support/project.js';

const using = (pack, files) => project({ '.hardgate/config.yaml': `packs: [${pack}]\n`, ...files });

/** Each finding as its rule and the line that it points to. */
const marked = (p) =>
  p.report().findings.map(({ rule, file, line }) => `${rule} ${p.read(file).split('\n')[line - 1].trim()}`);

test.each(['kubernetes-baseline', 'kubernetes-restricted', 'npm-publish', 'github-actions'])(
  'the examples of %s hold',
  (pack) => expect(using(pack).hardgate(['test'])).toMatchObject({ code: 0 }),
);

test('every workload kind is judged, alone and in a List, at the offending line', () => {
  const template = { spec: { containers: [{ name: 'a' }, { name: 'b', securityContext: { privileged: true } }] } };
  const kinds = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job'];
  const items = [
    { kind: 'Pod', ...template },
    { kind: 'PodTemplate', template },
    { kind: 'CronJob', spec: { jobTemplate: { spec: { template } } } },
    ...kinds.map((kind) => ({ kind, spec: { template } })),
  ];
  const p = using('kubernetes-baseline', {
    'stream.yaml': items.map((item) => stringify(item)).join('---\n'),
    'list.yml': stringify({ kind: 'List', items }, { aliasDuplicateObjects: false }),
  });
  expect(marked(p)).toEqual(Array(2 * items.length).fill('k8s-privileged privileged: true'));
});

test('files that hold no workload pass', () => {
  const p = using('kubernetes-restricted', {
    'package.json': { name: 'a' },
    'list.json': [1, 2],
    'scalar.yaml': 'text',
    'compose.yaml': 'services: { web: { privileged: true, ports: [22:22] } }',
    'kustomization.yaml': 'kind: Kustomization\npatches: [{ target: { kind: Deployment } }]',
    'cloudformation.yaml': 'Resources: { Bucket: !Ref Name }',
  });
  expect(p.report()).toMatchObject({ verdict: 'pass', checked: { files: 6 } });
});

test('npm-publish points at the field', () => {
  const manifest = { name: 'a', version: '1.0', license: 'MIT', exports: { '.': { import: './a.js' } } };
  const p = using('npm-publish', {
    'packages/a/package.json': { ...manifest, dependencies: { b: '1', c: 'workspace:*' } },
    'package.json': { private: true, name: 'Root' },
  });
  expect(marked(p).sort()).toEqual([
    'npm-exports "import": "./a.js"',
    'npm-local-dependency "c": "workspace:*"',
    'npm-version "version": "1.0",',
  ]);
});

test('github-actions points at the job and the step', () => {
  const steps = [{ uses: 'actions/checkout@v4' }, { uses: 'a/b@v1' }, { run: 'echo ${{ github.head_ref }}' }];
  const p = using('github-actions', {
    '.github/workflows/ci.yml': stringify({ on: 'push', jobs: { test: { steps } } }),
  });
  expect(marked(p).sort()).toEqual([
    'actions-permissions test:',
    'actions-pinned - uses: a/b@v1',
    'actions-script-injection - run: echo ${{ github.head_ref }}',
  ]);
});
