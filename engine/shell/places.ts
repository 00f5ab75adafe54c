import { attempt } from '../failure.ts';
import type { World } from '../files.ts';
import { baseName, isAbsolute, join, lineage, parentOf, resolve, within } from '../paths.ts';
import type { Mapping, Unknown } from '../value.ts';
import { Gapped, isKnown, joinText, listed, piecesOf, prefixOf, suffixOf, type Text } from './text.ts';

const SYSTEM =
  '/ /bin /boot /dev /etc /home /lib /lib32 /lib64 /media /mnt /nix /opt /proc /root /run /sbin /snap /srv /sys /tmp ' +
  '/usr /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/sbin /usr/share /usr/local /usr/local/bin ' +
  '/usr/local/lib /var /var/lib /var/log /var/www /Applications /Library /System /Users /Volumes /opt/homebrew ' +
  '/private /private/etc /private/var';
/** The settings of one service, anybody's home, and a Windows drive with its own folders. */
const SYSTEM_LIKE = /^\/(?:etc|home|Users|System)\/[^/]+$|^(?:[A-Z]:|\/[a-z]|\/mnt\/[a-z])(?:\/(?:Windows|Users)?)?$/;

/** An operand as an absolute path, of which only pieces may be known. */
export function pathOf(operand: Text, cwd: Text): Text {
  const start = prefixOf(operand);
  if (isKnown(operand) && isAbsolute(operand)) return resolve('/', operand);
  if (isKnown(operand) && isKnown(cwd)) return resolve(cwd, operand);
  if (isAbsolute(start) || (start === '' && !isKnown(operand))) return operand;
  return joinText([cwd, '/', operand]);
}

/** A world lasts for one event, in which every operand is compared with the same few folders. */
const realPaths = new WeakMap<World, Map<string, string>>();

function realPathIn(world: World, path: string): string {
  const known = realPaths.getOrInsertComputed(world, () => new Map<string, string>());
  return known.getOrInsertComputed(path, () => {
    const found = attempt(() => world.files.realPath(path));
    return isKnown(found) ? found : path;
  });
}

function placeKnown(path: string, entered: boolean, root: string, world: World): Mapping {
  const real = (name: string) => realPathIn(world, name);
  const names = [path, entered ? real(path) : join(real(parentOf(path)), baseName(path))];
  const holds = (folder: string) => names.some((name) => !!within(name, folder) || !!within(name, real(folder)));
  const is = (folder: string) => names.includes(folder) || names.includes(real(folder));
  const isIn = (folder: string) => names.some((name) => !!within(folder, name) || !!within(real(folder), name));
  return {
    path: within(root, path) === '' ? '.' : (within(root, path) ?? path),
    known: true,
    inProject: is(root) || isIn(root),
    isRoot: is(root),
    aboveRoot: holds(root),
    isHome: is(world.home),
    aboveHome: holds(world.home),
    isSystem: listed(SYSTEM, path) || SYSTEM_LIKE.test(path),
    isTemporary: world.temporary.some(isIn),
  };
}

/** The folders that are spelt out in full between a path's gaps, as `dist` is in `$dir/dist/$name`. */
const namesBetweenGaps = (path: Unknown): string[] =>
  piecesOf(path)
    .slice(1, -1)
    .flatMap((piece) => piece.split('/').slice(1, -1))
    .filter((name) => name !== '' && name !== '.');

/** The known start and end of a path rule out most places. A gap is taken not to climb out with `..`. */
function placeGapped(path: Unknown, root: string, world: World): Mapping {
  const prefix = prefixOf(path);
  const cut = prefix.lastIndexOf('/') + 1;
  const suffix = suffixOf(path).replace(/\/+$/, '');
  const climbs = /(?:^|\/)\.\.(?:\/|$)/.test(suffix);
  const start = cut === 0 || climbs ? '' : join(resolve('/', prefix.slice(0, cut)), prefix.slice(cut));
  const end = climbs || /(?:^|\/)\.$/.test(suffix) ? '' : suffix.slice(Math.max(0, suffix.lastIndexOf('/')));
  const mayBeEmpty = end === '' && !(path instanceof Gapped && path.filled);
  const middle = piecesOf(path).some((piece) => piece.includes('..')) ? [] : namesBetweenGaps(path);
  const passesThrough = (place: string) => middle.every((name) => place.split('/').includes(name));
  const fits = (place: string) =>
    (place.startsWith(start) && place.endsWith(end) && place !== start.replace(/[^/]+$/, '') && passesThrough(place)) ||
    (mayBeEmpty && join(place, '') === start);
  const oneOf = (places: readonly string[]) => places.some(fits) && path;
  const isIn = (folder: string) => start.startsWith(join(folder, '')) || (folder.startsWith(start) && path);
  const temporary = world.temporary.map(isIn);
  return {
    path,
    known: false,
    inProject: isIn(root),
    isRoot: oneOf([root]),
    aboveRoot: oneOf(lineage(root).slice(1)),
    isHome: oneOf([world.home]),
    aboveHome: oneOf(lineage(world.home).slice(1)),
    isSystem: oneOf(SYSTEM.split(' ')),
    isTemporary: temporary.includes(true) || (temporary.find(Boolean) ?? false),
  };
}

/** An item of `paths`: where an operand lies. A link is itself meant, unless a slash after it leads into its folder. */
export function place(operand: Text, cwd: Text, root: string, world: World): Mapping {
  const path = pathOf(operand, cwd);
  return isKnown(path)
    ? placeKnown(path, /(?:^|\/)\.?$/.test(suffixOf(operand)), root, world)
    : placeGapped(path, root, world);
}
