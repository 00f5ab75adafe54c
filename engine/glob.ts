import { join } from './paths.ts';

/** A pattern as plain data, so that a cached rule needs no glob library. */
export interface Pattern {
  readonly text: string;
  readonly regex: string;
  /** What every match starts with, less a final slash. */
  readonly base: string;
  /** What every match ends with. */
  readonly tail: string;
  /** What every match has somewhere in it. */
  readonly middle: string;
  /** It starts at `/`, a drive, `~` or a `$name`, rather than at the project's root. */
  readonly anchored: boolean;
}

export interface Glob {
  readonly include: readonly Pattern[];
  readonly exclude: readonly Pattern[];
}

export interface Matching {
  /** The file system takes `A` and `a` for the same name. */
  readonly caseless?: boolean;
  /** Folders on the way that a pattern enters only if it spells out their name. */
  readonly fences?: readonly string[];
  /** The path's names for anchored patterns, where those have a meaning of their own. */
  readonly anchored?: readonly string[];
}

export const isPlain = (pattern: string): boolean => !/[*?[{]|[!+@]\(/.test(pattern);

const regexes = { exact: new Map<string, RegExp>(), caseless: new Map<string, RegExp>() };
const compileExact = (regex: string) => new RegExp(regex, 's');
const compileCaseless = (regex: string) => new RegExp(regex, 'si');

const holds = (path: string, base: string, middle: string, tail: string) =>
  path.endsWith(tail) && path.startsWith(base) && path.includes(middle);

function fits({ regex, base, middle, tail }: Pattern, path: string, caseless = false): boolean {
  // Compiling a regex costs more than all else here, and with many rules most are never needed.
  return caseless
    ? holds(path.toUpperCase(), base.toUpperCase(), middle.toUpperCase(), tail.toUpperCase()) &&
        regexes.caseless.getOrInsertComputed(regex, compileCaseless).test(path)
    : holds(path, base, middle, tail) && regexes.exact.getOrInsertComputed(regex, compileExact).test(path);
}

const enters = ({ text }: Pattern, fences: readonly string[] | undefined) =>
  !fences?.length || fences.every((name) => text.split(/[/{},]/).includes(name));

/** The path in NFC, and with its extension in lower case as well if it has another. */
export function spellings(path: string): string[] {
  // Most paths are ASCII with no capital letter.
  if (!/[^ -@[-~]/.test(path)) return [path];
  const composed = path.normalize('NFC');
  const lowered = composed.replace(/\.[a-z\d]*[A-Z][A-Za-z\d]*$/, (extension) => extension.toLowerCase());
  return lowered === composed ? [composed] : [composed, lowered];
}

const namesFor = (pattern: Pattern, names: readonly string[], { anchored }: Matching) =>
  (pattern.anchored && anchored) || names;

/** Whether one of the patterns fits one of the names. This runs for every rule and every file. */
function anyFits(
  patterns: readonly Pattern[],
  names: readonly string[],
  matching: Matching,
  fences?: readonly string[],
): boolean {
  for (let at = 0; at < patterns.length; at++) {
    const pattern = patterns[at] as Pattern;
    const own = namesFor(pattern, names, matching);
    for (let name = 0; name < own.length; name++) {
      if (fits(pattern, own[name] as string, matching.caseless) && enters(pattern, fences)) return true;
    }
  }
  return false;
}

/** Whether the glob covers a path, which is given as it is or by its `spellings`. */
export function matchesGlob(glob: Glob, path: string | readonly string[], matching: Matching = {}): boolean {
  const names = typeof path === 'string' ? spellings(path) : path;
  return anyFits(glob.include, names, matching, matching.fences) && !anyFits(glob.exclude, names, matching);
}

/** False only if nothing below the folder, which is given by its `spellings`, can match. */
export function reachesInto(glob: Glob, folder: readonly string[], matching: Matching = {}): boolean {
  const { caseless, fences } = matching;
  const asFolder = (name: string) => join(caseless ? name.toLowerCase() : name, '');
  const reaches = (pattern: Pattern) =>
    namesFor(pattern, folder, matching).some((name) => {
      const [inside, base] = [asFolder(name), asFolder(pattern.base)];
      const deepEnough = pattern.text.includes('**') || inside.split('/').length <= pattern.text.split('/').length;
      return (inside.startsWith(base) || base.startsWith(inside)) && deepEnough && enters(pattern, fences);
    });
  const shuts = (pattern: Pattern) =>
    pattern.text.endsWith('/**') && namesFor(pattern, folder, matching).some((name) => fits(pattern, name, caseless));
  return glob.include.some(reaches) && !glob.exclude.some(shuts);
}

/** A search's glob such as `.env*` singles out a file as a path does. */
export const fileNamedBy = (glob = ''): string | undefined => /^(?:\*\*\/)?([\w./-]+)\*?$/.exec(glob)?.[1];
