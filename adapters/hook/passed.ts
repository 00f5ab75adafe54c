import { attempt, Failure } from '../../engine/failure.ts';
import { hashOf } from '../../engine/hash.ts';
import { allFiles } from '../../engine/judge/listing.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { join, within } from '../../engine/paths.ts';
import { statOf } from '../disk/files.ts';
import { unignored } from '../git/git.ts';
import { type JournalEntry, recentEntries } from '../state/journal.ts';

/** Nearly always the first is enough, however long the journal is. */
const WINDOWS = [2 ** 14, 2 ** 19, 2 ** 26];

interface Sources {
  /** Changes when a file comes, goes or is renamed. */
  readonly names: number;
  readonly lastWritten: number;
}

/** How the project's files stand. What git ignores is output, and writing it is no edit. */
export function sourcesOf(setting: Setting): Sources {
  const listed = attempt(() => unignored(setting.root));
  let lastWritten = 0;
  const names = [...new Set(listed instanceof Failure ? allFiles(setting) : listed)].filter((name) => {
    const stat = attempt(() => statOf(join(setting.root, name)));
    if (!stat || stat instanceof Failure || !stat.isFile()) return false;
    lastWritten = Math.max(lastWritten, stat.mtimeMs);
    return true;
  });
  return { names: hashOf(names.sort().join('\0')), lastWritten };
}

/** Edits that no hook saw, such as a script's. */
function editedOnDisk(setting: Setting, { time, files }: JournalEntry): boolean {
  const { names, lastWritten } = sourcesOf(setting);
  return lastWritten > time || names !== files?.[setting.root];
}

/** Whether the command succeeded in this run, and no file of the project has been edited since. */
export function passedSinceEdit(session: string | undefined, setting: Setting, command: string): boolean {
  for (const length of session === undefined ? [] : WINDOWS) {
    const last = recentEntries(session ?? '', length).find(
      ({ passed, failed, edited, files }) =>
        (passed?.includes(command) && files?.[setting.root] !== undefined) ||
        failed?.includes(command) ||
        edited?.some((path) => within(setting.root, path) !== undefined),
    );
    if (last) return last.passed?.includes(command) === true && !editedOnDisk(setting, last);
  }
  return false;
}
