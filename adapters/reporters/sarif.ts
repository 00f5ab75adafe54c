import { isAbsolute } from '../../engine/paths.ts';
import { counts, EXIT_CODES, type Finding, isWaived, type Report } from '../../engine/report.ts';
import { VERSION } from '../disk/install.ts';
import { detailOf, NO_RULE, printable } from './outcome.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** GitHub rejects a whole upload if one result has no place, so a finding about no file is put on the rules. */
const NO_FILE = '.hardgate';

/** SARIF 2.1.0. An undecidable finding is an error like a block; `properties.verdict` tells them apart. */
export function sarif({ verdict, findings, checked }: Report): string {
  const byRule = new Map(findings.map((finding) => [finding.rule ?? NO_RULE, finding.title]));
  const rules = [...byRule].map(([id, title]) => ({
    id,
    shortDescription: title ? { text: printable(title) } : undefined,
  }));
  const run = {
    tool: { driver: { name: 'hardgate', version: VERSION, rules } },
    invocations: [{ executionSuccessful: verdict !== 'undecidable', exitCode: EXIT_CODES[verdict] }],
    columnKind: 'utf16CodeUnits',
    results: findings.map(result),
    properties: { verdict, checked },
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, undefined, 2)}\n`;
}

function result(finding: Finding) {
  const { rule = NO_RULE, file = NO_FILE, line, column, verdict, level, waiver } = finding;
  const region = line === undefined ? undefined : { startLine: line, startColumn: column };
  return {
    ruleId: rule,
    level: counts(finding) ? 'error' : isWaived(finding) ? 'note' : 'warning',
    message: { text: messageText(`${verdict === 'undecidable' ? 'undecidable: ' : ''}${detailOf(finding)}`) },
    locations: [{ physicalLocation: { artifactLocation: artifact(file), region } }],
    suppressions:
      waiver && !waiver.expired
        ? [{ kind: 'external', status: 'accepted', justification: printable(waiver.reason) }]
        : undefined,
    properties: { verdict, level },
  };
}

/** In a SARIF message, `[text](target)` is a link and `{0}` is a placeholder. */
const messageText = (text: string): string =>
  printable(text)
    .replace(/\]\(/g, '\\]\\(')
    .replace(/\{\d+\}/g, '{$&}');

function artifact(file: string): { uri: string; uriBaseId?: string } {
  // encodeURIComponent throws on a lone surrogate, which Buffer replaces.
  const uri = Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/');
  if (!isAbsolute(file)) return { uri, uriBaseId: '%SRCROOT%' };
  return { uri: `file://${uri.replace(/^([A-Za-z])%3A/, '/$1:')}` };
}
