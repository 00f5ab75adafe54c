import { MAX_FILE_BYTES } from '../../../engine/documents/limits.ts';
import { Failure } from '../../../engine/failure.ts';
import { EXIT_CODES, type Report } from '../../../engine/report.ts';
import { secondsNow } from '../../deadline.ts';
import { type CheckOptions, check } from '../../project/check.ts';
import { REPORTERS } from '../../reporters/reporters.ts';
import type { Command, Given } from '../command.ts';
import { printReport } from '../report.ts';
import { isTerminal, print, readInput } from '../streams.ts';

/** A renderer such as `helm template` may take a while. */
export const INPUT_SECONDS = 60;

export const FORMAT_OPTION = { format: { value: 'FORMAT', help: 'text (default), json, sarif, junit or github' } };

/** The options that `check` and `run` share. */
export const CHOICE_OPTIONS = {
  rule: { value: 'ID', help: 'apply this rule alone, to the named files whatever its glob' },
  staged: { help: 'judge what is staged in git, as it is in the index' },
  changed: { value: 'REF', help: 'judge what has changed since the branch left REF' },
  locked: { help: 'be undecidable without a lock' },
  'allow-empty': { help: 'pass even if a rule or a named file has nothing to do' },
};

function shardOf(text: string | undefined): CheckOptions['shard'] {
  if (text === undefined) return undefined;
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new Failure(`--shard takes I/N with I from 1 to N, as in 2/3, not "${text}"`);
  return { index, count };
}

/** Checks as the options say. A run that takes more than a second shows its progress on a terminal. */
export function checkAsGiven(given: Given, more: CheckOptions): Report {
  let shown = false;
  const onProgress = (done: number, total: number) => {
    if (secondsNow() > 1 && isTerminal(2)) shown = print(2, `\rchecking ${done} of ${total}`);
  };
  const report = check({
    paths: given.operands,
    rule: given.one('rule'),
    staged: given.has('staged'),
    changed: given.one('changed'),
    locked: given.has('locked'),
    allowEmpty: given.has('allow-empty'),
    onProgress,
    ...more,
  });
  if (shown) print(2, '\r\u001b[K');
  return report;
}

export const checkCommand: Command = {
  summary: "Judge files by the project's rules",
  usage: '[PATH...] [options]',
  operands: [0, Infinity],
  options: {
    ...FORMAT_OPTION,
    ...CHOICE_OPTIONS,
    'stdin-name': { value: 'PATH', help: 'judge standard input as if it were this file' },
    shard: { value: 'I/N', help: 'judge the Ith of N parts' },
  },
  run(given) {
    const format = given.choice('format', REPORTERS) ?? 'text';
    const name = given.one('stdin-name');
    if (name !== undefined && (given.operands.length > 0 || ['staged', 'changed', 'shard'].some(given.has))) {
      throw new Failure('--stdin-name goes with no other path, and not with --staged, --changed or --shard');
    }
    const piped = name === undefined ? {} : { paths: [name], content: readInput(INPUT_SECONDS, MAX_FILE_BYTES) };
    const report = checkAsGiven(given, { ...piped, shard: shardOf(given.one('shard')), log: 'check' });
    printReport(report, format);
    return EXIT_CODES[report.verdict];
  },
};
