import type { Facts } from '../logic/context.ts';
import { baseName } from '../paths.ts';
import { counts, type Finding, type Report, reportOf, undecidable } from '../report.ts';
import { judgeCall } from './call.ts';
import { lackOfEvidence } from './evidence.ts';
import { factsAt } from './facts.ts';
import type { Found, Target } from './fault.ts';
import { fileFaults } from './file.ts';
import { findingsOf } from './findings.ts';
import { narrowed, subjectsBelow } from './project.ts';
import { faultsOf } from './rule.ts';
import { newTally, type Pace, type Run, type Setting } from './run.ts';
import { isConfidential } from './secrets.ts';
import type { FileSubject, FolderSubject, StopSubject, Subject } from './subject.ts';

const unhurried: Pace = (items, work) => {
  for (const item of items) work(item);
};

export function startRun(setting: Setting): Run {
  const required = new Map<string, Finding[]>();
  const against = (id: string) =>
    required.getOrInsertComputed(id, () => {
      const alone = narrowed({ ...run, tally: newTally(), pace: undefined }, (other) => other === id);
      const { findings } = judge(alone, subjectsBelow(alone, run.root));
      return [...findings, ...lackOfEvidence(alone, findings, true)].filter(counts);
    });
  const run: Run = { ...setting, tally: newTally(), known: new Map(), against };
  return run;
}

/** The folder that a file's or folder's facts start from. It is resolved only if a fact is read. */
export const folderOf = ({ kind, path }: FileSubject | FolderSubject): string =>
  kind === 'file' ? `${path}/..` : path;

export const folderTarget = (path: string, facts: Facts): Target => ({
  value: { path, name: baseName(path) },
  facts,
  where: { file: path },
});

export function faultsOnDisk(run: Run, subject: FileSubject | FolderSubject, facts: Facts): Found[] {
  if (subject.kind === 'file') return fileFaults(run, subject, facts);
  return faultsOf(run, subject.rules, folderTarget(subject.path, facts));
}

function judgeOnDisk(run: Run, subject: FileSubject | FolderSubject): Finding[] {
  const found = faultsOnDisk(run, subject, factsAt(run, folderOf(subject)));
  if (found.length === 0) return [];
  const hasSecret =
    found.some(({ rule }) => rule.sensitive) || (subject.kind === 'file' && isConfidential(run, subject));
  return findingsOf(run, found, hasSecret);
}

function stopFaults(run: Run, { changed }: StopSubject): Found[] {
  const rules = run.standard.rules.filter(({ subject }) => subject === 'event');
  return faultsOf(run, rules, { value: { changed }, facts: factsAt(run, ''), where: {} });
}

function judgeSubject(run: Run, subject: Subject): Finding[] {
  switch (subject.kind) {
    case 'file':
    case 'folder':
      return judgeOnDisk(run, subject);
    case 'call':
      return judgeCall(run, subject);
    case 'stop':
      return findingsOf(run, stopFaults(run, subject));
    case 'unreachable':
      return [subject.finding];
  }
}

/** Turns subjects and rules into a report. Every door goes through here. */
export function judge(run: Run, subjects: readonly Subject[]): Report {
  const findings: Finding[] = [];
  (run.pace ?? unhurried)(
    subjects,
    (subject) => {
      for (const finding of judgeSubject(run, subject)) findings.push(finding);
    },
    (subject, cause) => findings.push(undecidable(cause, { file: 'path' in subject ? subject.path : undefined })),
  );
  const { files, documents, selected, skipped } = run.tally;
  return reportOf(findings, { files, documents, rules: selected.size, skipped: skipped || undefined });
}
