// Every command and hook event, on small and large inputs.
import { dump } from 'js-yaml';
import { compare, runJob, scratchProject } from './measure.js';
import { deployment, manifest, rules } from './samples.js';

const MANIFEST = 'section0/a/manifest.json';
const text = (generator) => JSON.stringify(manifest(generator));
const git = (p, line) =>
  runJob(
    p.job([
      'git',
      '-c',
      'user.name=bench',
      '-c',
      'user.email=bench@example.com',
      '-c',
      'gc.auto=0',
      ...line.split(' '),
    ]),
  );
const commit = (p) => ['init -q', 'add -A', 'commit -qm bench'].map((line) => git(p, line));

for (const count of [1, 500]) {
  const p = scratchProject({ ...rules(count), [MANIFEST]: manifest('photo-gen') });
  runJob(p.hardgate(['lock']));
  commit(p);
  const write = (options) =>
    p.tool('Write', { file_path: `${p.root}/${MANIFEST}`, content: text('photo-gen') }, options);
  let edits = 0;
  const ruleChange = write({
    before: () => p.write('.hardgate/rules/r0.yaml', `# ${edits++}\n${rules(1)['.hardgate/rules/r0.yaml']}`),
  });
  compare(
    `Rules: ${count}`,
    p,
    {
      'hook: Write': write(),
      'hook: Bash': p.tool('Bash', { command: 'npm test' }),
      'hook: SessionStart': p.event('SessionStart', {}),
      'hook: Stop': p.event('Stop', {}),
      check: p.hardgate(['check', '--allow-empty']),
      run: p.hardgate(['run', '--allow-empty', '--', 'true']),
      wrap: p.hardgate(['wrap', '--', 'true']),
      try: p.hardgate(['try', '--bash', 'npm test']),
      test: p.hardgate(['test'], { code: 1 }),
      explain: p.hardgate(['explain', 'R0', MANIFEST]),
      diff: p.hardgate(['diff', 'HEAD']),
      log: p.hardgate(['log']),
      init: p.hardgate(['init']),
      doctor: p.hardgate(['doctor']),
    },
    11,
  );
  // These void the rule cache, and would slow whichever job came next.
  compare('As they change', p, { 'hook: first call after it': ruleChange, lock: p.hardgate(['lock']) }, 11);
}

{
  const p = scratchProject({
    ...rules(1),
    '.hardgate/config.yaml': 'packs: [git, filesystem, secrets, { name: kubernetes-baseline, files: deploy/** }]',
    '.hardgate/rules/schema.json': {
      id: 'S',
      files: 'app.json',
      schema: { required: ['name'], properties: { name: { minLength: 1 }, home: { format: 'uri' } } },
    },
    'deploy/app.yaml': dump(deployment(1)),
  });
  const write = (name, content) => p.tool('Write', { file_path: `${p.root}/${name}`, content });
  const source = (bytes) => 'export const answer = compute(42, "some text"); // a line of code\n'.repeat(bytes / 66);
  const lines = (count) => Array.from({ length: count }, (_, n) => `git add file${n}.txt`).join(' && ');
  compare(
    'Larger calls, with four packs',
    p,
    {
      'Write, 10 kB of source': write('a.js', source(1e4)),
      'Write under a schema rule': write('app.json', '{"name":"a","home":"https://example.com"}'),
      'Edit of a YAML Deployment': p.tool('Edit', {
        file_path: `${p.root}/deploy/app.yaml`,
        old_string: 'info',
        new_string: 'warn',
      }),
      'Write, 5 MB of source': write('a.js', source(5e6)),
      'Write, 5 MB of gated JSON': write(
        MANIFEST,
        JSON.stringify({ ...manifest('photo-gen'), rest: Array.from({ length: 6500 }, (_, n) => deployment(n)) }),
      ),
      'Bash, a 1 MB heredoc': p.tool('Bash', { command: `cat > a.js <<'E'\n${source(1e6)}E` }),
      'Bash, a 4 MB heredoc': p.tool('Bash', { command: `cat > a.js <<'E'\n${source(4e6)}E` }),
      'Bash, 1,000 commands': p.tool('Bash', { command: lines(1000) }),
      'Bash, 4,000 commands': p.tool('Bash', { command: lines(4000) }),
    },
    11,
  );
}

{
  const p = scratchProject({
    ...rules(1),
    '.hardgate/rules/publish.yaml': 'id: P\ncommand: npm publish\nrequires: R0',
  });
  for (let n = 0; n < 50_000; n++)
    p.write(n % 10 ? `src/${n % 500}/${n}.js` : `section0/${n}/manifest.json`, text('photo-gen'));
  commit(p);
  const fresh = p.event('SessionStart', {});
  let sessions = 0;
  const jobs = {
    SessionStart: {
      ...fresh,
      before: () =>
        Object.assign(fresh.options, { input: p.payload('SessionStart', { session_id: `s${sessions++}` }) }),
    },
    Stop: p.event('Stop', { session_id: 's0' }, { before: () => p.write(MANIFEST, text('photo-gen')) }),
  };
  compare(
    'A repository of 50,000 files, 5,000 of them under a rule',
    p,
    {
      ...jobs,
      requires: p.tool('Bash', { command: 'npm publish' }),
      'rm -r of 45,000 files': p.tool('Bash', { command: 'rm -r src' }),
      check: p.hardgate(['check']),
      'check --changed': p.hardgate(['check', '--changed', 'HEAD']),
      'check --staged': p.hardgate(['check', '--staged']),
    },
    5,
  );
  p.write('.hardgate/rules/stop.yaml', 'id: STOP\nevent: stop\nassert: { not: { in: [LICENSE, { var: changed }] } }');
  sessions = 0;
  p.env.HARDGATE_HOME += '-again';
  compare('The same with a stop rule, which watches every file', p, jobs, 5);
}
