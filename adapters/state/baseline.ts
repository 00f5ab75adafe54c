// Which files have changed since a run began, by whatever means.
import { attempt, Failure } from '../../engine/failure.ts';
import { hashOf } from '../../engine/hash.ts';
import { isIgnored } from '../../engine/judge/cover.ts';
import type { OnDisk } from '../../engine/judge/project.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { walk } from '../../engine/judge/walk.ts';
import { join, within } from '../../engine/paths.ts';
import { statOf } from '../disk/files.ts';
import { storedValue, storeValue } from '../disk/sealed.ts';
import { nameFor, sessionFolder } from './folder.ts';
import { startOf } from './journal.ts';

interface Baseline {
  /** Names the rules that decided which paths were looked at. */
  readonly scope: number;
  readonly paths: readonly string[];
  readonly stamps: readonly number[];
}

const baselinePath = (session: string, root: string) => `${sessionFolder(session)}/files-${nameFor(root)}.json`;

/** Every file of the project, outside fenced and ignored folders. */
export function allFiles(setting: Setting): string[] {
  const paths: string[] = [];
  const nameOf = (path: string) => within(setting.root, path) ?? path;
  walk(
    setting.world.files,
    setting.root,
    {
      enters: (folder, fences) =>
        fences.length === 0 && (folder === setting.root || !isIgnored(setting, nameOf(folder))),
      visit: (path, kind, fences) => void (kind !== 'folder' && fences.length === 0 && paths.push(nameOf(path))),
      unreadable: (folder) => paths.push(nameOf(folder)),
    },
    [],
  );
  return paths;
}

/** Stop rules, facts and folder rules can depend on any file. */
const looksEverywhere = ({ standard }: Setting) =>
  standard.rules.some(
    ({ subject, readsFacts }) => subject === 'event' || subject === 'folders' || (subject === 'files' && readsFacts),
  );

/** The change time cannot be set back, as the modification time can. A folder's only matters if it is new. */
function stampOf(path: string): number {
  const stat = attempt(() => statOf(path));
  return !stat || stat instanceof Failure ? -1 : stat.isDirectory() ? 0 : stat.ctimeMs;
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
  storeValue(baselinePath(session, setting.root), survey(setting, subjects));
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
  return [...changed, ...[...before.keys()].filter((path) => stampOf(join(setting.root, path)) < 0)];
}
