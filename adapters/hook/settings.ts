// Claude Code applies a settings change mid-run, unless a ConfigChange hook refuses it.
import { attempt, Failure } from '../../engine/failure.ts';
import { type Finding, undecidable } from '../../engine/report.ts';
import { isMapping, type Mapping } from '../../engine/value.ts';
import { statOf } from '../disk/files.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { quietly, sessionFolder } from '../state/folder.ts';
import { parseSettings, readSettings, registeredHooks } from '../wiring/settings.ts';
import { voidingEntries } from '../wiring/validity.ts';
import { hookFor, WIRINGS } from '../wiring/wirings.ts';
import type { Decision, Visit } from './visit.ts';
import { refusal } from './wording.ts';

const { claude } = WIRINGS;

/** The entries by which a settings file keeps hardgate running, each as text. */
type Wired = readonly string[];

const settingsAt = (path: string): Mapping => parseSettings(readSettings(path) || '{}', { ...claude, file: path });

const pluginsIn = ({ enabledPlugins }: Mapping, enabled: boolean): string[] =>
  Object.entries(isMapping(enabledPlugins) ? enabledPlugins : {})
    .filter(([name, on]) => name.startsWith('hardgate@') && on === enabled)
    .map(([name]) => `plugin ${name}`);

function wiredIn(settings: Mapping): Wired {
  const hooks = claude.events.flatMap((event) =>
    registeredHooks(settings, claude, event)
      .filter(({ hook, ours, matchesAll }) => ours && matchesAll && !hook.async && !hook.if)
      .map(({ hook }) => `${event} hook ${JSON.stringify([hook.command, hook.onFailure])}`),
  );
  return [...hooks, ...pluginsIn(settings, true)];
}

const wiringPath = (session: string) => `${sessionFolder(session)}/wiring.json`;

/** Notes which settings files run hardgate as the run begins. */
export function noteWiring(session: string, visit: Visit): void {
  const folders = [
    process.env.CLAUDE_CONFIG_DIR ?? `${visit.world.home}/.claude`,
    ...visit.roots.map((root) => `${root}/.claude`),
  ];
  const paths = folders.flatMap((folder) => [`${folder}/settings.json`, `${folder}/settings.local.json`]);
  const wired = paths.map((path) => [visit.world.files.realPath(path), quietly(() => wiredIn(settingsAt(path))) ?? []]);
  storeValue(wiringPath(session), Object.fromEntries(wired));
}

/** What the file held as the run began. If that was not noted, the project's own file must run hardgate in some way. */
function lostFrom(visit: Visit, path: string, now: Wired): string | undefined {
  const real = visit.world.files.realPath(path);
  const noted = storedValue<Record<string, Wired>>(wiringPath(visit.session ?? ''));
  // `init` may be run again mid-run, to bring an entry up to date.
  const fresh = wiredIn({
    hooks: Object.fromEntries(claude.events.map((event) => [event, [{ hooks: [hookFor('claude', event)] }]])),
  });
  const isKept = (entry: string) =>
    now.some((other) => other === entry || (fresh.includes(other) && other.split(' ')[0] === entry.split(' ')[0]));
  if (noted) return noted[real]?.find((entry) => !isKept(entry))?.replace(/ \[.*/, '');
  const isOwn = visit.door === 'hook' && visit.roots.some((root) => real === `${root}/${claude.file}`);
  return isOwn && !now.some((entry) => entry.startsWith(claude.callEvent)) ? `${claude.callEvent} hook` : undefined;
}

function faultIn(visit: Visit, path: string): string | undefined {
  const settings = settingsAt(path);
  if (settings.disableAllHooks === true) return 'disableAllHooks would switch hardgate off';
  if (visit.door === 'plugin' && pluginsIn(settings, false).length > 0)
    return 'it would switch the hardgate plugin off';
  const wired = wiredIn(settings);
  const [invalid] = wired.length > 0 ? voidingEntries(settings) : [];
  if (invalid) return `${invalid.message}: Claude Code would drop every hook in the file`;
  const lost = lostFrom(visit, path, wired);
  return lost && `hardgate's ${lost} is gone or altered`;
}

/** Refuses a settings change that would stop hardgate from running. */
export function onSettings(visit: Visit, path: string | undefined): Decision {
  const [root = ''] = visit.roots;
  const fault = path?.endsWith('.json') ? attempt(() => faultIn(visit, path)) : undefined;
  const fix = 'The old settings stay in force. Put the file back, or have a person start a new session.';
  const findings: Finding[] = fault
    ? [
        undecidable(fault instanceof Failure ? fault.message : fault, {
          verdict: fault instanceof Failure ? 'undecidable' : 'block',
          file: path,
          fix,
        }),
      ]
    : [];
  return {
    answer: fault ? { kind: 'refuse', reason: refusal('this change of settings', findings) } : { kind: 'pass' },
    log: { root, findings, id: path && `${path} ${quietly(() => statOf(path)?.ctimeMs)}` },
  };
}
