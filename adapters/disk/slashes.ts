import { resolve } from '../../engine/paths.ts';

const WINDOWS = /^(?:\\\\\?\\)?([A-Za-z]):[\\/]/;

const isWindows = (path: string) => path[0] !== '/' && path.includes(':') && WINDOWS.test(path);

/** A path from the system, a user or a host, made absolute and spelt as the engine spells paths. */
export function enginePath(from: string, path: string): string {
  if (!isWindows(path) && !isWindows(from)) return resolve(from, path);
  const spell = (text: string) => text.replace(WINDOWS, (_, drive) => `${drive.toUpperCase()}:/`).replaceAll('\\', '/');
  return resolve(spell(from), spell(path));
}
