import { Failure } from '../../engine/failure.ts';
import { type Finding, undecidable } from '../../engine/report.ts';
import { LOCK } from '../../engine/rules/definition.ts';
import { type Gate, readStandard, withEmptiness } from '../../engine/rules/gate.ts';
import type { Location } from '../../engine/rules/source.ts';
import { listOf } from '../../engine/wording.ts';
import { diskFiles } from '../disk/files.ts';
import { installed } from '../disk/install.ts';
import { givenPath } from '../disk/machine.ts';
import { nearestRoot } from '../disk/roots.ts';

export interface InProject {
  /** A folder in the project, which relative paths start from. The default is the process's. */
  readonly cwd?: string;
}

/** The rules or the config are invalid. */
export class InvalidStandard extends Failure {
  readonly problems: readonly Finding[];

  constructor(problems: readonly Finding[]) {
    super(problems.map(({ file, message }) => `${file}: ${message}`).join('\n'));
    this.problems = problems;
  }
}

export function locate({ cwd }: InProject): Location {
  const files = diskFiles();
  return { root: nearestRoot(files, givenPath(cwd)), files, shipped: installed('rules') };
}

/** The standard as it is written, whatever the lock says. Throws if it is invalid. */
export function openStandard(location: Location): Omit<ReturnType<typeof readStandard>, 'problems'> {
  const { problems: found, ...read } = readStandard(location);
  const problems = withEmptiness(found, read.standard);
  if (problems.length > 0) throw new InvalidStandard(problems);
  return read;
}

/** The finding for a standard that differs from its lock, if it does. */
export function unapproved({ changes }: Gate): Finding | undefined {
  const waiting = changes.filter(({ needsReview }) => needsReview).map(({ name, kind }) => `${name} was ${kind}`);
  if (waiting.length === 0) return undefined;
  const fix = 'Undo the change, or have a person review it and run `hardgate lock`.';
  return undecidable(`the standard is not the approved one: ${listOf(waiting)}`, { file: LOCK, fix });
}
