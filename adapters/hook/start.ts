import { subjectsBelow } from '../../engine/judge/project.ts';
import { BUILT_IN } from '../../engine/rules/definition.ts';
import type { Gate } from '../../engine/rules/gate.ts';
import type { Rule } from '../../engine/rules/standard.ts';
import { listOf, plural, shorten } from '../../engine/wording.ts';
import { VERSION } from '../disk/install.ts';
import { unapproved } from '../project/open.ts';
import { printable } from '../reporters/outcome.ts';
import { storeBaseline } from '../state/baseline.ts';
import { lastEntries, removeOldState } from '../state/folder.ts';
import { begin } from '../state/journal.ts';
import { type LogEntry, logPath } from '../state/log.ts';
import { onceEach } from '../state/stats.ts';
import { noteApproved } from './gates.ts';
import { noteWiring } from './settings.ts';
import { type Decision, settingsOf, type Visit } from './visit.ts';
import { brief } from './wording.ts';

const MOST_DESCRIBED = 30;
const RECENT_LOG_BYTES = 2 ** 18;

/** How often each rule was broken of late, the most first. */
function mostBroken(root: string): [id: string, times: number][] {
  const times = new Map<string, number>();
  for (const { rules } of onceEach(lastEntries<LogEntry>(logPath(root), RECENT_LOG_BYTES))) {
    for (const id of rules) times.set(id, (times.get(id) ?? 0) + 1);
  }
  return [...times].sort(([, a], [, b]) => b - a);
}

const lineOf = ({ id, title, subject, selectors }: Rule) =>
  printable(shorten(`- ${id} (${subject}: ${listOf(selectors, 2)})${title ? `: ${title}` : ''}`, 200));

function digest(gate: Gate): string {
  const rules = gate.current.rules.filter(({ id }) => !id.startsWith(BUILT_IN));
  const lock = !gate.locked ? 'not locked' : (unapproved(gate)?.message ?? 'locked');
  const often = mostBroken(gate.root)
    .filter(([id]) => rules.some((rule) => rule.id === id))
    .slice(0, 3);
  const rest = rules.slice(MOST_DESCRIBED).map(({ id }) => id);
  return [
    `hardgate ${VERSION} is on: ${plural(rules.length, 'rule')}, ${lock}.`,
    ...rules.slice(0, MOST_DESCRIBED).map(lineOf),
    ...(rest.length > 0 ? [`- and ${listOf(rest, 40)}`] : []),
    ...(often.length > 0
      ? [`Most often broken here: ${often.map(([id, times]) => `${id} (${plural(times, 'time')})`).join(', ')}.`]
      : []),
    '`hardgate explain ID` shows a rule. If one refuses a call, change the work, not the rule.',
  ].join('\n');
}

/** The health line and the rules in force. It also notes how the files stand, for the stop sweep. */
export function onStart(visit: Visit): Decision {
  const gates = visit.roots.map(visit.gateAt);
  if (visit.session !== undefined && !visit.dry && begin(visit.session)) {
    noteWiring(visit.session, visit);
    for (const gate of gates) {
      noteApproved(visit.session, gate);
      const [setting] = settingsOf(visit, gate);
      if (setting) storeBaseline(visit.session, setting, subjectsBelow(setting, gate.root));
    }
    removeOldState();
  }
  const problems = gates.flatMap((gate) => gate.problems);
  if (problems.length === 0) return { answer: { kind: 'pass', context: gates.map(digest).join('\n\n') } };
  const broken = `hardgate ${VERSION} is broken: the rules are invalid, so most tool calls will be refused.\n\n${brief(problems)}`;
  return { answer: { kind: 'pass', context: broken, notice: broken } };
}
