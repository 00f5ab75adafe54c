import { textOf } from '../documents/decode.ts';
import { attempt } from '../failure.ts';
import { type Files, kindAt } from '../files.ts';
import { join, resolve } from '../paths.ts';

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
