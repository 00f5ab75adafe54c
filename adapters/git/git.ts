import { spawnSync } from 'node:child_process';
import { MAX_FILE_BYTES, pastLimit } from '../../engine/documents/limits.ts';
import { Failure } from '../../engine/failure.ts';
import { codeOf } from '../disk/files.ts';

/** Runs git in the project's root. A repository's own config must not make it start other programs. */
function git(root: string, args: readonly string[], maxBuffer = 2 ** 30): Buffer {
  // Git gives its hooks GIT_DIR, with which it would take a root in a subfolder for the top of the work tree.
  const { GIT_DIR: _, ...discovering } = process.env;
  const { error, status, stdout, stderr } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
    env: process.env.GIT_WORK_TREE ? process.env : discovering,
    maxBuffer,
    timeout: 120_000,
  });
  if (codeOf(error) === 'ENOBUFS') throw pastLimit(maxBuffer, 'bytes');
  if (error) throw new Failure(`git could not be run: ${error.message}`);
  if (status !== 0) throw new Failure(`git ${args[0]} failed: ${stderr.toString().trim().split('\n')[0]}`);
  return stdout;
}

const listed = (root: string, args: readonly string[]): string[] => git(root, args).toString().split('\0').slice(0, -1);

export function commitOf(root: string, ref: string): string {
  git(root, ['rev-parse', '--git-dir']);
  try {
    return git(root, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`])
      .toString()
      .trim();
  } catch {
    throw new Failure(
      `git knows no commit "${ref}"`,
      ref.includes('..')
        ? 'Name one commit, not a range.'
        : 'In CI, fetch it first: a shallow checkout has no other commits.',
    );
  }
}

/** Where this branch left `ref`. A shallow clone may not know, and then `ref` itself errs towards checking more. */
export function forkPoint(root: string, ref: string): string {
  const commit = commitOf(root, ref);
  try {
    return git(root, ['merge-base', commit, 'HEAD']).toString().trim();
  } catch {
    return commit;
  }
}

export interface Difference {
  /** Relative to the root. */
  readonly path: string;
  /** The blob on the old side. Undefined if there is none, or it is a submodule. */
  readonly blob?: string;
  /** The blob holds the target of a link. */
  readonly isLink: boolean;
  readonly added: boolean;
}

const differenceOf = (path: string, mode: string, blob: string | undefined): Difference => ({
  path,
  blob: /^1[02]0/.test(mode) ? blob : undefined,
  isLink: mode === '120000',
  added: mode === '000000',
});

/** What differs below the root between the two sides that `sides` names for `git diff`. */
export function differences(root: string, sides: readonly string[], paths: readonly string[] = []): Difference[] {
  git(root, ['rev-parse', '--git-dir']);
  const fields = listed(root, [
    'diff',
    '--raw',
    '-z',
    '--no-abbrev',
    '--no-renames',
    '--no-ext-diff',
    '--relative',
    ...sides,
    '--',
    ...paths,
  ]);
  return fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const [mode = '', , blob] = field.split(' ');
    return differenceOf(fields[at + 1] ?? '', mode.slice(1), blob);
  });
}

/** The index's files that git has been told not to compare with the disk, by assume-unchanged or skip-worktree. */
export const unwatched = (root: string): Difference[] =>
  listed(root, ['ls-files', '-z', '-v', '--stage']).flatMap((entry) => {
    const [, mode, blob, path] = /^[hsS] (\d+) (\w+) 0\t(.*)/s.exec(entry) ?? [];
    return mode && path ? differenceOf(path, mode, blob) : [];
  });

/** Naming paths spares git from looking at the others, but it compares each with every file. */
const MOST_NAMED = 50;

/** Tracked files that are on the disk just as they are in the commit. It holds all such among `paths`. */
export function sameAsIn(root: string, commit: string, paths: readonly string[]): Set<string> {
  const named = paths.length > MOST_NAMED ? [] : paths.map((path) => `:(literal)${path}`);
  const tagged = listed(root, ['ls-files', '-z', '-v', '--', ...named]);
  const same = new Set(tagged.flatMap((entry) => (entry[0] === 'H' ? entry.slice(2) : [])));
  for (const { path } of same.size > 0 ? differences(root, [commit], named) : []) same.delete(path);
  return same;
}

/** The commit that a work tree was first checked out at. */
export const firstCommitOf = (root: string): string | undefined =>
  listed(root, ['log', '-z', '--walk-reflogs', '--format=%H', 'HEAD', '--']).at(-1);

export const untracked = (root: string, among: readonly string[] = []): string[] =>
  listed(root, ['ls-files', '-z', '--others', '--exclude-standard', '--', ...among]);

/** The same, but a folder in which git tracks nothing is named in place of its files. */
export const untrackedTops = (root: string): string[] =>
  listed(root, ['ls-files', '-z', '--others', '--exclude-standard', '--directory']).map((path) =>
    path.replace(/\/$/, ''),
  );

/** The files that git tracks or would offer to. */
export const unignored = (root: string): string[] =>
  listed(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);

export const blobOf = (root: string, id: string): Buffer => git(root, ['cat-file', 'blob', id], MAX_FILE_BYTES);
