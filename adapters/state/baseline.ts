// Which files have changed since a run began, by whatever means.
import { attempt, Failure } from '../../engine/failure.ts';
import { hashOf } from '../../engine/hash.ts';
import { isIgnored } from '../../engine/judge/cover.ts';
import { allFiles } from '../../engine/judge/listing.ts';
import type { OnDisk } from '../../engine/judge/project.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { fencesTo } from '../../engine/judge/walk.ts';
import { join, lineage, parentOf, within } from '../../engine/paths.ts';
import { statOf } from '../disk/files.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { type Checkout, checkoutOf, newWorktreeAt, reallyChanged } from '../git/checkout.ts';
import { nameFor, quietly, sessionFolder } from './folder.ts';
import { startOf } from './journal.ts';

interface Baseline {
  /** Names the rules that decided which paths were looked at. */
  readonly scope: number;
  readonly paths: readonly string[];
  readonly stamps: readonly number[];
  readonly checkout?: Checkout;
}

const baselinePath = (session: string, root: string) => `${sessionFolder(session)}/files-${nameFor(root)}.json`;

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

export function storeBaseline(session: string, setting: Setting, subjects: readonly OnDisk[]): void {
  storeValue(baselinePath(session, setting.root), { ...survey(setting, subjects), checkout: checkoutOf(setting) });
}

/** Whether a path that no baseline covers, being in an ignored or fenced folder, has changed or gone during the run. */
export function changedUnseen(session: string | undefined, setting: Setting, path: string): boolean {
  const { root, world } = setting;
  const name = within(root, path);
  if (!name || !(isIgnored(setting, name) || fencesTo(world.files, root, parentOf(name)).length > 0)) return false;
  const started = (session !== undefined && startOf(session)) || 0;
  // A file that has gone shows in the nearest folder that is left.
  for (const at of lineage(path)) {
    const stat = quietly(() => statOf(at));
    if (stat) return stat.ctimeMs >= started;
  }
  return started === 0;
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
