import { Failure } from '../../engine/failure.ts';
import { type Files, kindAt } from '../../engine/files.ts';
import { join, parentOf } from '../../engine/paths.ts';
import { FOLDER } from '../../engine/rules/definition.ts';

export const isRoot = (files: Files, folder: string): boolean => kindAt(files, join(folder, FOLDER)) === 'folder';

/** Finds the project roots at and above a folder, nearest first, with their links resolved. */
export function rootFinder(
  files: Files,
  counts = (folder: string) => isRoot(files, folder),
): (folder: string) => readonly string[] {
  const known = new Map<string, readonly string[]>();
  const rootsAt = (folder: string): readonly string[] =>
    known.getOrInsertComputed(folder, () => {
      const above = parentOf(folder) === folder ? [] : rootsAt(parentOf(folder));
      return counts(folder) ? [files.realPath(folder), ...above] : above;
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
