// Which files have changed since a run began, by whatever means.
import { lstatSync } from 'node:fs';
import { attempt, Failure } from '../../engine/failure.ts';
import { kindAt } from '../../engine/files.ts';
import { hashOf } from '../../engine/hash.ts';
import { isIgnored } from '../../engine/judge/cover.ts';
import type { OnDisk } from '../../engine/judge/project.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { fencesTo, walk } from '../../engine/judge/walk.ts';
import { gitPointerIn } from '../../engine/judge/worktree.ts';
import { join, lineage, parentOf, within } from '../../engine/paths.ts';
import { FOLDER } from '../../engine/rules/definition.ts';
import { statOf } from '../disk/files.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { commitOf, differences, firstCommitOf, sameAsIn } from '../git/git.ts';
import { nameFor, quietly, sessionFolder } from './folder.ts';
import { startOf } from './journal.ts';

interface Baseline {
  /** Names the rules that decided which paths were looked at. */
  readonly scope: number;
  readonly paths: readonly string[];
  readonly stamps: readonly number[];
  readonly checkout?: Checkout;
}

interface Checkout {
  readonly commit: string;
  /** The paths that differed from it. */
  readonly dirty: readonly string[];
}

const baselinePath = (session: string, root: string) => `${sessionFolder(session)}/files-${nameFor(root)}.json`;

/** Visits the project outside fenced and ignored folders. A folder that cannot be read counts as a file. */
function visitAll(setting: Setting, visit: (name: string, isFolder: boolean) => void): void {
  const nameOf = (path: string) => within(setting.root, path) ?? path;
  walk(
    setting.world.files,
    setting.root,
    {
      enters: (folder, fences) =>
        fences.length === 0 && (folder === setting.root || !isIgnored(setting, nameOf(folder))),
      visit: (path, kind, fences) =>
        void ((kind === 'folder' || fences.length === 0) && visit(nameOf(path), kind === 'folder')),
      unreadable: (folder) => visit(nameOf(folder), false),
    },
    [],
  );
}

export function allFiles(setting: Setting): string[] {
  const names: string[] = [];
  visitAll(setting, (name, isFolder) => isFolder || names.push(name));
  return names;
}

/** The roots of the projects inside this one. */
export function nestedRoots(setting: Setting): string[] {
  const roots: string[] = [];
  visitAll(setting, (name, isFolder) => {
    if (isFolder && name.endsWith(`/${FOLDER}`)) roots.push(join(setting.root, parentOf(name)));
  });
  return roots;
}

/** Stop rules, facts and folder rules can depend on any file. */
const looksEverywhere = ({ standard }: Setting) =>
  standard.rules.some(
    ({ subject, readsFacts }) => subject === 'event' || subject === 'folders' || (subject === 'files' && readsFacts),
  );

/** The change time cannot be set back, as the modification time can. A folder only matters if it is another. */
function stampOf(path: string): number {
  const stat = attempt(() => statOf(path));
  return !stat || stat instanceof Failure ? -1 : stat.isDirectory() ? stat.ino % 2 ** 32 : stat.ctimeMs;
}

function survey(setting: Setting, subjects: readonly OnDisk[]): Baseline {
  const { groups, ignore } = setting.standard;
  const everywhere = looksEverywhere(setting);
  const paths = [...new Set([...subjects.map(({ path }) => path), ...(everywhere ? allFiles(setting) : [])])];
  const scope = hashOf(
    JSON.stringify([everywhere, ignore, [...groups.files, ...groups.folders].map(({ glob }) => glob)]),
  );
  return { scope, paths, stamps: paths.map((path) => stampOf(join(setting.root, path))) };
}

/** Undefined outside git, and before the first commit. */
function checkoutOf({ root, world }: Setting): Checkout | undefined {
  if (!lineage(root).some((folder) => kindAt(world.files, join(folder, '.git')))) return undefined;
  return quietly(() => {
    const commit = commitOf(root, 'HEAD');
    return { commit, dirty: differences(root, [commit]).map(({ path }) => path) };
  });
}

export function storeBaseline(session: string, setting: Setting, subjects: readonly OnDisk[]): void {
  storeValue(baselinePath(session, setting.root), { ...survey(setting, subjects), checkout: checkoutOf(setting) });
}

/** How a worktree stood when it was made, if that was during the run. */
function newWorktreeAt({ root, world }: Setting, started: number): Checkout | undefined {
  const top = lineage(root).find((folder) => kindAt(world.files, join(folder, '.git')));
  const isNew = top !== undefined && gitPointerIn(world.files, top) && stampOf(join(top, '.git')) >= started;
  const commit = isNew && quietly(() => firstCommitOf(root));
  return commit ? { commit, dirty: [] } : undefined;
}

/** Leaves out the files that git knows to be as they were, such as one whose edit was undone. */
function reallyChanged(root: string, written: string[], checkout: Checkout | undefined): string[] {
  const same = checkout && written.length > 0 && quietly(() => sameAsIn(root, checkout.commit, written));
  if (!same) return written;
  for (const path of checkout.dirty) same.delete(path);
  // Git sees a link as its target's name, which says nothing of what is there.
  return written.filter((path) => !same.has(path) || quietly(() => lstatSync(join(root, path)).isSymbolicLink()));
}

/** Whether a path that no baseline covers, being in an ignored or fenced folder, has changed or gone during the run. */
export function changedUnseen(session: string | undefined, setting: Setting, path: string): boolean {
  const { root, world } = setting;
  const name = within(root, path);
  if (!name || !(isIgnored(setting, name) || fencesTo(world.files, root, parentOf(name)).length > 0)) return false;
  const nearest = lineage(path)
    .map((at) => quietly(() => statOf(at)))
    .find(Boolean);
  return (nearest?.ctimeMs ?? 0) >= ((session !== undefined && startOf(session)) || 0);
}

/** Paths relative to the root. If it is not known when the run began, any file may have changed. */
export function changedInRun(session: string | undefined, setting: Setting, subjects: readonly OnDisk[]): string[] {
  const now = survey(setting, subjects);
  const started = session === undefined ? undefined : startOf(session);
  if (session === undefined || started === undefined) return [...now.paths];
  const then = storedValue<Baseline>(baselinePath(session, setting.root));
  const before = new Map(then?.paths.map((path, at) => [path, then.stamps[at]]));
  const comparable = then?.scope === now.scope;

  const changed = now.paths.filter((path, at) => {
    const [old, stamp = -1] = [before.get(path), now.stamps[at]];
    before.delete(path);
    return old === undefined ? comparable || stamp >= started : old !== stamp;
  });
  const gone = [...before.keys()].filter((path) => stampOf(join(setting.root, path)) < 0);
  return [...reallyChanged(setting.root, changed, then ? then.checkout : newWorktreeAt(setting, started)), ...gone];
}
