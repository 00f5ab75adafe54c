import { attempt, Failure } from '../../engine/failure.ts';
import { checkoutAt } from '../../engine/judge/worktree.ts';
import { within } from '../../engine/paths.ts';
import { type Finding, reportOf, undecidable } from '../../engine/report.ts';
import { CONFIG } from '../../engine/rules/definition.ts';
import { type Gate, loadGate } from '../../engine/rules/gate.ts';
import { type Audited, auditSource } from '../../engine/status/audit.ts';
import type { Project } from '../../engine/status/context.ts';
import { mentionsGate } from '../../engine/status/gates.ts';
import { readSource } from '../../engine/status/scripts.ts';
import { diskFiles } from '../disk/files.ts';
import { givenPath, homeFolder } from '../disk/machine.ts';
import { rootFinder } from '../disk/roots.ts';
import { enginePath } from '../disk/slashes.ts';
import type { HostName } from '../hosts/host.ts';
import { type InProject, locate } from '../project/open.ts';
import { findingOfError } from '../setting.ts';
import type { Diagnosis } from './diagnosis.ts';
import { scriptsBelow } from './discover.ts';
import type { Entry } from './entry.ts';
import { healthOf } from './health.ts';
import { asWarning } from './settings-file.ts';
import { auditWiring, hostOfFile, readWiring, settingsPaths, unregistered, type Wired } from './wiring.ts';

export interface DoctorOptions extends InProject {
  /** Files and folders. The default is the whole project, with its hosts' settings and its rules. */
  readonly paths?: readonly string[];
}

/** Without `.hardgate/`, the root is the repository's, or else the working folder. */
function open(cwd: string): { project: Project; gate: Gate | undefined } {
  const files = diskFiles();
  const gate = rootFinder(files)(cwd).length > 0 ? loadGate(locate({ cwd })) : undefined;
  const root = gate?.root ?? checkoutAt(files, cwd) ?? cwd;
  return { gate, project: { root, files, home: homeFolder(), gates: gate?.current.gates ?? [] } };
}

function auditFile(project: Project, path: string, named: boolean): Audited {
  const file = within(project.root, path) ?? path;
  const source = attempt(() => readSource(project, path));
  if (source instanceof Failure) {
    const finding = undecidable(`it cannot be read: ${source.message}`, { file });
    return { gates: [], findings: [named ? finding : asWarning(finding)] };
  }
  const audited = auditSource(project, source, named);
  if (!named || audited.gates.length + audited.findings.length > 0) return audited;
  const fix = `To follow another checker, list it under \`gates\` in ${CONFIG}.`;
  return { gates: [], findings: [asWarning(undecidable('it runs no gate', { rule: 'doctor/no-gate', file, fix }))] };
}

/** A script can only reach a gate if some script names one. */
function auditFound(project: Project, paths: readonly string[]): Audited[] {
  const names = (path: string) => {
    const source = attempt(() => readSource(project, path));
    return source instanceof Failure || mentionsGate(project, source.text);
  };
  return paths.some(names) ? paths.map((path) => auditFile(project, path, false)) : [];
}

/** A script that several others call is reached from each of them. */
const distinct = (findings: readonly Finding[]): Finding[] => [
  ...new Map(
    findings.map((found) => [
      [found.rule, found.file, found.line, found.column, found.rule !== 'doctor/lost-verdict' && found.message].join(),
      found,
    ]),
  ).values(),
];

/** A hook's script answers to the host, so it is judged as a hook and not as a script. */
function auditScripts(
  project: Project,
  { entries }: Wired,
  found: readonly string[],
  named: readonly string[],
): Audited[] {
  const hooksOf = (path: string) => entries.filter(({ scripts }) => scripts.includes(path));
  const isScript = (path: string) => hooksOf(path).length === 0;
  const asHook = ({ findings, file: { path } }: Entry): Audited => ({
    gates: [],
    findings: findings.filter(({ file }) => file !== (within(project.root, path) ?? path)),
  });
  return [
    ...[...found, ...named].flatMap(hooksOf).map(asHook),
    ...auditFound(project, found.filter(isScript)),
    ...named.filter(isScript).map((path) => auditFile(project, path, true)),
  ];
}

function diagnose({ cwd, paths: given = [] }: DoctorOptions): Diagnosis {
  const { project, gate } = open(givenPath(cwd));
  const { root, files } = project;
  const isWhole = given.length === 0;
  const found: string[] = [];
  const named: string[] = [];
  const settings: [HostName, string][] = [];
  for (const path of isWhole ? [root] : new Set(given.map((name) => enginePath(givenPath(cwd), name)))) {
    const kind = files.stat(path)?.kind;
    const host = kind && hostOfFile(path);
    if (kind === 'folder') found.push(...scriptsBelow(project, path, gate?.current));
    else if (host) settings.push([host, path]);
    else named.push(path);
  }

  const everyHook = readWiring(project, settingsPaths(project));
  const wired = isWhole ? everyHook : readWiring(project, settings);
  const { findings: wiring, probes } = auditWiring(project, wired, gate?.current);
  const audited = auditScripts(project, everyHook, found, named);
  const findings = [
    ...(gate?.problems.filter(({ file }) => isWhole || file === CONFIG) ?? []),
    ...(isWhole && gate ? unregistered(project, wired) : []),
    ...wiring,
    ...audited.flatMap((each) => each.findings),
    ...(isWhole && gate?.problems.length === 0 ? healthOf(gate) : []),
  ];

  const gates = new Set(audited.flatMap((each) => each.gates)).size;
  const hooks = wired.entries.length;
  if (isWhole && !gate && gates + hooks + findings.length === 0)
    throw new Failure(
      `there is no hook, gate or .hardgate folder in ${root}`,
      "Run `hardgate init` in the project's root.",
    );
  const checked = { files: new Set([...found, ...named]).size + wired.files.length, documents: 0, rules: 0 };
  return { report: reportOf(distinct(findings), checked), gates, hooks, probes, plugin: wired.plugin };
}

/** Finds where a gate's "no" would stop nothing. It never throws: whatever goes wrong is an undecidable finding. */
export function doctor(options: DoctorOptions = {}): Diagnosis {
  try {
    return diagnose(options);
  } catch (error) {
    return { report: reportOf([findingOfError(error)]), gates: 0, hooks: 0, probes: [] };
  }
}
