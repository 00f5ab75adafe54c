import { counts, type Finding, undecidable } from '../report.ts';
import type { Rule } from '../rules/standard.ts';
import { listOf } from '../wording.ts';
import type { Run } from './run.ts';

/** The file and folder rules that could have selected something, and did not. */
export function idleRules({ standard: { groups, rules }, tally }: Run): Rule[] {
  const indexes = new Set([...groups.files, ...groups.folders].flatMap((group) => group.rules));
  return rules.filter(({ id }, index) => indexes.has(index) && !tally.selected.has(id));
}

/** Why a finished run is no proof of a pass. `whole` says that it went over the whole project. */
export function lackOfEvidence(run: Run, findings: readonly Finding[], whole: boolean): Finding[] {
  const idle = idleRules(run);
  const unmatched = (whole ? idle.filter(({ optional }) => !optional) : []).map(
    ({ id, title, level, subject, selectors }) =>
      undecidable(`no ${subject === 'files' ? 'file' : 'folder'} matches ${selectors.join(', ')}`, {
        rule: id,
        title,
        level,
        fix: 'Correct the glob, or mark the rule `optional: true`.',
      }),
  );
  if (run.tally.applied || [...findings, ...unmatched].some(counts)) return unmatched;
  const reasons = [
    idle.length > 0 && `idle: ${listOf(idle.map(({ id }) => id))}`,
    run.tally.selected.size > 0 && `\`when\` was never true for: ${listOf([...run.tally.selected])}`,
  ].filter(Boolean);
  const message = `no rule applied to anything (${reasons.join('; ') || 'none is about files or folders'})`;
  return [...unmatched, undecidable(message, { fix: 'If that is expected, pass --allow-empty.' })];
}
