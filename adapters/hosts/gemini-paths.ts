// Gemini CLI does not always use a path as the model wrote it.
import { attempt, Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { isAbsolute, join } from '../../engine/paths.ts';
import { type Place, pathAt } from './place.ts';

function percentDecoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    // A stray `%`: the host too keeps such a path as it is.
    return path;
  }
}

/** It drops a leading `@`, unless a file or folder is really so named, and decodes `%20` and the like. */
export function meantPath(written: string, place: Place): string {
  const marked = /^@[^\\/]*/.exec(written)?.[0];
  const dropsMark = marked && !place.world.files.stat(pathAt(place, marked));
  return percentDecoded(dropsMark ? written.replace(/^@[\\/]*/, '') : written);
}

// The host looks in 50 folders, but passes over ignored ones, which are not known here.
const MOST_FOLDERS = 2000;

function search(files: Files, top: string, ending: string): string[] {
  const found: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    const entries = attempt(() => files.list(folder));
    // The host cannot look into such a folder either.
    if (entries instanceof Failure) continue;
    for (const { name, kind } of entries) {
      const path = join(folder, name);
      if (kind === 'file' && path.endsWith(ending) && ending.endsWith(name)) found.push(path);
      if (kind === 'folder' && name !== '.git' && name !== 'node_modules' && folders.length < MOST_FOLDERS)
        folders.push(path);
    }
  }
  return found;
}

/** The files that `replace` may change: given a relative path that does not exist, it takes a file that ends so. */
export function replaceTargets(path: string, place: Place): string[] {
  const { files } = place.world;
  if (isAbsolute(path) || files.stat(pathAt(place, path))) return [path];
  const found = search(files, place.cwd, path.replaceAll('\\', '/'));
  return found.length > 0 ? found : [path];
}
