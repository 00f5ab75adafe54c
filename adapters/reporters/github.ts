import { counts, type Finding, isWaived, type Report } from '../../engine/report.ts';
import { detailOf, headingOf, placeOf, printable } from './outcome.ts';

/** GitHub Actions workflow commands: one annotation for each finding, then the verdict. */
export function github({ verdict, findings, checked }: Report): string {
  const summary = `hardgate: ${verdict} (findings: ${findings.length}, files: ${checked.files}, rules: ${checked.rules})`;
  return `${[...findings.map(annotation), summary].join('\n')}\n`;
}

function annotation(finding: Finding): string {
  const command = counts(finding) ? 'error' : isWaived(finding) ? 'notice' : 'warning';
  const properties = Object.entries({
    file: finding.file,
    line: finding.line,
    col: finding.column,
    title: headingOf(finding),
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\n:,]/g)}`);
  // The job's log shows the message alone, without the properties.
  const message = `${placeOf(finding)} ${headingOf(finding)}\n${detailOf(finding)}`.trimStart();
  return `::${command} ${properties.join(',')}::${escaped(message, /[%\n]/g)}`;
}

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
