// What a change of the standard lets through.

import { type Finding, type Verdict, verdictOf } from '../report.ts';
import type { Definition } from '../rules/definition.ts';
import type { Standard } from '../rules/standard.ts';
import type { Value } from '../value.ts';
import { checkFiles } from './check.ts';
import type { Setting } from './run.ts';
import { outcomeOf } from './self-test.ts';

export interface Flip {
  readonly file: string;
  readonly before: Verdict;
  readonly after: Verdict;
}

/** The block examples of a rule's old version that its new version passes. */
export function examplesNowPassing({ rule: old }: Definition, standard: Standard): Value[] {
  const rule = standard.rules.find(({ id }) => id === old.id);
  const passes = (example: Value) =>
    !rule || rule.level === 'warn' || outcomeOf(standard, rule, example).verdict === 'pass';
  return (old.examples?.block ?? []).filter(passes);
}

function findingsByFile(setting: Setting): Map<string, Finding[]> {
  const { findings } = checkFiles(setting, { allowEmpty: true });
  return Map.groupBy(
    findings.filter(({ file }) => file),
    ({ file = '' }) => file,
  );
}

/** The project's files that the two standards give different verdicts. */
export function flipsBetween(old: Standard, setting: Setting): Flip[] {
  const [before, after] = [findingsByFile({ ...setting, standard: old }), findingsByFile(setting)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((file) => ({ file, before: verdictOf(before.get(file) ?? []), after: verdictOf(after.get(file) ?? []) }))
    .filter((flip) => flip.before !== flip.after);
}
