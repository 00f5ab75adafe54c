// How a work tree stood as a run began, which tells a real change from a file that was only written.
import { lstatSync } from 'node:fs';
import type { Setting } from '../../engine/judge/run.ts';
import { checkoutAt } from '../../engine/judge/worktree.ts';
import { join } from '../../engine/paths.ts';
import { quietly } from '../state/folder.ts';
import { commitOf, differences, firstCommitOf, sameAsIn } from './git.ts';

export interface Checkout {
  readonly commit: string;
  /** The paths that differed from it. */
  readonly dirty: readonly string[];
}

function dotGitOf({ root, world }: Setting): string | undefined {
  const top = checkoutAt(world.files, root);
  return top && join(top, '.git');
}

/** Undefined outside git, and before the first commit. */
export function checkoutOf(setting: Setting): Checkout | undefined {
  if (dotGitOf(setting) === undefined) return undefined;
  return quietly(() => {
    const commit = commitOf(setting.root, 'HEAD');
    return { commit, dirty: differences(setting.root, [commit]).map(({ path }) => path) };
  });
}

/** How a worktree stood when it was made, if that was during the run. Its `.git` is a file. */
export function newWorktreeAt(setting: Setting, started: number): Checkout | undefined {
  const dotGit = dotGitOf(setting);
  const stat = dotGit === undefined ? undefined : quietly(() => lstatSync(dotGit));
  const commit = stat?.isFile() && stat.ctimeMs >= started && quietly(() => firstCommitOf(setting.root));
  return commit ? { commit, dirty: [] } : undefined;
}

/** Leaves out the files that git knows to be as they were, such as one whose edit was undone. */
export function reallyChanged(root: string, written: string[], checkout: Checkout | undefined): string[] {
  const same = checkout && written.length > 0 && quietly(() => sameAsIn(root, checkout.commit, written));
  if (!same) return written;
  for (const path of checkout.dirty) same.delete(path);
  // Git sees a link as its target's name, which says nothing of what is there.
  return written.filter((path) => !same.has(path) || quietly(() => lstatSync(join(root, path)).isSymbolicLink()));
}
