import { join } from '../../engine/paths.ts';
import { LOCK } from '../../engine/rules/definition.ts';
import { type Change, changesBetween, entriesOf, lockText, readLock } from '../../engine/rules/lock.ts';
import { writeAtomic } from '../disk/atomic.ts';
import { type InProject, locate, openStandard } from './open.ts';

/** Approves the standard as it is now, and returns what that changed. Throws a Failure if it is invalid. */
export function lock(options: InProject = {}): Change[] {
  const location = locate(options);
  const entries = entriesOf(openStandard(location).definitions);
  // A lock that cannot be read, as after a merge conflict, is simply replaced.
  const before = readLock({ ...location, problems: [] }) ?? new Map();
  writeAtomic(join(location.root, LOCK), lockText(entries));
  return changesBetween(before, entries);
}
