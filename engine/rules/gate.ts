import { attempt, Failure } from '../failure.ts';
import { type Finding, undecidable } from '../report.ts';
import { BUILT_IN, type Definitions, FOLDER, RULES } from './definition.ts';
import { type Change, changesBetween, definitionsOf, entriesOf, readLock } from './lock.ts';
import { readDefinitions } from './read.ts';
import type { Loading, Location } from './source.ts';
import { prepare, type Standard } from './standard.ts';

/** A project's standard, and how it stands to the lock. It is plain data. */
export interface Gate {
  /** With its links resolved. */
  readonly root: string;
  /** The file system takes `A` and `a` for the same name. */
  readonly caseless: boolean;
  /** What is invalid. While there is any, `current` holds only the rules that did load. */
  readonly problems: readonly Finding[];
  readonly current: Standard;
  readonly locked: boolean;
  /** What differs from the lock. */
  readonly changes: readonly Change[];
  /** The standard in the lock, while a change waits for a person. */
  readonly approved?: Standard;
}

/** A project's standard as written and as prepared, without regard to the lock. */
export function readStandard(location: Location): {
  definitions: Definitions;
  standard: Standard;
  problems: Finding[];
} {
  const loading: Loading = { ...location, problems: [] };
  const definitions = readDefinitions(loading);
  const standard = prepare(definitions, loading.problems);
  return { definitions, standard, problems: loading.problems };
}

/** Having no rules is a problem too, unless other problems are the reason. */
export function withEmptiness(problems: Finding[], { rules, signals }: Standard): Finding[] {
  if (problems.length > 0 || signals.length > 0 || rules.some(({ id }) => !id.startsWith(BUILT_IN))) return problems;
  return [
    undecidable('there are no rules', { file: RULES, fix: 'Write one, or run `hardgate init` for a starter set.' }),
  ];
}

export function loadGate(location: Location): Gate {
  const { root, files } = location;
  const { definitions, standard, problems } = readStandard(location);
  const lock = readLock({ ...location, problems });
  const changes = lock ? changesBetween(lock, entriesOf(definitions)) : [];
  const waiting = lock && changes.some(({ needsReview }) => needsReview);
  const shouted = attempt(() => files.stat(`${root}/${FOLDER.toUpperCase()}`));
  return {
    root,
    caseless: shouted !== undefined && !(shouted instanceof Failure),
    current: standard,
    // A lock with no entries approves nothing.
    locked: lock !== undefined && lock.size > 0,
    changes,
    approved: waiting ? prepare(definitionsOf({ ...location, problems }, lock), problems) : undefined,
    problems: waiting ? problems : withEmptiness(problems, standard),
  };
}
