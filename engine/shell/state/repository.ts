import { attempt, Failure } from '../../failure.ts';
import type { Files } from '../../files.ts';
import { baseName, join, lineage, parentOf, resolve } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { isKnown, type Text } from '../text.ts';
import type { Shell } from './shell.ts';

export interface Repository {
  /** The top of the working tree. */
  readonly top: string;
  /** The folder that holds its HEAD. */
  readonly folder: string;
}

function textAt(path: string, files: Files): string | undefined {
  const text = attempt(() => files.stat(path)?.kind === 'file' && new TextDecoder().decode(files.bytes(path)));
  return isKnown(text) ? text.trim() : undefined;
}

export function repositoryAt(cwd: Text, files: Files): Repository | undefined {
  for (const top of isKnown(cwd) ? lineage(cwd) : []) {
    const entry = join(top, '.git');
    const stat = attempt(() => files.stat(entry));
    if (stat instanceof Failure) return undefined;
    // In a worktree or a submodule, `.git` is a file that names the real folder.
    if (stat) return { top, folder: resolve(top, textAt(entry, files)?.replace(/^gitdir: /, '') ?? entry) };
  }
  return undefined;
}

/** Whether a branch of this name exists here or, with `orRemote`, at `origin`. */
export function hasBranch({ folder }: Repository, name: string, files: Files, orRemote = true): boolean {
  const common = resolve(folder, textAt(join(folder, 'commondir'), files) ?? '.');
  const packed = `${textAt(join(common, 'packed-refs'), files)}\n`;
  return [`refs/heads/${name}`, ...(orRemote ? [`refs/remotes/origin/${name}`] : [])].some(
    (ref) => packed.includes(` ${ref}\n`) || textAt(resolve(common, ref), files) !== undefined,
  );
}

function head(folder: string, files: Files): Text {
  const text = textAt(join(folder, 'HEAD'), files) ?? '';
  if (/^[\da-f]{40,}$/.test(text)) return 'HEAD';
  const name = /^ref: refs\/heads\/(.+)$/.exec(text)?.[1];
  // With the reftable format, HEAD is only a placeholder.
  return name && name !== '.invalid' ? name : new Unknown(`the branch cannot be read from ${folder}/HEAD`);
}

/** Notes the branch that the line checks out. `gitDir` is the repository's own folder, if the line names it. */
export function switchBranch(name: Text, cwd: Text, shell: Shell, gitDir?: Text): void {
  const top = isKnown(gitDir) && baseName(gitDir) === '.git' ? parentOf(gitDir) : gitDir;
  const key = top ?? repositoryAt(cwd, shell.world.files)?.top ?? cwd;
  if (isKnown(key)) shell.branches.set(key, name);
}

/** The branch in a folder at this point of the line. The disk is read only when it is asked for. */
export function branchIn(cwd: Text, shell: Shell, gitDir?: Text): () => Text {
  const { files } = shell.world;
  if (gitDir !== undefined) {
    if (!isKnown(gitDir)) return () => new Unknown(gitDir.cause);
    if (baseName(gitDir) === '.git') return branchIn(parentOf(gitDir), shell);
    const switched = shell.branches.get(gitDir);
    return () => switched ?? head(gitDir, files);
  }
  if (!isKnown(cwd)) return () => new Unknown(cwd.cause);
  const switched = lineage(cwd).find((folder) => shell.branches.get(folder) !== undefined);
  const branch = switched === undefined ? undefined : shell.branches.get(switched);
  return () => {
    const repository = repositoryAt(cwd, files);
    if (branch !== undefined && (switched ?? '').length >= (repository?.top.length ?? 0)) return branch;
    return repository ? head(repository.folder, files) : new Unknown(`${cwd} is not in a git repository`);
  };
}
