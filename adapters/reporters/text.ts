import { type Cause, counts, EXIT_CODES, type Finding, isWaived, type Report } from '../../engine/report.ts';
import { plural } from '../../engine/wording.ts';
import { placeOf, printable, standingOf } from './outcome.ts';

export interface TextOptions {
  readonly colour?: boolean;
  /** How many findings of one rule are shown in full, and how many more by one line. */
  readonly inFull?: number;
  readonly listed?: number;
}

const STYLES: Record<string, string> = {
  block: '1;31',
  undecidable: '1;35',
  warn: '1;33',
  waived: '1;36',
  pass: '1;32',
  strong: '1',
  faint: '2',
};

type Paint = (style: string, text: string) => string;

const painter =
  (colour = false): Paint =>
  (style, text) =>
    colour ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text;

/** One line that a terminal or a CI runner takes for nothing but text. */
export const inert = (text: string): string =>
  printable(text)
    .replaceAll('\n', '\\n')
    .replaceAll('\t', ' ')
    .replace(/^(\s*)::/, '$1\\::')
    .replaceAll('##[', '##\\[');

/** A message may have several lines, none of which can pass for hardgate's own. */
const paragraph = (text: string) => `  ${text.trimEnd().split('\n').map(inert).join('\n  ┆ ')}`;

/** Terminals give East Asian characters and emoji two columns, and combining marks none. */
const widthOf = (text: string) =>
  /^[ -~]*$/.test(text)
    ? text.length
    : [
        ...text
          .replace(/\p{M}/gu, '')
          .replace(/[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Emoji_Presentation}]/gu, '..'),
      ].length;

function frameLines({ frame, line, label = '' }: Cause, gutter: number, style: string, paint: Paint): string[] {
  if (!frame) return [];
  const [before, marked] = [inert(frame.text.slice(0, frame.start)), inert(frame.text.slice(frame.start, frame.end))];
  const marks = `${'^'.repeat(Math.max(1, widthOf(marked)))} ${inert(label)}`.trimEnd();
  return [
    `  ${paint('faint', `${String(line).padStart(gutter)} │`)} ${before}${marked}${inert(frame.text.slice(frame.end))}`,
    `  ${paint('faint', `${' '.repeat(gutter)} │`)} ${' '.repeat(widthOf(before))}${paint(style, marks)}`,
  ];
}

function inFull(finding: Finding, paint: Paint): string {
  const { rule, title, message, causes = [], waiver, fix, level } = finding;
  const standing = standingOf(finding);
  const word = level === 'ask' && standing === 'block' ? 'ask' : standing;
  const place = placeOf(finding);
  const gutter = Math.max(...causes.map(({ line }) => String(line).length));
  // A label that only repeats the message is left to the message.
  const shown = causes.map((cause) => (cause.label === message ? { ...cause, label: '' } : cause));
  return [
    `${paint(standing, word)}${rule ? ` ${paint('strong', inert(rule))}` : ''}${title ? `  ${inert(title)}` : ''}`,
    ...(place ? [`  ${inert(place)}`] : []),
    ...shown.flatMap((cause) => frameLines(cause, gutter, standing, paint)),
    paragraph(message),
    ...causes.filter(({ frame, text }) => !frame && text !== message).map(({ text }) => paragraph(text)),
    ...(waiver
      ? [
          paragraph(
            `${waiver.expired ? 'its waiver has expired: it ran until' : 'waived until'} ${waiver.until}: ${waiver.reason}`,
          ),
        ]
      : []),
    ...(fix && !isWaived(finding) ? [paragraph(`fix: ${fix}`)] : []),
  ].join('\n');
}

/** The findings, with a flood from one rule cut down to a list. */
export function findingsText(
  findings: readonly Finding[],
  { colour, inFull: most = 10, listed = 100 }: TextOptions = {},
): string {
  const paint = painter(colour);
  const groups = new Map<string, Finding[]>();
  const shown = findings.filter((finding) => {
    // Not getOrInsert: this also words the refusal of an old Node.
    const name = `${standingOf(finding)} ${finding.rule ?? ''}`.trim();
    const group = groups.get(name) ?? [];
    groups.set(name, group);
    return group.push(finding) <= most;
  });
  const floods = [...groups]
    .filter(([, group]) => group.length > most)
    .map(([name, group]) => {
      const rest = group.slice(most);
      return [
        `${paint('strong', inert(name))}  ${rest.length} more`,
        ...rest.slice(0, listed).map((finding) => `  ${inert(`${placeOf(finding)}  ${finding.message}`)}`),
        ...(rest.length > listed
          ? [`  … and ${rest.length - listed} others, which \`hardgate check --format json\` lists`]
          : []),
      ].join('\n');
    });
  return [...shown.map((finding) => inFull(finding, paint)), ...floods].join('\n\n');
}

/** `scope` says what was looked at, if that is not files and rules. */
export function text(
  { verdict, findings, checked }: Report,
  options: TextOptions & { readonly scope?: string } = {},
): string {
  const counted = findings.filter(counts).length;
  const waived = findings.filter(isWaived).length;
  const warnings = findings.length - counted - waived;
  const looked =
    checked.rules > 0 || verdict === 'pass' ? `${plural(checked.files, 'file')}, ${plural(checked.rules, 'rule')}` : '';
  const summary = [
    [counted > 0 && plural(counted, 'finding'), options.scope ?? looked].filter(Boolean).join(' in '),
    warnings > 0 && plural(warnings, 'warning'),
    waived > 0 && `${waived} waived`,
    checked.skipped && `${plural(checked.skipped, 'binary file')} skipped`,
  ].filter(Boolean);
  const closing = `${painter(options.colour)(verdict, verdict)}: ${summary.join(', ')} (exit ${EXIT_CODES[verdict]})\n`;
  return findings.length > 0 ? `${findingsText(findings, options)}\n\n${closing}` : closing;
}
