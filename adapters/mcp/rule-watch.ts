// Spares a call from asking after each rule file. Linux queues the news of a write before the write returns, so a
// message that is judged after `afterNews` finds every earlier change reported.
import { type FSWatcher, lstatSync, statfsSync, watch } from 'node:fs';
import { parentOf } from '../../engine/paths.ts';
import { quietly } from '../state/folder.ts';
import type { Unchanged } from '../state/gate-cache.ts';

/** ext4, XFS, Btrfs, ZFS, tmpfs and overlayfs. A network or shared folder can change with no word to this kernel. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0x01021994, 0x794c7630];
const MOST_PROJECTS = 16;

interface Watch {
  readonly paths: readonly string[];
  readonly watchers: ReadonlyMap<string, FSWatcher>;
  /** The count of news when it was last asked. */
  heard: number;
}

const watches = new Map<string, Watch>();

/** One count serves all projects, since a flood of news about one can push another's out of the queue. */
let news = 0;

/** A watch stays with the file, not with its name. It is the folder's stamp that shows another file in its place. */
function watchersOn(paths: readonly string[]): Map<string, FSWatcher> {
  const stamped = new Set(paths);
  const watchers = new Map<string, FSWatcher>();
  for (const path of paths.filter((each) => stamped.has(parentOf(each)))) {
    quietly(() => {
      if (!lstatSync(path).isFile() || !LOCAL_FILE_SYSTEMS.includes(statfsSync(path).type)) return;
      const watcher = watch(path, { persistent: false }, () => news++);
      watchers.set(path, watcher);
      watcher.on('error', () => watchers.delete(path));
    });
  }
  return watchers;
}

export const unchangedFiles: Unchanged = (root, paths) => {
  const known = watches.get(root);
  if (process.platform !== 'linux' || (!known && watches.size >= MOST_PROJECTS)) return undefined;
  if (known?.paths === paths && known.heard === news) return known.watchers;
  if (known?.paths === paths) known.heard = news;
  else {
    for (const watcher of known?.watchers.values() ?? []) watcher.close();
    watches.set(root, { paths, watchers: watchersOn(paths), heard: news });
  }
  return undefined;
};

/** Node polls for news between one round of immediates and the next. */
export const afterNews = (work: () => void): void => void setImmediate(() => setImmediate(work));
