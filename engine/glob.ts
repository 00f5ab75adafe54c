import picomatch from 'picomatch';
import { Failure } from './failure.ts';
import { remember } from './memo.ts';
import { join } from './paths.ts';

/** A pattern as plain data, so that a cached rule needs no glob library. */
export interface Pattern {
  readonly text: string;
  readonly regex: string;
  /** What every match starts with, less a final slash. */
  readonly base: string;
  /** What every match ends with. */
  readonly tail: string;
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

const SPECIAL = /[*?[\]{}()!+@|\\]/;

export const isPlain = (pattern: string): boolean => !/[*?[{]|[!+@]\(/.test(pattern);

function compilePattern(written: string): Pattern {
  const text = written
    .normalize('NFC')
    .replace(/^(?:\.\/)+/, '')
    .replace(/(?<=.)\/$/, '');
  if (text === '') throw new Failure('a glob cannot be empty');
  if (/(?<!\\)\{[^}]*$/.test(text)) throw new Failure(`the glob "${text}" has a { that is not closed`);
  // Outside an extglob, picomatch would read the brackets of `app/(shop)` as a regex group.
  const escaped = /[?*+@!]\(/.test(text) ? text : text.replace(/(?<!\\)[()|]/g, '\\$&');
  const parts = text.split(SPECIAL);
  const first = parts[0] ?? '';
  return {
    text,
    regex: picomatch.makeRe(escaped.replaceAll('[!', '[^'), {
      dot: true,
      windows: false,
      nonegate: true,
      fastpaths: false,
    }).source,
    base: parts.length === 1 ? text : first.slice(0, Math.max(0, first.lastIndexOf('/'))),
    tail: (parts.at(-1) ?? '').replace(/^\//, ''),
    anchored: /^(?:~|\$\w+|[A-Za-z]:|)\//.test(text),
  };
}

/** A plain name such as `vendor` also stands for what is below it. */
const withBelow = (text: string) => (isPlain(text) ? [text, `${text.replace(/\/$/, '')}/**`] : [text]);

/** A pattern that starts with `!` excludes, wherever it stands in the list. */
export function compileGlob(patterns: readonly string[]): Glob {
  const excludes = (pattern: string) => /^!(?!\()/.test(pattern);
  return {
    include: patterns.filter((pattern) => !excludes(pattern)).map(compilePattern),
    exclude: patterns
      .filter(excludes)
      .flatMap((pattern) => withBelow(pattern.slice(1)))
      .map(compilePattern),
  };
}

/** Like `compileGlob`, but for a list in which a folder's name stands for all that is in it. */
export const compileTreeGlob = (patterns: readonly string[]): Glob =>
  compileGlob(patterns.flatMap((text) => (text.startsWith('!') ? [text] : withBelow(text))));

const regexes = { exact: new Map<string, RegExp>(), caseless: new Map<string, RegExp>() };

function fits({ regex, base, tail }: Pattern, path: string, caseless = false): boolean {
  if (caseless) return remember(regexes.caseless, regex, () => new RegExp(regex, 'si')).test(path);
  // Compiling a regex costs more than all else here, and with many rules most are never needed.
  return (
    path.endsWith(tail) &&
    path.startsWith(base) &&
    remember(regexes.exact, regex, () => new RegExp(regex, 's')).test(path)
  );
}

const enters = ({ text }: Pattern, fences: readonly string[] = []) =>
  fences.every((name) => text.split(/[/{},]/).includes(name));

/** The path in NFC, and with its extension in lower case as well if it has another. */
export function spellings(path: string): string[] {
  const composed = path.normalize('NFC');
  const lowered = composed.replace(/\.[a-z\d]*[A-Z][A-Za-z\d]*$/, (extension) => extension.toLowerCase());
  return lowered === composed ? [composed] : [composed, lowered];
}

const namesFor = (pattern: Pattern, names: readonly string[], { anchored }: Matching) =>
  (pattern.anchored && anchored) || names;

/** Whether the glob covers a path, which is given as it is or by its `spellings`. */
export function matchesGlob(glob: Glob, path: string | readonly string[], matching: Matching = {}): boolean {
  const names = typeof path === 'string' ? spellings(path) : path;
  const named = (pattern: Pattern) =>
    namesFor(pattern, names, matching).some((name) => fits(pattern, name, matching.caseless));
  return (
    glob.include.some((pattern) => named(pattern) && enters(pattern, matching.fences)) && !glob.exclude.some(named)
  );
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
