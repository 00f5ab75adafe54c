import { attempt, Failure } from '../../engine/failure.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { join, within } from '../../engine/paths.ts';
import { statOf } from '../disk/files.ts';
import { unignored } from '../git/git.ts';
import { allFiles } from '../state/baseline.ts';
import { type JournalEntry, recentEntries } from '../state/journal.ts';

/** Nearly always the first is enough, however long the journal is. */
const WINDOWS = [2 ** 14, 2 ** 19, 2 ** 26];

/** When each file of the project was last written. What git ignores is output, and writing it is no edit. */
export function writeTimes(setting: Setting): number[] {
  const listed = attempt(() => unignored(setting.root));
  return (listed instanceof Failure ? allFiles(setting) : listed).flatMap((name) => {
    const stat = attempt(() => statOf(join(setting.root, name)));
    return stat && !(stat instanceof Failure) && stat.isFile() ? [stat.mtimeMs] : [];
  });
}

/** Edits that no hook saw, such as a script's. */
function editedOnDisk(setting: Setting, { time, files }: JournalEntry): boolean {
  const times = writeTimes(setting);
  return times.some((written) => written > time) || times.length !== (files?.[setting.root] ?? times.length);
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
    if (last) return last.passed?.includes(command) === true && !editedOnDisk(setting, last);
  }
  return false;
}
