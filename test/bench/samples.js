// Generated inputs.
export const manifest = (generator) => ({ images: [{ generator, background: 'photo', file: 'hero.png' }] });

const SUBJECTS = [
  (n) => `files: section${n}/*/manifest.json\nassert: { "==": [{ var: images.0.generator }, photo-gen] }`,
  (n) => `files: "**/service${n}.yaml"\noptional: true\neach: ports.*\nassert: { ">": [{ var: port }, 1024] }`,
  (n) => `command: tool${n} deploy\nassert: { not: { in: [--prod, { var: flags }] } }`,
  (n) => `writes: generated${n}/**\nassert: false`,
];

/** `count` rules, a file each, of mixed subjects. The first is about `section0/*\/manifest.json`. */
export const rules = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `.hardgate/rules/r${n}.yaml`,
      `id: R${n}\ntitle: Standard number ${n} holds\n${SUBJECTS[n % SUBJECTS.length](n)}\nfix: Put it right, as the handbook's chapter ${n} says.\n`,
    ]),
  );

/** One in fifty breaks one of five rules. */
export function deployment(n) {
  const fault = n % 50 === 0 ? (n / 50) % 5 : -1;
  const labels = { app: `service-${n}`, tier: n % 3 ? 'backend' : 'web' };
  const container = (name) => ({
    name,
    image: `registry.example.com/team/${name}:${fault === 0 && name === 'app' ? 'latest' : `1.${n % 40}.0`}`,
    ports: [{ containerPort: 8080, protocol: 'TCP' }],
    env: [
      { name: 'LOG_LEVEL', value: 'info' },
      { name: 'SHARD', value: String(n % 16) },
    ],
    resources: {
      requests: { cpu: '100m', memory: '128Mi' },
      ...(fault === 1 && name === 'app' ? {} : { limits: { memory: '256Mi' } }),
    },
    securityContext: { privileged: fault === 2 && name === 'app', readOnlyRootFilesystem: true },
  });
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: {
      name: `service-${n}`,
      namespace: `team-${n % 20}`,
      labels: { ...labels, ...(fault === 3 ? {} : { owner: 'platform' }) },
    },
    spec: {
      replicas: fault === 4 ? 1 : 2 + (n % 4),
      selector: { matchLabels: { ...labels } },
      template: {
        metadata: { labels: { ...labels } },
        spec: { containers: n % 4 ? [container('app')] : [container('app'), container('proxy')] },
      },
    },
  };
}
