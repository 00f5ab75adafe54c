import { attempt, Failure } from '../../engine/failure.ts';
import { hashOf } from '../../engine/hash.ts';
import { allFiles } from '../../engine/judge/listing.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { copyAt } from '../../engine/judge/worktree.ts';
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
  return lastWritten > time || names !== (files?.[setting.root] ?? names);
}

/**
 * Whether the command succeeded in this run, and no file of the project has been edited since. `copy` is the root of
 * the worktree to answer for. Without one, a project that has not been edited at all goes by a pass in any.
 */
export function passedSinceEdit(session: string | undefined, own: Setting, command: string, copy?: string): boolean {
  const setting = { ...own, root: copy ?? own.root };
  const { root, world } = setting;
  const isHere = (path: string) => within(root, path) !== undefined && copyAt(world.files, root, path) === root;
  const isPass = ({ passed }: JournalEntry) => passed?.includes(command) === true;
  const isOwnPass = (entry: JournalEntry) => isPass(entry) && entry.files?.[root] !== undefined;
  let entries: JournalEntry[] = [];
  for (const length of session === undefined ? [] : WINDOWS) {
    entries = recentEntries(session ?? '', length);
    const last = entries.find(
      (entry) => isOwnPass(entry) || entry.failed?.includes(command) || entry.edited?.some(isHere),
    );
    if (last) return isOwnPass(last) && !editedOnDisk(setting, last);
  }
  const elsewhere = copy === undefined && entries.find(isPass);
  return !!elsewhere && !editedOnDisk(setting, elsewhere);
}
