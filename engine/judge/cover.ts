// Which rules cover a path.
import { attempt } from '../failure.ts';
import { type Matching, matchesGlob, spellings } from '../glob.ts';
import { join, lineage, parentOf, within } from '../paths.ts';
import type { Group, Rule } from '../rules/standard.ts';
import type { Setting } from './run.ts';
import { fencesTo } from './walk.ts';

/** The rules at these indexes, each once and in the standard's order. */
export const rulesAt = ({ standard }: Setting, indexes: readonly number[]): Rule[] =>
  [...new Set(indexes)].sort((a, b) => a - b).map((index) => standard.rules[index] as Rule);

/** Most files of a project match just one group, and then share one list. */
const rulesOfGroup = new WeakMap<Group, readonly Rule[]>();

/** The rules of the groups whose glob matches. */
export function rulesMatching(
  setting: Setting,
  groups: readonly Group[],
  names: readonly string[],
  matching: Matching,
): readonly Rule[] {
  const matched = groups.filter(({ glob }) => matchesGlob(glob, names, matching));
  const [only] = matched;
  if (only && matched.length === 1) return rulesOfGroup.getOrInsertComputed(only, () => rulesAt(setting, only.rules));
  return only
    ? rulesAt(
        setting,
        matched.flatMap(({ rules }) => rules),
      )
    : [];
}

export const isIgnored = ({ standard, caseless }: Setting, path: string): boolean =>
  standard.ignore.include.length > 0 && matchesGlob(standard.ignore, path, { caseless });

/** The file or folder rules for a path that is relative to the root. */
export function rulesFor(setting: Setting, kind: 'files' | 'folders', path: string): readonly Rule[] {
  const { caseless, standard, world, root } = setting;
  const matching = (fences?: readonly string[]) =>
    rulesMatching(setting, standard.groups[kind], spellings(path), { caseless, fences });
  // Finding the fences takes the disk, so it waits until there is a match.
  if (matching().length === 0 || isIgnored(setting, path)) return [];
  return matching(fencesTo(world.files, root, kind === 'files' ? parentOf(path) : path));
}

/**
 * A path as it was given and with its links resolved. The root may itself be reached through a link,
 * and is always spelt as the root. A link's own removal does not touch what it leads to.
 */
export function aliasesOf({ root, world: { files } }: Setting, path: string, follow = true): string[] {
  const real = (name: string) => {
    const resolved = attempt(() => files.realPath(name));
    return typeof resolved === 'string' ? resolved : name;
  };
  const resolved = follow ? real(path) : join(real(parentOf(path)), within(parentOf(path), path) ?? '');
  if (resolved === path) return [path];
  const top = within(root, path) === undefined ? lineage(path).find((folder) => real(folder) === root) : undefined;
  const below = top === undefined ? undefined : within(top, path);
  return [...new Set([below === undefined ? path : below === '' ? root : join(root, below), resolved])];
}

/** How `writes` and `reads` globs see an absolute path: from the root, and from each anchor that it is below. */
export function namesOfPath({ root, world, anchors, caseless }: Setting, path: string): [readonly string[], Matching] {
  const relative = within(root, path);
  const anchored = [path, ...(relative === undefined ? [] : [`/${relative}`])];
  for (const [name, folder] of [['~', world.home] as const, ...(anchors ?? [])]) {
    const below = within(folder, path);
    if (below !== undefined) anchored.push(below === '' ? name : `${name}/${below}`);
  }
  return [relative === undefined ? [] : spellings(relative), { caseless, anchored: anchored.flatMap(spellings) }];
}
