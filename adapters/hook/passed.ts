import { attempt, Failure } from '../../engine/failure.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { join, parentOf, within } from '../../engine/paths.ts';
import { statOf } from '../disk/files.ts';
import { unignored } from '../git/git.ts';
import { allFiles } from '../state/baseline.ts';
import { recentEntries } from '../state/journal.ts';

/** Nearly always the first is enough, however long the journal is. */
const WINDOWS = [2 ** 14, 2 ** 19, 2 ** 26];

/** Edits that no hook saw, such as a script's. What git ignores is output, and no edit. */
function editedOnDisk(setting: Setting, since: number): boolean {
  const listed = attempt(() => unignored(setting.root));
  return (listed instanceof Failure ? allFiles(setting) : listed).some((name) => {
    const path = join(setting.root, name);
    const stat = attempt(() => statOf(path) ?? statOf(parentOf(path)));
    return stat !== undefined && !(stat instanceof Failure) && stat.mtimeMs > since;
  });
}

/** Whether the command succeeded in this run, and no file of the project has been edited since. */
export function passedSinceEdit(session: string | undefined, setting: Setting, command: string): boolean {
  for (const length of session === undefined ? [] : WINDOWS) {
    const last = recentEntries(session ?? '', length).find(
      ({ passed, failed, edited }) =>
        passed?.includes(command) ||
        failed?.includes(command) ||
        edited?.some((path) => within(setting.root, path) !== undefined),
    );
    if (last) return last.passed?.includes(command) === true && !editedOnDisk(setting, last.time);
  }
  return false;
}
