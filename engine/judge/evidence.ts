import { counts, type Finding, undecidable } from '../report.ts';
import { CONFIG } from '../rules/definition.ts';
import type { Rule, Standard } from '../rules/standard.ts';
import { listOf } from '../wording.ts';
import type { Run } from './run.ts';

/** The file and folder rules that could have selected something, and are not among the ids that did. */
function idleRules({ groups, rules }: Standard, selected: ReadonlySet<string>): Rule[] {
  const indexes = new Set([...groups.files, ...groups.folders].flatMap((group) => group.rules));
  return rules.filter(({ id }, index) => indexes.has(index) && !selected.has(id));
}

/** The globs that match nothing in the whole project. A pack's rules are optional, so its `files` only gets a warning. */
export function unmatchedGlobs(standard: Standard, selected: ReadonlySet<string>): Finding[] {
  const idle = idleRules(standard, selected);
  const busy = new Set(standard.rules.filter(({ id }) => selected.has(id)).map(({ scope }) => scope));
  const scopes = new Set(idle.flatMap(({ scope, optional }) => (optional && scope && !busy.has(scope) ? scope : [])));
  const ofRule = ({ id, title, level, subject, selectors, scope }: Rule) =>
    undecidable(
      `the rule is idle: no ${subject === 'files' ? 'file' : 'folder'} matches ${scope ?? selectors.join(', ')}`,
      {
        rule: id,
        title,
        level,
        fix: 'Correct the glob, or mark the rule `optional: true`.',
      },
    );
  const ofPack = (scope: string) =>
    undecidable(`a pack is idle: none of its files is in ${scope}`, {
      level: 'warn',
      file: CONFIG,
      fix: "Correct the pack's `files`.",
    });
  return [...idle.filter(({ optional }) => !optional).map(ofRule), ...[...scopes].map(ofPack)];
}

/** Why a finished run is no proof of a pass. `whole` says that it went over the whole project. */
export function lackOfEvidence(run: Run, findings: readonly Finding[], whole: boolean): Finding[] {
  const unmatched = whole ? unmatchedGlobs(run.standard, run.tally.selected) : [];
  if (run.tally.applied || [...findings, ...unmatched].some(counts)) return unmatched;
  const idle = idleRules(run.standard, run.tally.selected);
  const reasons = [
    idle.length > 0 && `idle: ${listOf(idle.map(({ id }) => id))}`,
    run.tally.selected.size > 0 && `\`when\` was never true for: ${listOf([...run.tally.selected])}`,
  ].filter(Boolean);
  const message = `no rule applied to anything (${reasons.join('; ') || 'none is about files or folders'})`;
  return [...unmatched, undecidable(message, { fix: 'If that is expected, pass --allow-empty.' })];
}
