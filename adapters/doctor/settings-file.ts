// One settings file of a host: its pre-tool hooks, and what keeps the host from loading them.
import { type Document, Malformed } from '../../engine/documents/document.ts';
import { parseDocuments } from '../../engine/documents/formats.ts';
import { attempt, Failure } from '../../engine/failure.ts';
import { within } from '../../engine/paths.ts';
import { type Finding, undecidable } from '../../engine/report.ts';
import type { Project } from '../../engine/status/context.ts';
import { pointingAt } from '../../engine/status/findings.ts';
import { readSource } from '../../engine/status/scripts.ts';
import type { Site } from '../../engine/status/site.ts';
import { isMapping, type Mapping, type Path, type Value } from '../../engine/value.ts';
import type { HostName } from '../hosts/host.ts';
import { type Registered, readSettings, registeredHooks } from '../wiring/settings.ts';
import { invalidHooks, VOIDING_EVENTS, voidingEntries } from '../wiring/validity.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import { TRAITS } from './hosts.ts';

export interface SettingsFile {
  readonly host: HostName;
  readonly path: string;
  readonly settings: Mapping;
  /** The hooks that run before a tool call. */
  readonly hooks: readonly Registered[];
  /** What keeps hooks from running at all. */
  readonly faults: readonly Finding[];
  siteAt(path: Path): Site;
  fault(name: Fault, path: Path, message: string, fix: string): Finding;
}

const TITLES = {
  'no-hook': 'hardgate is not registered as a hook',
  'invalid-settings': 'The host does not accept these settings',
  disabled: 'Hooks are switched off',
  matcher: 'Some tool calls never reach the hook',
  async: 'The host does not wait for the hook',
  path: "The hook's script is not always found",
  'on-failure': 'A hook that fails lets the call through',
  silent: 'A refusal without a reason stops nothing',
  timeout: 'The host gives up before the hook does',
  probe: 'The registered command does not answer as it must',
};

export type Fault = keyof typeof TITLES;

export const faultOf = (name: Fault, details: Pick<Finding, 'message'> & Partial<Finding>): Finding => ({
  rule: `doctor/${name}`,
  title: TITLES[name],
  verdict: 'block',
  level: 'block',
  ...details,
});

export const asWarning = (finding: Finding): Finding => ({ ...finding, level: 'warn' });

export const valueAt = (top: Value | undefined, path: Path): Value | undefined =>
  path.reduce((value, key) => (typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined), top);

function invalidIn({ host, settings, fault }: Omit<SettingsFile, 'hooks' | 'faults'>, raw: string): Finding[] {
  const { title, readsBom } = WIRINGS[host];
  const dropped = `${title} loads no hook from this file, and says nothing`;
  const invalid = (path: Path, message: string, fix: string) => fault('invalid-settings', path, message, fix);
  if (raw.startsWith('\uFEFF') && !readsBom)
    return [invalid([], `It starts with a byte order mark: ${dropped}.`, 'Save it without one.')];
  if (host !== 'claude') return [];
  const otherEvents = Object.keys(isMapping(settings.hooks) ? settings.hooks : {}).filter(
    (event) => /^[A-Z]/.test(event) && !VOIDING_EVENTS.includes(event),
  );
  return [
    ...voidingEntries(settings).map((entry) => ({ ...entry, effect: dropped })),
    ...otherEvents
      .flatMap((event) => invalidHooks(settings, event))
      .map((entry) => ({
        ...entry,
        effect: `${title} skips this hook, and earlier versions every hook in the file`,
      })),
  ].map(({ path, message, expected, effect }) =>
    invalid(path, `${message}: ${effect}.`, `Make ${path.at(-1)} ${expected}.`),
  );
}

/** A file that does not parse is one that the host drops, unless only hardgate's stricter reader objects. */
function unparsed({ root }: Project, host: HostName, site: Site, failure: Failure): Finding {
  const isRepeat = /duplicate|twice/i.test(failure.message);
  const effect = isRepeat ? 'the earlier value is dropped' : `${WIRINGS[host].title} loads no hook from this file`;
  const at = { ...site, ...(failure instanceof Malformed && failure.span) };
  const details = {
    ...pointingAt(root, at, `${failure.message}: ${effect}.`),
    fix: failure.fix ?? 'Correct the JSON.',
  };
  return faultOf('invalid-settings', { ...details, verdict: isRepeat ? 'undecidable' : 'block' });
}

export function readSettingsFile(project: Project, host: HostName, path: string): SettingsFile {
  const wiring = WIRINGS[host];
  const raw = attempt(() => readSettings(path));
  const read = raw instanceof Failure ? raw : attempt(() => readSource(project, path));
  const source = read instanceof Failure ? { file: path, text: '' } : read;
  const parsed = attempt(() => parseDocuments(source.text.trim() ? source.text : '{}', wiring.format)[0] as Document);
  const document = parsed instanceof Failure ? undefined : parsed;
  const settings = isMapping(document?.value) ? document.value : {};
  const siteAt = (at: Path) => ({ source, start: 0, end: 0, ...document?.locate(at) });
  const fault: SettingsFile['fault'] = (name, at, message, fix) =>
    faultOf(name, { ...pointingAt(project.root, siteAt(at), message), fix });
  const file = { host, path, settings, siteAt, fault };

  const hooks = attempt(() =>
    registeredHooks(settings, { ...wiring, file: within(project.root, path) ?? path }, wiring.callEvent),
  );
  const invalid =
    parsed instanceof Failure ? [unparsed(project, host, siteAt([]), parsed)] : invalidIn(file, String(raw));
  if (read instanceof Failure) invalid.push(undecidable(read.message, { file: within(project.root, path) ?? path }));
  if (hooks instanceof Failure && invalid.length === 0)
    invalid.push(fault('invalid-settings', ['hooks', wiring.callEvent], hooks.message, 'Correct the entry.'));
  // The other files' hooks still run, so a file that holds no guard loses nothing.
  const matters =
    read instanceof Failure ||
    path === `${project.root}/${wiring.file}` ||
    source.text.includes(wiring.callEvent) ||
    source.text.includes('hardgate@');
  const switchedOff = TRAITS[host].switches
    .filter(([at, value]) => valueAt(settings, at) === value)
    .map(([at, value]) =>
      fault(
        'disabled',
        at,
        `With ${at.join('.')} set to ${value}, no hook runs, and every tool call goes ahead.`,
        `"${at.at(-1)}": ${!value}`,
      ),
    );
  return {
    ...file,
    hooks: hooks instanceof Failure ? [] : hooks,
    faults: [...(matters ? invalid : invalid.map(asWarning)), ...switchedOff],
  };
}
