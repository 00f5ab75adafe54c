// Every path in the engine uses `/`. An absolute one starts with `/`, or on Windows with a drive (`C:/`).

/** The length of the `/` or `C:/` that the path starts with. */
const topOf = (path: string): number => (path[0] === '/' ? 1 : path[1] === ':' && /^[a-z]:\//i.test(path) ? 3 : 0);

export const isAbsolute = (path: string): boolean => topOf(path) > 0;

/** `path` as seen from the absolute folder `from`, with no `.`, `..` or trailing slash left. */
export function resolve(from: string, path: string): string {
  const whole = isAbsolute(path) ? path : `${from}/${path}`;
  if (!whole.includes('/.') && !whole.includes('//') && !whole.endsWith('/') && isAbsolute(whole)) return whole;
  const top = whole.slice(0, topOf(whole));
  const steps: string[] = [];
  for (const step of whole.slice(top.length).split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return top + steps.join('/');
}

export const join = (folder: string, name: string): string =>
  folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The top of the file system is its own parent, and the parent of a bare name is `''`. */
export const parentOf = (path: string): string => path.slice(0, Math.max(topOf(path), path.lastIndexOf('/')));

/** `path` relative to `folder`: `''` for the folder itself, undefined for a path outside it. */
export function within(folder: string, path: string): string | undefined {
  if (path === folder) return '';
  const prefix = join(folder, '');
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** The path itself, then each folder above it. */
export function lineage(path: string): string[] {
  const paths = [path];
  for (let at = path; parentOf(at) !== at; at = parentOf(at)) paths.push(parentOf(at));
  return paths;
}
