import type { World } from '../../engine/files.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { copyAt } from '../../engine/judge/worktree.ts';
import { within } from '../../engine/paths.ts';
import type { Finding } from '../../engine/report.ts';
import type { Gate } from '../../engine/rules/gate.ts';
import type { Answer } from '../hosts/host.ts';
import { settingOf } from '../setting.ts';
import type { Details } from '../state/log.ts';
import type { Gates } from './gates.ts';
import { passedSinceEdit } from './passed.ts';

/** One event's view of the projects that it concerns. */
export interface Visit extends Gates {
  readonly world: World;
  readonly session?: string;
  readonly door: 'hook' | 'plugin';
  /** Nothing is to be recorded. */
  readonly dry: boolean;
  /** The roots of the host's project folder and of the agent's working folder. The first keeps the log. */
  readonly roots: readonly string[];
}

export interface Decision {
  readonly answer: Answer;
  /** A sensitive rule has a finding, so the call's own words must not be shown. */
  readonly discreet?: boolean;
  /** What to log, if the event was a decision at all. */
  readonly log?: { readonly root: string; readonly findings: readonly Finding[] } & Omit<Details, 'door'>;
}

export const SILENT: Decision = { answer: { kind: 'pass' } };

/** While a change waits for a person, the approved standard holds as well as the current one. */
const standardsOf = ({ current, approved }: Gate) => [current, ...(approved ? [approved] : [])];

/** A worktree of the host's project may be on a branch with older rules, so that project's hold in it too. */
export function settingsOf({ world, session, roots, gateAt }: Visit, gate: Gate): Setting[] {
  const [main = gate.root] = roots;
  const isCopy = main !== gate.root && copyAt(world.files, main, gate.root) === gate.root;
  return [...new Set([...standardsOf(gate), ...(isCopy ? standardsOf(gateAt(main)) : [])])].map((standard) => {
    const setting = settingOf(gate, standard, world);
    return { ...setting, passedSinceEdit: (command, copy) => passedSinceEdit(session, setting, command, copy) };
  });
}

/** Names a nested or outside project's files as the agent knows them. */
export function seenFrom(main: string, root: string, findings: readonly Finding[]): readonly Finding[] {
  if (root === main) return findings;
  const rename = (file: string) =>
    file.startsWith('/') ? file : (within(main, `${root}/${file}`) ?? `${root}/${file}`);
  return findings.map((finding) => (finding.file === undefined ? finding : { ...finding, file: rename(finding.file) }));
}

/** Two standards, or two names of one file, often say the same. */
export const distinct = (findings: readonly Finding[]): Finding[] => [
  ...new Map(
    findings.map((f) => [JSON.stringify([f.rule, f.level, f.waiver, f.file, f.line, f.subject, f.message]), f]),
  ).values(),
];
