import { attempt, Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { remember } from '../../engine/memo.ts';
import { join, parentOf } from '../../engine/paths.ts';
import { FOLDER } from '../../engine/rules/definition.ts';

/** Finds the project roots at and above a folder, nearest first, with their links resolved. */
export function rootFinder(files: Files): (folder: string) => readonly string[] {
  const known = new Map<string, readonly string[]>();
  const rootsAt = (folder: string): readonly string[] =>
    remember(known, folder, () => {
      const above = parentOf(folder) === folder ? [] : rootsAt(parentOf(folder));
      const marker = attempt(() => files.stat(join(folder, FOLDER)));
      return marker instanceof Failure || marker?.kind !== 'folder' ? above : [files.realPath(folder), ...above];
    });
  return rootsAt;
}

export const noProject = (folder: string): Failure =>
  new Failure(`there is no ${FOLDER} folder in ${folder} or above it`, "Run `hardgate init` in the project's root.");

export function nearestRoot(files: Files, folder: string): string {
  const [root] = rootFinder(files)(folder);
  if (root === undefined) throw noProject(folder);
  return root;
}
