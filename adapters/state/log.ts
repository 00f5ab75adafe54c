// One line for each decision. It holds names and outcomes, never arguments, messages or content.
import * as fs from 'node:fs';
import { counts, type Finding, isWaived, type Verdict, verdictOf } from '../../engine/report.ts';
import { appendLine, projectFolder, quietly } from './folder.ts';
import { isoTime } from './time.ts';

export type Door = 'hook' | 'plugin' | 'check' | 'run' | 'wrap';

export interface LogEntry {
  readonly version: 1;
  readonly time: string;
  readonly door: Door;
  readonly verdict: Verdict;
  /** The rules that counted against it. */
  readonly rules: readonly string[];
  /** The rules that warned or were waived. */
  readonly noted?: readonly string[];
  /** The rules that looked at it and found nothing. */
  readonly held?: readonly string[];
  readonly files?: readonly string[];
  readonly event?: string;
  readonly answer?: 'pass' | 'ask' | 'refuse';
  readonly session?: string;
  /** The same for two records of one event, as when the plugin and the command hook are both installed. */
  readonly id?: string;
  readonly tool?: string;
  readonly programs?: readonly string[];
  /** The signals whose remedy was given. */
  readonly hints?: readonly string[];
  /** The signals whose remedy came before this command, and whether it then succeeded. */
  readonly remedies?: { readonly signals: readonly string[]; readonly worked: boolean };
  /** At `debug` only: the kinds of effect that were found, and the milliseconds that the decision took. */
  readonly effects?: readonly string[];
  readonly ms?: number;
}

export type Details = Omit<LogEntry, 'version' | 'time' | 'verdict' | 'rules' | 'noted' | 'files' | 'held'> & {
  readonly selected?: Iterable<string>;
};

const MAX_BYTES = 4 * 1024 * 1024;
const OLD_FILES_KEPT = 2;
const MOST_NAMES = 50;

export const logPath = (root: string): string => `${projectFolder(root)}/log.jsonl`;

/** The project's log files, oldest first. The last is the one being written, and may not exist. */
export function logFiles(root: string): string[] {
  const folder = projectFolder(root);
  const old = (quietly(() => fs.readdirSync(folder)) ?? []).filter((name) => /^log-.*\.jsonl$/.test(name));
  return [...old.sort().map((name) => `${folder}/${name}`), logPath(root)];
}

function rotate(root: string): void {
  fs.renameSync(logPath(root), `${projectFolder(root)}/log-${Date.now()}-${process.pid}.jsonl`);
  // Parallel calls may each rotate, and the small files that this leaves must not push out the full ones.
  let room = OLD_FILES_KEPT * MAX_BYTES;
  for (const path of logFiles(root).slice(0, -1).reverse()) {
    if (room <= 0) fs.rmSync(path, { force: true });
    else room -= fs.statSync(path).size;
  }
}

export function names(all: Iterable<string | undefined>): string[] | undefined {
  const distinct = [...new Set(all)].filter((name) => name !== undefined).slice(0, MOST_NAMES);
  return distinct.length > 0 ? distinct : undefined;
}

export function record(
  root: string,
  findings: readonly Finding[],
  { selected = [], effects, ms, ...details }: Details,
): void {
  const level = process.env.HARDGATE_LOG?.toLowerCase();
  const verdict = verdictOf(findings);
  const counted = findings.filter(counts);
  if (level === 'error' && !counted.some((finding) => finding.verdict === 'undecidable')) return;
  if (level === 'warn' && findings.every(isWaived)) return;
  const fired = new Set(findings.map(({ rule }) => rule));
  const entry: LogEntry = {
    version: 1,
    time: isoTime(Date.now()),
    verdict,
    rules: names(counted.map(({ rule }) => rule)) ?? [],
    noted: names(findings.filter((finding) => !counts(finding)).map(({ rule }) => rule)),
    held: names([...selected].filter((id) => !fired.has(id))),
    files: names(findings.map(({ file }) => file)),
    ...details,
    ...(level === 'debug' && { effects, ms }),
  };
  quietly(() => appendLine(logPath(root), entry) > MAX_BYTES && rotate(root));
}
