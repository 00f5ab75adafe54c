// Which gates hold where, for one event.
import type { Files } from '../../engine/files.ts';
import { mainOfWorktree } from '../../engine/judge/worktree.ts';
import type { Gate } from '../../engine/rules/gate.ts';
import type { Standard } from '../../engine/rules/standard.ts';
import { isRoot, rootFinder } from '../disk/roots.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { nameFor, sessionFolder } from '../state/folder.ts';
import { type CacheOptions, gateAt, PREPARER } from '../state/gate-cache.ts';

const approvedPath = (session: string, root: string) =>
  `${sessionFolder(session)}/approved-${PREPARER}-${nameFor(root)}.json`;

/** Keeps the approved standard as a run begins, so that removing the lock during it gains nothing. */
export function noteApproved(session: string, { root, locked, approved, current }: Gate): void {
  if (locked) storeValue(approvedPath(session, root), approved ?? current);
}

export interface Gates {
  readonly rootsAt: (folder: string) => readonly string[];
  readonly gateAt: (root: string) => Gate;
}

export function gatesFor(files: Files, session: string | undefined, options: CacheOptions): Gates {
  const gates = new Map<string, Gate>();
  // A worktree of a branch that has no rules yet is held to those of the main checkout.
  const lenders = new Map<string, string>();
  const borrows = (folder: string) => {
    const main = mainOfWorktree(files, folder);
    return (
      main !== undefined && isRoot(files, main) && lenders.set(files.realPath(folder), files.realPath(main)).size > 0
    );
  };

  function load(root: string): Gate {
    const gate = { ...gateAt(lenders.get(root) ?? root, options), root };
    if (gate.locked || session === undefined) return gate;
    return { ...gate, approved: storedValue<Standard>(approvedPath(session, root)) };
  }

  return {
    rootsAt: rootFinder(files, (folder) => isRoot(files, folder) || borrows(folder)),
    gateAt: (root) => gates.getOrInsertComputed(root, load),
  };
}
