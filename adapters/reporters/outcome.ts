// What the three CI reporters say alike.
import { counts, type Finding, isWaived } from '../../engine/report.ts';
import { escaped } from '../../engine/wording.ts';

/** Stands for the rule of a finding that has none, such as a usage error. */
export const NO_RULE = 'hardgate';

// Control characters but tab and line feed, lone surrogates, separators, non-characters and bidirectional overrides.
// biome-ignore lint/suspicious/noControlCharactersInRegex: naming them by Unicode property would load its tables
const UNPRINTABLE = /(?![\t\n])[\0-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => escaped(text, UNPRINTABLE);

export const standingOf = (finding: Finding): string =>
  isWaived(finding) ? 'waived' : counts(finding) ? finding.verdict : 'warn';

/** `block G07b: The hero image comes from the approved generator` */
export function headingOf(finding: Finding): string {
  const heading = `${standingOf(finding)} ${finding.rule ?? NO_RULE}`;
  return finding.title ? `${heading}: ${finding.title}` : heading;
}

/** `posts/a/manifest.json:4:20`, or as much of it as is known. */
export const placeOf = ({ file, line, column, subject }: Finding): string =>
  file === undefined ? (subject ?? '') : [file, line, line && column].filter(Boolean).join(':');

/** The message, then the causes, the waiver and the fix, a line each. */
export function detailOf({ message, causes = [], waiver, fix }: Finding): string {
  const lines = new Set([message, ...causes.map((cause) => cause.text)]);
  if (waiver)
    lines.add(`${waiver.expired ? 'the waiver expired after' : 'waived until'} ${waiver.until}: ${waiver.reason}`);
  if (fix) lines.add(`fix: ${fix}`);
  return [...lines].join('\n');
}
