import { counts, type Finding, type Report } from '../../engine/report.ts';
import { detailOf, headingOf, NO_RULE, placeOf, printable } from './outcome.ts';

/** One test case for each finding. Those that do not bear on the verdict are skipped tests. */
export function junit({ findings, checked }: Report): string {
  const failures = findings.filter(counts).length;
  const cases = findings.map(testCase);
  // Some CI servers take a report with no tests for a broken one.
  if (failures === 0) {
    const name = `pass (files: ${checked.files}, rules: ${checked.rules})`;
    cases.push(`    <testcase${attributes({ classname: NO_RULE, name })}/>`);
  }
  const totals = { name: NO_RULE, tests: cases.length, failures, errors: 0 };
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites${attributes(totals)}>
  <testsuite${attributes({ ...totals, skipped: findings.length - failures })}>
${cases.join('\n')}
  </testsuite>
</testsuites>
`;
}

function testCase(finding: Finding): string {
  const { rule = NO_RULE, file, line, message, verdict } = finding;
  const heading = headingOf(finding);
  const body = escaped(`${heading}\n${detailOf(finding)}`);
  const outcome = counts(finding)
    ? `<failure${attributes({ type: verdict, message })}>${body}</failure>`
    : `<skipped${attributes({ message: heading })}>${body}</skipped>`;
  return `    <testcase${attributes({ classname: rule, name: placeOf(finding) || rule, file, line })}>
      ${outcome}
    </testcase>`;
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
};

const escaped = (text: string): string => printable(text).replace(/[&<>"\t\n]/g, (mark) => ENTITIES[mark] ?? mark);

const attributes = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value))}"`))
    .join('');
