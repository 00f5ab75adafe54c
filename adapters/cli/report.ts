import { attempt } from '../../engine/failure.ts';
import { checkoutAt } from '../../engine/judge/worktree.ts';
import { isAbsolute, join, within } from '../../engine/paths.ts';
import type { Report } from '../../engine/report.ts';
import { locate } from '../project/open.ts';
import { REPORTERS, type ReportFormat } from '../reporters/reporters.ts';
import { print, wantsColour } from './streams.ts';

/** The project's root as seen from the top of its repository. */
function folderInRepository(): string {
  const { root, files } = locate({});
  return within(checkoutAt(files, root) ?? root, root) ?? '';
}

/** A code host puts a finding on its file only if the path starts at the repository's top. */
function forCodeHost(report: Report): Report {
  const folder = attempt(folderInRepository);
  if (typeof folder !== 'string') return report;
  const findings = report.findings.map((finding) =>
    finding.file === undefined || isAbsolute(finding.file) ? finding : { ...finding, file: join(folder, finding.file) },
  );
  return { ...report, findings };
}

export function printReport(report: Report, format: ReportFormat, scope?: string): void {
  const shown = format === 'github' || format === 'sarif' ? forCodeHost(report) : report;
  print(1, REPORTERS[format](shown, { colour: wantsColour(1), scope }));
}
