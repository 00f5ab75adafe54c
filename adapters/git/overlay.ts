import { createHash } from 'node:crypto';
import { Failure } from '../../engine/failure.ts';
import type { Entry, Files } from '../../engine/files.ts';
import { once, remember } from '../../engine/memo.ts';
import { baseName, join, lineage, parentOf, resolve } from '../../engine/paths.ts';
import { byName } from '../disk/files.ts';
import { imageFact } from '../images/image.ts';
import { blobOf, differences, untrackedTops } from './git.ts';

/**
 * The project as it is at a commit, or in the index if none is given: the disk, with each file that differs put back.
 * Files that git ignores are the same in every version.
 */
export function filesInGit(disk: Files, root: string, commit?: string): Files {
  const replaced = new Map<string, () => Buffer>();
  const hidden = new Set(untrackedTops(root).map((path) => resolve(root, path)));
  const restored = new Map<string, Map<string, Entry>>();
  for (const { path: name, blob, added } of differences(root, commit ? [commit] : [])) {
    const path = join(root, name);
    if (added) hidden.add(path);
    if (!blob) continue;
    replaced.set(
      path,
      once(() => blobOf(root, blob)),
    );
    for (let at = path; at !== root; at = parentOf(at)) {
      remember(restored, parentOf(at), () => new Map()).set(baseName(at), {
        name: baseName(at),
        kind: at === path ? 'file' : 'folder',
      });
    }
  }

  const isHidden = (path: string) =>
    !replaced.has(path) && !restored.has(path) && lineage(path).some((at) => hidden.has(at));

  /** Reads a path from git if it differs, and from the disk if not. */
  function either<T>(given: string, fromGit: (bytes: Buffer) => T, fromDisk: () => T): T {
    const path = disk.realPath(given);
    if (isHidden(path)) throw new Failure('no such file in git');
    const bytes = replaced.get(path);
    return bytes ? fromGit(bytes()) : fromDisk();
  }

  return {
    stat(path) {
      if (isHidden(disk.realPath(path))) return undefined;
      return restored.has(path)
        ? { kind: 'folder', size: 0 }
        : either(
            path,
            ({ length }) => ({ kind: 'file' as const, size: length }),
            () => disk.stat(path),
          );
    },
    list(folder) {
      const back = restored.get(folder);
      const there = back && disk.stat(folder)?.kind !== 'folder' ? [] : disk.list(folder);
      return [
        ...there.filter(({ name }) => !isHidden(join(folder, name)) && !back?.has(name)),
        ...(back?.values() ?? []),
      ].sort(byName);
    },
    bytes: (path, length) =>
      either<Uint8Array>(
        path,
        (bytes) => bytes.subarray(0, length),
        () => disk.bytes(path, length),
      ),
    realPath: disk.realPath,
    sha256: (path) =>
      either(
        path,
        (bytes) => createHash('sha256').update(bytes).digest('hex'),
        () => disk.sha256(path),
      ),
    image: (path, fact) =>
      either(
        path,
        (bytes) => imageFact(path, bytes, fact),
        () => disk.image(path, fact),
      ),
  };
}
