// All that a project holds, whether or not a rule covers it.
import { join, parentOf, within } from '../paths.ts';
import { FOLDER } from '../rules/definition.ts';
import { isIgnored } from './cover.ts';
import type { Setting } from './run.ts';
import { walk } from './walk.ts';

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
