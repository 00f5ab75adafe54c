import { textOf } from '../../../engine/documents/decode.ts';
import { attempt, Failure } from '../../../engine/failure.ts';
import { EXIT_CODES } from '../../../engine/report.ts';
import { listOf } from '../../../engine/wording.ts';
import { diskFiles } from '../../disk/files.ts';
import { givenPath } from '../../disk/machine.ts';
import { locate } from '../../project/open.ts';
import { inert } from '../../reporters/text.ts';
import { entriesIn, lastEntries } from '../../state/folder.ts';
import { type LogEntry, logFiles, logPath } from '../../state/log.ts';
import { onceEach, type Stat, statsOf } from '../../state/stats.ts';
import { type Command, columns, type Given } from '../command.ts';
import { print } from '../streams.ts';

const FOLLOW_MILLISECONDS = 250;
const FOLLOWED_BYTES = 2 ** 18;

function readLog(path: string): LogEntry[] {
  const text = attempt(() => textOf(diskFiles().bytes(givenPath(path))));
  if (text instanceof Failure) throw new Failure(`${path}: ${text.message}`);
  const entries = onceEach(entriesIn(text));
  if (entries.length === 0 && text.trim())
    throw new Failure(`${path} is not a hardgate log`, 'Export one with `hardgate log --format json`.');
  return entries;
}

function lineOf({
  time,
  door,
  event,
  verdict,
  answer,
  tool,
  programs = [],
  rules,
  noted = [],
  files = [],
  hints,
  remedies,
}: LogEntry): string {
  const what = [event === 'call' || event === 'result' ? tool : event, listOf(programs, 4), listOf(files, 2)];
  const notes = [
    rules.join(', '),
    noted.length > 0 && `noted: ${noted.join(', ')}`,
    answer === 'ask' && 'asked a person',
    answer === 'pass' && verdict !== 'pass' && 'released',
    hints && `hint: ${hints.join(', ')}`,
    remedies && `${remedies.worked ? 'succeeded' : 'failed'} after the hint`,
  ];
  const cells = [
    time.slice(0, 19).replace('T', ' '),
    verdict.padEnd(11),
    door.padEnd(6),
    what.filter(Boolean).join(' '),
    ...notes,
  ];
  return inert(cells.filter(Boolean).join('  ').trimEnd());
}

function statsTable(heading: string, stats: readonly Stat[]): string {
  const rate = ({ passed, retried }: Stat) =>
    retried > 0 ? `${passed} of ${retried} (${Math.round((100 * passed) / retried)}%)` : 'no next attempt';
  return stats.length === 0
    ? ''
    : columns([
        [heading, 'fired', 'next attempt passed'],
        ...stats.map((stat) => [inert(stat.name), String(stat.fired), rate(stat)]),
      ]);
}

function printStats(logs: readonly LogEntry[][], given: Given, asJson: boolean): void {
  const all = statsOf(logs);
  const stats = given.has('rule')
    ? { rules: all.rules.filter(({ name }) => given.all('rule').includes(name)), remedies: [] }
    : all;
  const tables = [statsTable('rule', stats.rules), statsTable('remedy', stats.remedies)].filter(Boolean);
  print(1, asJson ? `${JSON.stringify(stats)}\n` : tables.join('\n') || 'No rule has fired.\n');
}

/** Hands new entries to `show` until it returns false. */
async function follow(
  root: string,
  shown: readonly LogEntry[],
  show: (entries: readonly LogEntry[]) => boolean,
): Promise<void> {
  const events = new Set<string>();
  let known = new Set(shown.map((entry) => JSON.stringify(entry)));
  for (let open = true; open;) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MILLISECONDS));
    const recent = lastEntries<LogEntry>(logPath(root), FOLLOWED_BYTES);
    open = show(
      onceEach(
        recent.filter((entry) => !known.has(JSON.stringify(entry))),
        events,
      ),
    );
    known = new Set(recent.map((entry) => JSON.stringify(entry)));
  }
}

export const logCommand: Command = {
  summary: 'Show the decisions taken in this project, or in the given log files',
  usage: '[FILE...] [options]',
  operands: [0, Infinity],
  options: {
    format: { value: 'FORMAT', help: 'text (default), or json for one object a line' },
    rule: { value: 'ID', help: 'only decisions in which this rule fired; may be repeated' },
    verdict: { value: 'VERDICT', help: 'only pass, block or undecidable' },
    follow: { short: 'f', help: 'go on showing decisions as they are taken' },
    stats: { help: 'how often each rule and remedy fired, and how often the next attempt passed' },
  },
  async run(given) {
    const asJson = given.choice('format', { text: 0, json: 0 }) === 'json';
    const verdict = given.choice('verdict', EXIT_CODES);
    const root = given.operands.length > 0 ? undefined : locate({}).root;
    if (given.has('follow') && (root === undefined || given.has('stats')))
      throw new Failure('--follow goes with neither files nor --stats');
    const own = root === undefined ? [] : logFiles(root).flatMap((path) => lastEntries<LogEntry>(path, Infinity));
    const logs = root === undefined ? given.operands.map(readLog) : [onceEach(own)];
    if (given.has('stats')) {
      printStats(logs, given, asJson);
      return 0;
    }

    const isWanted = (entry: LogEntry) =>
      (verdict ?? entry.verdict) === entry.verdict &&
      (!given.has('rule') || given.all('rule').some((id) => entry.rules.includes(id) || entry.noted?.includes(id)));
    const show = (entries: readonly LogEntry[]) =>
      print(
        1,
        entries
          .filter(isWanted)
          .map((entry) => `${asJson ? JSON.stringify(entry) : lineOf(entry)}\n`)
          .join(''),
      );
    const entries = logs.flat().sort((a, b) => Number(a.time > b.time) - Number(a.time < b.time));
    if (entries.length === 0 && !asJson) print(2, 'No decision has been logged yet.\n');
    if (show(entries) && root !== undefined && given.has('follow')) await follow(root, own, show);
    return 0;
  },
};
