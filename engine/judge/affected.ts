import { attempt } from '../failure.ts';
import type { Facts } from '../logic/context.ts';
import { lineage, resolve, within } from '../paths.ts';
import { factsAt, later } from './facts.ts';
import { faultsOnDisk, folderOf } from './judge.ts';
import type { OnDisk } from './project.ts';
import { newTally, type Run } from './run.ts';

/**
 * The subjects that a change can have affected: those at or above a changed path, and those whose facts read one.
 * Paths are relative to the root. `hasChanged` tells of absolute paths that the list cannot cover.
 */
export function affectedBy(
  run: Run,
  subjects: readonly OnDisk[],
  changed: readonly string[],
  hasChanged?: (path: string) => boolean,
): OnDisk[] {
  const named = new Set(changed.map((path) => path.normalize('NFC')));
  const touched = new Set([...named].flatMap(lineage));
  if (touched.size === 0 && !hasChanged) return [];
  // For a change inside a submodule, git names only the submodule's folder.
  const isTouched = (path: string | undefined) =>
    path !== undefined &&
    (touched.has(path.normalize('NFC')) || lineage(path.normalize('NFC')).some((above) => named.has(above)));
  const isChanged = (path: string) => {
    const real = attempt(() => run.world.files.realPath(path));
    const names = typeof real === 'string' && real !== path ? [path, real] : [path];
    return names.some((name) => isTouched(within(run.root, name)) || hasChanged?.(name));
  };

  return subjects.filter((subject) => {
    if (isTouched(subject.path)) return true;
    if (subject.kind === 'unreachable') return false;
    if (subject.linked && isChanged(resolve(run.root, subject.path))) return true;
    if (touched.size > 0 && subject.rules.some(({ requires }) => requires)) return true;
    const rules = subject.rules.filter(({ readsFacts }) => readsFacts);
    if (rules.length === 0) return false;

    // A trial run that only notes which files the facts name. Images are too slow to decode for that.
    const folder = folderOf(subject);
    const real = factsAt(run, folder);
    let affected = false;
    const noting =
      <Rest extends unknown[]>(read: (path: string, ...rest: Rest) => ReturnType<Facts['file']>) =>
      (path: string, ...rest: Rest) => {
        affected ||= isChanged(resolve(resolve(run.root, folder), path));
        return affected ? later() : read(path, ...rest);
      };
    const facts = { file: noting(real.file), load: noting(real.load), image: noting(later), passedSinceEdit: later };
    faultsOnDisk({ ...run, tally: newTally() }, { ...subject, rules }, facts);
    return affected;
  });
}
