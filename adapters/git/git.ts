import { spawnSync } from 'node:child_process';
import { MAX_FILE_BYTES, pastLimit } from '../../engine/documents/limits.ts';
import { Failure } from '../../engine/failure.ts';
import { codeOf } from '../disk/files.ts';

/** Runs git in the project's root. A repository's own config must not make it start other programs. */
function git(root: string, args: readonly string[], maxBuffer = 2 ** 30): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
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
      'In CI, fetch it first: a shallow checkout has no other commits.',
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
  /** The blob on the old side. Undefined if there is none, or it is not a regular file. */
  readonly blob?: string;
  readonly added: boolean;
}

/** What differs below the root between the two sides that `sides` names for `git diff`. */
export function differences(root: string, sides: readonly string[]): Difference[] {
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
  ]);
  return fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const [mode = '', , blob, , status] = field.split(' ');
    return [{ path: fields[at + 1] ?? '', blob: mode.startsWith(':100') ? blob : undefined, added: status === 'A' }];
  });
}

export const untracked = (root: string): string[] => listed(root, ['ls-files', '-z', '--others', '--exclude-standard']);

/** The same, but a folder in which git tracks nothing is named in place of its files. */
export const untrackedTops = (root: string): string[] =>
  listed(root, ['ls-files', '-z', '--others', '--exclude-standard', '--directory']).map((path) =>
    path.replace(/\/$/, ''),
  );

/** The files that git tracks or would offer to. */
export const unignored = (root: string): string[] =>
  listed(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);

export const blobOf = (root: string, id: string): Buffer => git(root, ['cat-file', 'blob', id], MAX_FILE_BYTES);
