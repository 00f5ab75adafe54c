import { Failure } from '../../engine/failure.ts';
import { examplesNowPassing, type Flip, flipsBetween } from '../../engine/judge/flips.ts';
import { readStandard } from '../../engine/rules/gate.ts';
import { type Change, changesBetween, entriesOf, readLock } from '../../engine/rules/lock.ts';
import type { Location } from '../../engine/rules/source.ts';
import type { Value } from '../../engine/value.ts';
import { paced } from '../deadline.ts';
import { commitOf } from '../git/git.ts';
import { filesInGit } from '../git/overlay.ts';
import { settingOf, worldOf } from '../setting.ts';
import { type InProject, InvalidStandard, locate } from './open.ts';

export interface ReviewedChange extends Change {
  /** The entry in canonical form, on each side that has it. */
  readonly before?: Value;
  readonly after?: Value;
  /** The block examples of the old rule that now pass. A sensitive rule's are hidden. */
  readonly nowPassing: readonly Value[];
}

export interface Review {
  readonly needsReview: boolean;
  readonly changes: readonly ReviewedChange[];
  readonly flips: readonly Flip[];
}

/** The changes to the lock that need a reviewer. It also stands for installed packs, which git does not track. */
function lockChanges(there: Location, here: Location): Change[] {
  const [before, after] = [there, here].map((location) => readLock({ ...location, problems: [] }));
  if (before && !after) return [{ name: 'the lock', kind: 'removed', needsReview: true }];
  return before && after ? changesBetween(before, after).filter(({ needsReview }) => needsReview) : [];
}

/** Compares the standard with the one at a git ref. Throws a Failure if either is invalid. */
export function diff(options: InProject & { readonly ref: string }): Review {
  const here = locate(options);
  const { root } = here;
  const there = { ...here, files: filesInGit(here.files, root, commitOf(root, options.ref)) };
  const [old, now] = [readStandard(there), readStandard(here)];
  if (now.problems.length > 0) throw new InvalidStandard(now.problems);
  const [problem] = old.problems;
  if (problem)
    throw new Failure(
      `the standard at ${options.ref} is invalid: ${problem.file}: ${problem.message}`,
      'Have a person review the change.',
    );

  const [before, after] = [entriesOf(old.definitions), entriesOf(now.definitions)];
  const parsed = (text: string | undefined): Value | undefined => text && JSON.parse(text);
  const changes = changesBetween(before, after).map((change): ReviewedChange => {
    const definition = old.definitions.rules.find(({ rule }) => change.name === `rule ${rule.id}`);
    const nowPassing = definition ? examplesNowPassing(definition, now.standard) : [];
    return {
      ...change,
      before: parsed(before.get(change.name)),
      after: parsed(after.get(change.name)),
      nowPassing: definition?.rule.sensitive ? nowPassing.map(() => '<hidden>') : nowPassing,
    };
  });
  for (const change of lockChanges(there, here)) {
    if (!changes.some(({ name }) => name === change.name))
      changes.push({ ...change, name: change.name.replace(/^(?!the lock)/, "the lock's "), nowPassing: [] });
  }

  const setting = { ...settingOf({ root, caseless: false }, now.standard, worldOf(here.files)), pace: paced() };
  const flips = changes.length > 0 ? flipsBetween(old.standard, setting) : [];
  return { needsReview: changes.some(({ needsReview }) => needsReview), changes, flips };
}
