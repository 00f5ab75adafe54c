import { attempt, Failure } from '../failure.ts';
import { kindAt } from '../files.ts';
import { reachesInto, spellings } from '../glob.ts';
import { baseName, join, lineage, parentOf, within } from '../paths.ts';
import { undecidable } from '../report.ts';
import type { Group, Rule } from '../rules/standard.ts';
import { isIgnored, rulesMatching } from './cover.ts';
import type { Setting } from './run.ts';
import type { FileSubject, FolderSubject, Unreachable } from './subject.ts';
import { fencesTo, walk } from './walk.ts';

export type OnDisk = FileSubject | FolderSubject | Unreachable;

export const unreachable = (path: string, message: string, fix?: string): Unreachable => ({
  kind: 'unreachable',
  path,
  finding: undecidable(message, { file: path, fix }),
});

const IGNORE_IT = 'If rules need not look there, list it under `ignore` in the config.';

/** The same setting with only the given rules selecting anything. */
export function narrowed<T extends Setting>(setting: T, keeps: (id: string) => boolean): T {
  const { rules, groups } = setting.standard;
  const narrow = (kind: 'files' | 'folders') =>
    groups[kind]
      .map(({ glob, rules: indexes }) => ({ glob, rules: indexes.filter((index) => keeps(rules[index]?.id ?? '')) }))
      .filter((group) => group.rules.length > 0);
  return {
    ...setting,
    whole: setting.whole ?? setting.standard,
    standard: { ...setting.standard, groups: { ...groups, files: narrow('files'), folders: narrow('folders') } },
  };
}

/** Every file and folder that a rule covers below `folder`, which is absolute and in the project. */
export function subjectsBelow(setting: Setting, folder: string): OnDisk[] {
  const { root, caseless, standard, world } = setting;
  const { files } = world;
  const { files: fileGroups, folders: folderGroups } = standard.groups;
  const groups = [...fileGroups, ...folderGroups];
  const subjects: OnDisk[] = [];
  /** The outermost link that the walk last went through. */
  let link: string | undefined;
  const top = join(root, '').length;
  const nameOf = (path: string) => path.slice(top);

  function enters(path: string, fences: readonly string[]): boolean {
    const name = nameOf(path);
    const names = spellings(name);
    // An exclusion in `ignore` may bring back something below an ignored folder.
    const shut = standard.ignore.exclude.length === 0 && name !== '' && isIgnored(setting, name);
    return !shut && groups.some(({ glob }) => reachesInto(glob, names, { caseless, fences }));
  }

  function rulesOf(among: readonly Group[], name: string, fences: readonly string[]) {
    if (among.length === 0) return [];
    const rules = rulesMatching(setting, among, spellings(name), { caseless, fences });
    return rules.length > 0 && isIgnored(setting, name) ? [] : rules;
  }

  function add(kind: 'file' | 'folder', path: string, fences: readonly string[]): void {
    const name = nameOf(path);
    const rules = kind === 'file' ? rulesOf(fileGroups, name, fences) : folderRules(name, fences);
    if (rules.length > 0)
      subjects.push({ kind, path: name, rules, linked: link !== undefined && within(link, path) !== undefined });
  }

  function folderRules(name: string, fences: readonly string[]) {
    addImpostor(name, fences);
    return rulesOf(folderGroups, name, fences).length > 0
      ? rulesOf(folderGroups, name, fencesTo(files, root, name))
      : [];
  }

  /** A folder that has the very name of a file that a rule insists on. */
  function addImpostor(name: string, fences: readonly string[]): void {
    const named = ({ optional, selectors }: Rule) =>
      !optional && selectors.some((glob) => baseName(glob) === baseName(name));
    const rules = /.\.\w+$/.test(baseName(name)) ? rulesOf(fileGroups, name, fences).filter(named) : [];
    if (rules.length > 0) subjects.push({ kind: 'file', path: name, rules });
  }

  function follow(path: string, fences: readonly string[]): boolean {
    const name = nameOf(path);
    const isFolder = kindAt(files, path) === 'folder';
    const matters = isFolder
      ? enters(path, fences) || rulesOf(folderGroups, name, fences).length > 0
      : rulesOf(fileGroups, name, fences).length > 0;
    if (!matters) return false;
    const real = attempt(() => files.realPath(path));
    if (real instanceof Failure || within(root, real) === undefined) {
      subjects.push(
        unreachable(name, real instanceof Failure ? real.message : 'this link leads outside the project', IGNORE_IT),
      );
      return false;
    }
    if (link === undefined || within(link, path) === undefined) link = path;
    add(isFolder ? 'folder' : 'file', path, fences);
    // A link to a folder that the walk is already in leads to nothing new.
    return isFolder && !lineage(parentOf(path)).some((above) => files.realPath(above) === real);
  }

  walk(
    files,
    folder,
    {
      enters,
      visit: (path, kind, fences) =>
        kind === 'link' ? follow(path, fences) : void add(kind === 'folder' ? kind : 'file', path, fences),
      unreadable: (path, { message }) => subjects.push(unreachable(nameOf(path) || '.', message, IGNORE_IT)),
    },
    fencesTo(files, root, nameOf(folder)),
  );
  return subjects;
}
