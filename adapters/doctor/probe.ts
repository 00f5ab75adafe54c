// Sends two events through a registered command, as its host would.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from '../../engine/paths.ts';
import type { Finding } from '../../engine/report.ts';
import { FOLDER } from '../../engine/rules/definition.ts';
import type { Project } from '../../engine/status/context.ts';
import { shorten } from '../../engine/wording.ts';
import { DEADLINE_SECONDS } from '../hook/respond.ts';
import { HOSTS } from '../hosts/hosts.ts';
import { hookCommand } from '../wiring/command.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import type { Probe } from './diagnosis.ts';
import type { Entry } from './entry.ts';
import { TRAITS } from './hosts.ts';

const PLAIN =
  /^(?:npx (?:--no |--no-install )?|(?:"\$\w+_PROJECT_DIR"\/|\.\/)?node_modules\/\.bin\/)?hardgate hook(?: --host[ =]\w+| --if-configured)*(?: \|\| exit 2)?$/;

/** Only a command that does nothing but start hardgate is ever run. */
export const mayProbe = ({ command, file }: Entry): boolean =>
  command === hookCommand(file.host, true) || PLAIN.test(command);

function send(
  { command, file: { host } }: Entry,
  { root }: Project,
  folder: string,
  event: Probe['event'],
  state: string,
) {
  const traits = TRAITS[host];
  const cwd = join(root, folder);
  const [tool, input] =
    event === 'canary' ? traits.write(`${root}/${FOLDER}/doctor-canary`) : [traits.harmlessTool, {}];
  const { projectVariable = 'PWD' } = HOSTS[host];
  const started = performance.now();
  const { status, stderr, error } = spawnSync('sh', ['-c', command], {
    cwd,
    input: JSON.stringify({ ...traits.event(tool, input), cwd }),
    // npx must not fetch a package of that name.
    env: {
      ...process.env,
      [projectVariable]: root,
      HARDGATE_HOME: state,
      npm_config_offline: 'true',
      npm_config_yes: 'false',
    },
    encoding: 'utf8',
    timeout: (DEADLINE_SECONDS + 2) * 1000,
    killSignal: 'SIGKILL',
  });
  const answer = status === 0 ? 'passed' : status === 2 && stderr.trim() ? 'refused' : 'failed';
  const probe: Probe = { host, folder, event, answer, milliseconds: Math.round(performance.now() - started) };
  return { probe, said: shorten(stderr?.trim() || error?.message || `exit ${status}`, 300) };
}

export function probeEntry(entry: Entry, project: Project): { probes: Probe[]; findings: Finding[] } {
  const below = project.files
    .list(project.root)
    .find(({ name, kind }) => kind === 'folder' && !/^\.|^node_modules$/.test(name));
  using state = fs.mkdtempDisposableSync(join(tmpdir(), 'hardgate-doctor-'));
  const sent = ['.', below?.name ?? FOLDER].flatMap((folder) =>
    (['harmless', 'canary'] as const).map((event) => send(entry, project, folder, event, state.path)),
  );
  const wrong = sent.find(({ probe }) => probe.answer !== (probe.event === 'canary' ? 'refused' : 'passed'));
  const probes = sent.map(({ probe }) => probe);
  if (!wrong) return { probes, findings: [] };
  const { host, folder, event } = wrong.probe;
  const what = event === 'canary' ? `a write under ${FOLDER}/ was not refused` : 'a harmless call did not pass';
  const message = `From ${folder === '.' ? 'the root' : folder}, ${what}: ${wrong.said}`;
  const fix = `Install hardgate in the project, then run \`hardgate init --host ${host}\`.`;
  return { probes, findings: [entry.file.fault('probe', [...entry.path, WIRINGS[host].commandKey], message, fix)] };
}
