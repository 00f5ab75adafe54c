// Every path in the engine uses `/`. An absolute one starts with `/`, or on Windows with a drive (`C:/`).

const TOP = /^(?:[A-Za-z]:)?\//;

export const isAbsolute = (path: string): boolean => TOP.test(path);

/** `path` as seen from the absolute folder `from`, with no `.`, `..` or trailing slash left. */
export function resolve(from: string, path: string): string {
  const whole = isAbsolute(path) ? path : `${from}/${path}`;
  const top = TOP.exec(whole)?.[0] ?? '';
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
export function parentOf(path: string): string {
  const top = TOP.exec(path)?.[0].length ?? 0;
  return path.slice(0, Math.max(top, path.lastIndexOf('/')));
}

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
