import { hashOf } from '../../engine/hash.ts';
import { affectedBy } from '../../engine/judge/affected.ts';
import { judge, startRun } from '../../engine/judge/judge.ts';
import { nestedRoots } from '../../engine/judge/listing.ts';
import { subjectsBelow } from '../../engine/judge/project.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { parentOf } from '../../engine/paths.ts';
import { counts, type Finding, isWaived } from '../../engine/report.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { unapproved } from '../project/open.ts';
import { settingOf } from '../setting.ts';
import { changedInRun, changedUnseen } from '../state/baseline.ts';
import { sessionFolder } from '../state/folder.ts';
import { recentEntries } from '../state/journal.ts';
import { type Decision, distinct, seenFrom, settingsOf, type Visit } from './visit.ts';
import { brief, refusal } from './wording.ts';

const REFUSALS_A_FINDING = 3;
/** An agent that keeps trading one fault for another is let go too. */
const REFUSALS_IN_A_ROW = 10;

/** How far back the journal is read for other projects that the agent has worked in. */
const JOURNAL_BYTES = 2 ** 18;

type Counter = Pick<Visit, 'session' | 'door' | 'dry' | 'roots'>;

interface Refusals {
  readonly stops: number;
  readonly inARow: number;
  readonly byFinding: Readonly<Record<string, number>>;
}

/** A project that the agent is not known to have worked in is judged only if something in it has changed. */
function sweep(visit: Visit, setting: Setting, selected: Set<string>, workedIn: boolean): readonly Finding[] {
  const run = startRun(setting);
  const subjects = subjectsBelow(run, run.root);
  const changed = changedInRun(visit.session, run, subjects);
  if (!workedIn && changed.length === 0) return [];
  const folders = new Set(subjects.flatMap(({ kind, path }) => (kind === 'folder' ? [path] : [])));
  const stop = { kind: 'stop', changed: changed.filter((path) => !folders.has(path)).sort() } as const;
  const affected = affectedBy(run, subjects, changed, (path) => changedUnseen(visit.session, run, path));
  const { findings } = judge(run, [...affected, stop]);
  for (const id of run.tally.selected) selected.add(id);
  return findings;
}

/**
 * Counts this stop, and says whether the agent may be held once more. Each install keeps its own count,
 * since both hear every stop. With nowhere to count, it is held once.
 */
function count(
  { session, door, dry }: Counter,
  findings: readonly Finding[],
  again: boolean,
): { holds: boolean; id?: string } {
  if (session === undefined || dry) return { holds: !again };
  const path = `${sessionFolder(session)}/stops-${door}.json`;
  const last = storedValue<Refusals>(path) ?? { stops: 0, inARow: 0, byFinding: {} };
  const keys = findings.map(({ rule, file, message }) => String(hashOf(`${rule} ${file} ${message}`)));
  const inARow = again ? last.inARow : 0;
  const holds = inARow < REFUSALS_IN_A_ROW && keys.some((key) => (last.byFinding[key] ?? 0) < REFUSALS_A_FINDING);
  const byFinding = Object.fromEntries(keys.map((key) => [key, (last.byFinding[key] ?? 0) + 1]));
  const next: Refusals = {
    stops: last.stops + 1,
    inARow: holds ? inARow + 1 : 0,
    byFinding: keys.length > 0 ? { ...last.byFinding, ...byFinding } : {},
  };
  return storeValue(path, next) ? { holds, id: `stop-${next.stops}` } : { holds: !again };
}

/** Sends the agent back to the findings, a bounded number of times. Then it tells the person instead. */
export function holdOrRelease(visit: Counter, findings: readonly Finding[], again: boolean, notice?: string): Decision {
  const counted = findings.filter(counts);
  const { holds, id } = count(visit, counted, again);
  const [root] = visit.roots;
  const log = root === undefined ? undefined : { root, findings, id };
  if (counted.length === 0) {
    const warnings = findings.filter((finding) => !isWaived(finding));
    const said = [notice, warnings.length > 0 && `hardgate warns:\n\n${brief(warnings)}`];
    return { answer: { kind: 'pass', notice: said.filter(Boolean).join('\n\n') || undefined }, log };
  }
  if (holds) return { answer: { kind: 'refuse', reason: refusal('to end the turn', counted, notice) }, log };
  const released = `hardgate let the agent stop, but these findings stand. \`hardgate run\` and CI still refuse.\n\n${brief(counted)}`;
  return { answer: { kind: 'pass', notice: released }, log };
}

/** Judges what has changed since the run began. */
export function onStop(visit: Visit, again: boolean): Decision {
  const selected = new Set<string>();
  const entries = visit.session === undefined ? [] : recentEntries(visit.session, JOURNAL_BYTES);
  const edited = entries.flatMap((entry) => entry.edited ?? []);
  const roots = new Set([...visit.roots, ...edited.map(parentOf).flatMap(visit.rootsAt)]);
  const gates = [...roots].map(visit.gateAt);
  const nested = gates.flatMap((gate) => nestedRoots(settingOf(gate, gate.current, visit.world)));
  const visited = entries.flatMap((entry) => entry.visited ?? []).flatMap(visit.rootsAt);
  // One whose rules are invalid may well be a test's fixture.
  const others = [...new Set([...nested, ...visited])]
    .filter((root) => !roots.has(root))
    .map(visit.gateAt)
    .filter(({ problems }) => problems.length === 0);
  const findings = [...gates, ...others].flatMap((gate) => {
    const swept =
      gate.problems.length > 0
        ? gate.problems
        : settingsOf(visit, gate).flatMap((setting) => sweep(visit, setting, selected, roots.has(gate.root)));
    return seenFrom(visit.roots[0] ?? gate.root, gate.root, swept);
  });
  const drift = gates.map(unapproved).find(Boolean);
  const { answer, log } = holdOrRelease(
    visit,
    distinct(findings),
    again,
    drift && `hardgate: ${drift.message}. ${drift.fix}`,
  );
  return { answer, log: log && { ...log, selected } };
}
