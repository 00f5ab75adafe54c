import type { LogEntry } from './log.ts';

/** The well-formed entries, with an event that two installs both logged kept once. */
export function onceEach(entries: readonly LogEntry[], seen = new Set<string>()): LogEntry[] {
  return entries.filter(({ id, session, event, rules, time }) => {
    if (!Array.isArray(rules) || typeof time !== 'string') return false;
    const key = id && `${session} ${event} ${id}`;
    return !key || (!seen.has(key) && seen.add(key));
  });
}

export interface Stat {
  readonly name: string;
  fired: number;
  /** How often another attempt followed. */
  retried: number;
  /** How often that attempt passed. */
  passed: number;
}

export interface Stats {
  readonly rules: readonly Stat[];
  readonly remedies: readonly Stat[];
}

/**
 * A rule's next attempt is the next decision in the same agent run that the rule looked at,
 * or outside a run the next `check` or `run` in the same log. Each log is oldest first.
 */
export function statsOf(logs: readonly (readonly LogEntry[])[]): Stats {
  const [rules, remedies] = [new Map<string, Stat>(), new Map<string, Stat>()];
  const statOf = (stats: Map<string, Stat>, name: string) =>
    stats.getOrInsertComputed(name, () => ({ name, fired: 0, retried: 0, passed: 0 }));
  const retry = (stat: Stat, passed: boolean) => {
    stat.retried++;
    if (passed) stat.passed++;
  };

  for (const log of logs) {
    const waiting = new Map<string | undefined, Set<string>>();
    for (const entry of log) {
      const open = waiting.getOrInsertComputed(entry.session, () => new Set<string>());
      const judgedAll = entry.session === undefined && (entry.verdict !== 'undecidable' || entry.rules.length > 0);
      for (const id of open) {
        if (!judgedAll && !entry.held?.includes(id) && !entry.noted?.includes(id) && !entry.rules.includes(id))
          continue;
        retry(statOf(rules, id), !entry.rules.includes(id));
        open.delete(id);
      }
      for (const id of entry.rules) {
        statOf(rules, id).fired++;
        open.add(id);
      }
      for (const signal of entry.hints ?? []) statOf(remedies, signal).fired++;
      for (const signal of entry.remedies?.signals ?? [])
        retry(statOf(remedies, signal), entry.remedies?.worked === true);
    }
  }
  const sorted = (stats: Map<string, Stat>) => [...stats.values()].sort((a, b) => b.fired - a.fired);
  return { rules: sorted(rules), remedies: sorted(remedies) };
}
