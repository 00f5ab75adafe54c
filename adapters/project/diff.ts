import { Failure } from '../../engine/failure.ts';
import { examplesNowPassing, type Flip, flipsBetween } from '../../engine/judge/flips.ts';
import { join } from '../../engine/paths.ts';
import { FOLDER, LOCK } from '../../engine/rules/definition.ts';
import { readStandard } from '../../engine/rules/gate.ts';
import { type Change, changesBetween, entriesOf } from '../../engine/rules/lock.ts';
import type { Location } from '../../engine/rules/source.ts';
import type { Value } from '../../engine/value.ts';
import { paced } from '../deadline.ts';
import { commitOf } from '../git/git.ts';
import { filesInGit } from '../git/overlay.ts';
import { settingOf, worldOf } from '../setting.ts';
import { type InProject, locate, openStandard } from './open.ts';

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

const hasLock = ({ root, files }: Location) => files.stat(join(root, LOCK)) !== undefined;

/** Compares the standard with the one at a git ref. Throws a Failure if either is invalid. */
export function diff(options: InProject & { readonly ref: string }): Review {
  const here = locate(options);
  const { root } = here;
  const now = openStandard(here);
  const there = { ...here, files: filesInGit(here.files, root, commitOf(root, options.ref)) };
  const old = readStandard(there);
  // Having no rules yet is the one problem that leaves nothing in doubt.
  const [problem] = old.problems.filter(({ file }) => file !== `${FOLDER}/rules`);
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
  if (hasLock(there) && !hasLock(here))
    changes.push({ name: 'the lock', kind: 'removed', needsReview: true, nowPassing: [] });

  const setting = { ...settingOf({ root, caseless: false }, now.standard, worldOf(here.files)), pace: paced() };
  const flips = changes.length > 0 ? flipsBetween(old.standard, setting) : [];
  return { needsReview: changes.some(({ needsReview }) => needsReview), changes, flips };
}
