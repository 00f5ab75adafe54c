// Whether the hosts' settings, taken together, bring every tool call before hardgate.
import { attempt, Failure } from '../../engine/failure.ts';
import { baseName, join, parentOf } from '../../engine/paths.ts';
import type { Finding } from '../../engine/report.ts';
import type { Standard } from '../../engine/rules/standard.ts';
import type { Project } from '../../engine/status/context.ts';
import { isFile } from '../../engine/status/scripts.ts';
import { isMapping } from '../../engine/value.ts';
import type { HostName } from '../hosts/host.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import type { Probe } from './diagnosis.ts';
import { auditEntry, type Entry } from './entry.ts';
import { TRAITS } from './hosts.ts';
import { matcherFaults } from './matchers.ts';
import { mayProbe, probeEntry } from './probe.ts';
import { asWarning, faultOf, readSettingsFile, type SettingsFile } from './settings-file.ts';
import { stopFaults } from './stop.ts';

export interface Wired {
  readonly files: readonly SettingsFile[];
  readonly entries: readonly Entry[];
  /** The name under which the Claude Code plugin is enabled. */
  readonly plugin: string | undefined;
}

const hostNames = () => Object.keys(WIRINGS) as HostName[];

/** The host whose settings a path looks like. */
export const hostOfFile = (path: string): HostName | undefined =>
  path.endsWith('.json')
    ? (hostNames().find((host) => parentOf(path).endsWith(`/${parentOf(WIRINGS[host].file)}`)) ??
      (/^(?:managed-)?settings(?:\.local)?\.json$/.test(baseName(path)) ? 'claude' : undefined))
    : undefined;

/** Every settings file that applies to the project, each host's from the weakest to the strongest. */
export function settingsPaths(project: Project): [HostName, string][] {
  const { root, home, files } = project;
  return hostNames().flatMap((host) => {
    const { userFile, localFile } = TRAITS[host];
    const own = join(root, WIRINGS[host].file);
    // Copilot reads every file in its folder.
    const listed = host === 'copilot' ? attempt(() => files.list(parentOf(own))) : [];
    const beside = listed instanceof Failure ? [] : listed.map(({ name }) => join(parentOf(own), name));
    return [...new Set([userFile?.(home), own, localFile && join(root, localFile), ...beside])]
      .filter((path) => path !== undefined)
      .filter((path) => path.endsWith('.json') && isFile(project, path))
      .map((path): [HostName, string] => [host, path]);
  });
}

export function readWiring(project: Project, paths: readonly (readonly [HostName, string])[]): Wired {
  const files = paths.map(([host, path]) => readSettingsFile(project, host, path));
  const plugins = new Map(
    files.flatMap(({ host, settings: { enabledPlugins } }) =>
      host === 'claude' && isMapping(enabledPlugins) ? Object.entries(enabledPlugins) : [],
    ),
  );
  return {
    files,
    entries: files.flatMap((file) => file.hooks.map((hook) => auditEntry(project, file, hook))),
    plugin: [...plugins].find(([name, on]) => name.startsWith('hardgate@') && on === true)?.[0],
  };
}

/** A project needs hardgate on some host. One that has settings for another host too may just not use it. */
export function unregistered({ root }: Project, { files, entries, plugin }: Wired): Finding[] {
  const wired = new Set([
    ...entries.filter(({ runsHardgate }) => runsHardgate).map(({ file }) => file.host),
    ...(plugin ? ['claude'] : []),
  ]);
  const words = (host: HostName) => ({
    message: `No ${WIRINGS[host].callEvent} hook runs hardgate, so ${WIRINGS[host].title}'s tool calls go ahead unjudged.`,
    fix: `Run \`hardgate init${host === 'claude' ? '' : ` --host ${host}`}\`.`,
  });
  const bare = files.filter(({ host, path }) => !wired.has(host) && path === join(root, WIRINGS[host].file));
  if (bare.length === 0 && wired.size === 0)
    return [faultOf('no-hook', { file: WIRINGS.claude.file, ...words('claude') })];
  return bare
    .filter(({ faults }) => !faults.some(({ rule }) => rule === 'doctor/invalid-settings'))
    .map(({ host, settings, fault }) => {
      const finding = fault('no-hook', ['hooks'], words(host).message, words(host).fix);
      const wasWired = host === 'copilot' || JSON.stringify(settings.hooks ?? {}).includes('hardgate');
      return wired.size === 0 || wasWired ? finding : asWarning(finding);
    });
}

/** Audits each entry, and probes hardgate's own if the project has a standard. */
export function auditWiring(
  project: Project,
  { files, entries, plugin }: Wired,
  standard: Standard | undefined,
): { findings: Finding[]; probes: Probe[] } {
  const ours = entries.filter(({ runsHardgate }) => runsHardgate);
  const distinct = [...new Map(ours.map((entry) => [entry.file.host + entry.command, entry])).values()];
  const probed = standard ? distinct.filter(mayProbe).map((entry) => probeEntry(entry, project)) : [];
  const unprobed = distinct
    .filter((entry) => !mayProbe(entry))
    .map(({ file, path }) =>
      asWarning({
        ...file.fault(
          'probe',
          path,
          'This command is not the one that `init` writes, so it was read and not run.',
          'Run `hardgate init`.',
        ),
        title: 'A hook was not probed',
      }),
    );
  const narrowed = hostNames()
    .filter((host) => !(host === 'claude' && plugin))
    .map((host) => ours.filter(({ file }) => file.host === host))
    .flatMap((own) => [...matcherFaults(own, standard), ...stopFaults(own, files, standard)]);
  return {
    probes: probed.flatMap(({ probes }) => probes),
    findings: [
      ...files.flatMap(({ faults }) => faults),
      ...[...entries, ...probed].flatMap(({ findings }) => findings),
      ...narrowed,
      ...unprobed,
    ],
  };
}
