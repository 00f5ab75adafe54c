// Which packages of a monorepo a package manager's call is about.
import { walk } from '../../judge/walk.ts';
import { baseName, parentOf, within } from '../../paths.ts';
import { type Arguments, hasOption, valuesOf } from '../../shell/options.ts';
import { isKnown, type Text } from '../../shell/text.ts';
import type { Project } from '../context.ts';

export const WORKSPACE_OPTIONS = '-w --workspace -F --filter';

/** What a call names its packages by. Empty for all of them, and undefined if it is about the folder's own. */
export function workspacesNamed(program: string, given: Arguments): readonly Text[] | undefined {
  const named = valuesOf(given, WORKSPACE_OPTIONS);
  if (named.length > 0) return named;
  return program === 'turbo' || hasOption(given, '--workspaces -ws -r --recursive') ? [] : undefined;
}

const found = new WeakMap<Project, readonly string[]>();

/** The package.json files below the project's root. */
export const packagesOf = (project: Project): readonly string[] =>
  found.getOrInsertComputed(project, ({ files, root }) => {
    const paths: string[] = [];
    walk(files, root, {
      enters: (_, fences) => fences.length === 0,
      visit: (path) => void (baseName(path) === 'package.json' && parentOf(path) !== root && paths.push(path)),
      unreadable() {},
    });
    return paths;
  });

/** A selector that is no plain name or folder, such as pnpm's `...web`, may be about any package. */
export function selects(selector: Text, { root }: Project, file: string, name: unknown): boolean {
  if (!isKnown(selector) || /[*![{^]|\.\.\./.test(selector)) return true;
  const folder = within(root, parentOf(file)) ?? '';
  const isName = isKnown(name) && (name === selector || name.endsWith(`/${selector}`));
  return isName || within(selector.replace(/^\.\/|\/$/g, ''), folder) !== undefined;
}
