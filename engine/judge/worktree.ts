import { textOf } from '../documents/decode.ts';
import { attempt } from '../failure.ts';
import { type Files, kindAt } from '../files.ts';
import { join, lineage, resolve, within } from '../paths.ts';

/** Where a folder's `.git` points, if it is a file, as in a worktree or a submodule. */
export function gitPointerIn(files: Files, folder: string): string | undefined {
  const path = join(folder, '.git');
  const text = kindAt(files, path) === 'file' && attempt(() => textOf(files.bytes(path)));
  return typeof text === 'string' && text.startsWith('gitdir:')
    ? resolve(folder, text.slice('gitdir:'.length).trim())
    : undefined;
}

/** The main checkout, if the folder is the top of one of its worktrees. */
export function mainOfWorktree(files: Files, folder: string): string | undefined {
  const pointer = gitPointerIn(files, folder);
  return pointer && /^(.*)\/\.git\/worktrees\/[^/]+$/.exec(pointer)?.[1];
}

/** The top of the checkout that a folder is in. */
export const checkoutAt = (files: Files, folder: string): string | undefined =>
  lineage(folder).find((above) => kindAt(files, join(above, '.git')));

/** The project's root as it is in the worktree that holds `folder`. Outside the repository, that is `root` itself. */
export function copyAt(files: Files, root: string, folder: string): string {
  const [own, other] = [checkoutAt(files, root), checkoutAt(files, folder)];
  if (own === undefined || other === undefined || own === other) return root;
  const mainOf = (top: string) => mainOfWorktree(files, top) ?? top;
  return mainOf(own) === mainOf(other) ? resolve(other, within(own, root) ?? '') : root;
}
