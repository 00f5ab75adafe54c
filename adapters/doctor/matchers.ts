import type { Finding } from '../../engine/report.ts';
import type { Standard } from '../../engine/rules/standard.ts';
import { listOf } from '../../engine/wording.ts';
import type { Entry } from './entry.ts';
import { TRAITS } from './hosts.ts';
import { valueAt } from './settings-file.ts';

const matcherPath = ({ path }: Entry) => [...path.slice(0, 3), 'matcher'];

/** A matcher of plain names is a list of exact ones. Any other is a regular expression that may match anywhere. */
function selects(entry: Entry, tool: string): boolean {
  const matcher = String(valueAt(entry.file.settings, matcherPath(entry)));
  if (entry.matchesAll) return true;
  if (/^[\w\s,|-]+$/.test(matcher)) return matcher.split(/\s*[,|]\s*/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    // The host runs no hook whose matcher it cannot compile.
    return false;
  }
}

/** The tools that the rules need and that none of hardgate's entries on one host is given. */
export function matcherFaults(entries: readonly Entry[], standard: Standard | undefined): Finding[] {
  const [first] = entries;
  if (!first) return [];
  const { changing, reading } = TRAITS[first.file.host];
  const rules = standard?.rules ?? [];
  const needed = [
    ...changing.split(' '),
    ...(rules.some(({ subject }) => subject === 'reads') ? reading.split(' ') : []),
    ...rules.flatMap(({ subject, selectors }) =>
      subject === 'tool' ? selectors.filter((glob) => glob[0] !== '!') : [],
    ),
  ];
  const missed = needed
    .map((tool) => tool.split('|'))
    .filter((names) => !names.some((name) => entries.some((entry) => selects(entry, name))))
    .map(([name = '']) => name);
  if (missed.length === 0) return [];
  const message = `The matcher misses ${listOf(missed)}, which the rules need: those calls go ahead unjudged.`;
  return [first.file.fault('matcher', matcherPath(first), message, '"matcher": "*"')];
}
