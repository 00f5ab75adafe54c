// A new hook process, beside an empty Node process and cc-safety-net.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { compare, PEERS, runJob, scratchProject } from './measure.js';
import { manifest, rules } from './samples.js';

const ROUNDS = Number(process.env.ROUNDS ?? 151);
const PEER = `${PEERS}/node_modules/cc-safety-net/dist/bin/cc-safety-net.js`;
if (!existsSync(PEER))
  execFileSync('npm', ['install', '--prefix', PEERS, '--ignore-scripts', 'cc-safety-net@2.4.5'], { stdio: 'ignore' });

const MANIFEST = 'section0/a/manifest.json';
const p = scratchProject({
  ...rules(100),
  '.hardgate/config.yaml': 'packs: [git, filesystem]',
  [MANIFEST]: manifest('photo-gen'),
});
runJob(p.hardgate(['lock']));

const file_path = `${p.root}/${MANIFEST}`;
const write = (generator, options) =>
  p.tool('Write', { file_path, content: JSON.stringify(manifest(generator), null, 2) }, options);
const peer = (command) =>
  p.job([process.execPath, PEER, 'hook', '--coding-cli'], {
    input: p.payload('PreToolUse', { tool_name: 'Bash', tool_input: { command } }),
  });
const [ordinary, forced] = ['git add -A && git commit -m "Fix the build" && git push origin topic', 'git push --force'];
const LOOP = 'cd section0 && for f in a/*.json; do jq . "$f" | head -5; done 2>&1; grep -rn TODO . | wc -l';

const times = compare(
  'A new hook process, with 100 rules, two packs and a lock',
  p,
  {
    Read: p.tool('Read', { file_path }),
    'Write, passed': write('photo-gen'),
    'Edit, passed': p.tool('Edit', { file_path, old_string: 'hero.png', new_string: 'cover.png' }),
    'Bash, one command, passed': p.tool('Bash', { command: 'npm test' }),
    'Bash, three git commands, passed': p.tool('Bash', { command: ordinary }),
    'Bash, a loop and two pipes, passed': p.tool('Bash', { command: LOOP }),
    PostToolUse: p.event('PostToolUse', { tool_name: 'Bash', tool_input: { command: ordinary }, tool_response: {} }),
    'Write, refused': write('navy', { code: 2 }),
    'Bash, refused': p.tool('Bash', { command: forced }, { code: 2 }),
    'cc-safety-net, passed': peer(ordinary),
    'cc-safety-net, refused': peer(forced),
  },
  ROUNDS,
);
const lead = (theirs, ours) => `${(times[theirs] / times[ours]).toFixed(2)}x`;
console.log(
  `Faster than cc-safety-net: ${lead('cc-safety-net, passed', 'Bash, three git commands, passed')} passed, ${lead('cc-safety-net, refused', 'Bash, refused')} refused`,
);
