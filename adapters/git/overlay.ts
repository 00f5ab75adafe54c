import { createHash } from 'node:crypto';
import { Failure } from '../../engine/failure.ts';
import type { Entry, Files } from '../../engine/files.ts';
import { once } from '../../engine/once.ts';
import { baseName, join, lineage, parentOf, resolve } from '../../engine/paths.ts';
import { byName } from '../disk/files.ts';
import { imageFact } from '../images/image.ts';
import { blobOf, differences, untrackedTops, unwatched } from './git.ts';

const MOST_HOPS = 40;

/**
 * The project as it is at a commit, or in the index if none is given: the disk, with each file that differs put back.
 * Files that git ignores are the same in every version.
 */
export function filesInGit(disk: Files, root: string, commit?: string): Files {
  const replaced = new Map<string, () => Buffer>();
  const links = new Set<string>();
  const hidden = new Set(untrackedTops(root).map((path) => resolve(root, path)));
  const restored = new Map<string, Map<string, Entry>>();
  const differing = commit ? differences(root, [commit]) : [...differences(root, []), ...unwatched(root)];
  for (const { path: name, blob, isLink, added } of differing) {
    const path = join(root, name);
    if (added) hidden.add(path);
    if (!blob) continue;
    if (isLink) links.add(path);
    replaced.set(
      path,
      once(() => blobOf(root, blob)),
    );
    for (let at = path; at !== root; at = parentOf(at)) {
      restored
        .getOrInsertComputed(parentOf(at), () => new Map())
        .set(baseName(at), {
          name: baseName(at),
          kind: at !== path ? 'folder' : isLink ? 'link' : 'file',
        });
    }
  }

  const isHidden = (path: string) =>
    !replaced.has(path) && !restored.has(path) && lineage(path).some((at) => hidden.has(at));

  function realPath(path: string, hops = 0): string {
    const link = links.size > 0 ? lineage(path).findLast((at) => links.has(at)) : undefined;
    if (link === undefined) return replaced.has(path) || restored.has(path) ? path : disk.realPath(path);
    if (hops === MOST_HOPS) throw new Failure('its links go in a circle');
    return realPath(resolve(parentOf(link), `${replaced.get(link)?.()}${path.slice(link.length)}`), hops + 1);
  }

  /** Reads a path from git if it differs, and from the disk if not. */
  function either<T>(given: string, fromGit: (bytes: Buffer) => T, fromDisk: (path: string) => T): T {
    const path = realPath(given);
    if (isHidden(path)) throw new Failure('no such file in git');
    const bytes = replaced.get(path);
    return bytes ? fromGit(bytes()) : fromDisk(path);
  }

  return {
    stat(given) {
      const path = realPath(given);
      if (isHidden(path)) return undefined;
      if (restored.has(path)) return { kind: 'folder', size: 0 };
      const bytes = replaced.get(path);
      return bytes ? { kind: 'file', size: bytes().length } : disk.stat(path);
    },
    list(given) {
      const folder = realPath(given);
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
        (real) => disk.bytes(real, length),
      ),
    realPath,
    sha256: (path) => either(path, (bytes) => createHash('sha256').update(bytes).digest('hex'), disk.sha256),
    image: (path, fact) =>
      either(
        path,
        (bytes) => imageFact(path, bytes, fact),
        (real) => disk.image(real, fact),
      ),
  };
}
