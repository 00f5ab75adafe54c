// Globs as they are written, turned into the plain data that engine/glob.ts matches with.
import picomatch from 'picomatch';
import { Failure } from './failure.ts';
import { type Glob, isPlain, type Pattern } from './glob.ts';

const SPECIAL = /[*?[\]{}()!+@|\\]/;
const MOST_IN_RANGE = 1000;

/** The regex for `{1..12}` or `{a..e}`. picomatch would make a character class of either. */
function expandRange(from: string, to: string): string {
  if (/^[a-z]{2}$/i.test(from + to)) return `[${[from, to].sort().join('-')}]`;
  const [low, length] = [Math.min(+from, +to), Math.abs(+to - +from) + 1];
  if (!/^\d+,\d+$/.test(`${from},${to}`) || length > MOST_IN_RANGE)
    throw new Failure(`the range {${from}..${to}} must be of letters, or of at most ${MOST_IN_RANGE} whole numbers`);
  const width = /^0\d/.test(from) ? from.length : 0;
  return `(?:${Array.from({ length }, (_, at) => String(low + at).padStart(width, '0')).join('|')})`;
}

/** `?` is one character, which may be two code units. */
const withWholeCharacters = (regex: string) => regex.replace(/(?<!\\)\[\^\/\](?![*+])/g, '(?:[\\ud800-\\udbff].|[^/])');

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
  const certain = text.includes('(') ? [] : text.replace(/[[{\\].*/s, '').split(SPECIAL);
  return {
    text,
    regex: withWholeCharacters(
      picomatch.makeRe(escaped.replaceAll('[!', '[^'), {
        dot: true,
        windows: false,
        nonegate: true,
        fastpaths: false,
        expandRange,
      }).source,
    ),
    base: parts.length === 1 ? text : first.slice(0, Math.max(0, first.lastIndexOf('/'))),
    tail: (parts.at(-1) ?? '').replace(/^\//, ''),
    middle: certain.reduce((a, b) => (b.length > a.length ? b : a), '').replace(/^\/|\/$/g, ''),
    anchored: /^(?:~|\$\w+|[A-Za-z]:|)\//.test(text),
  };
}

/** A plain name such as `vendor` also stands for what is below it. */
const withBelow = (text: string) => (isPlain(text) ? [text, `${text.replace(/\/$/, '')}/**`] : [text]);

/** A path is also tried with its extension in lower case, so a pattern needs that spelling too. */
const inAnyCase = (text: string) => [...new Set([text, text.replace(/\.[\w{},]+$/, (ending) => ending.toLowerCase())])];

/** A pattern that starts with `!` excludes, wherever it stands in the list. */
export function compileGlob(patterns: readonly string[]): Glob {
  const excludes = (pattern: string) => /^!(?!\()/.test(pattern);
  return {
    include: patterns
      .filter((pattern) => !excludes(pattern))
      .flatMap(inAnyCase)
      .map(compilePattern),
    exclude: patterns
      .filter(excludes)
      .flatMap((pattern) => withBelow(pattern.slice(1)))
      .flatMap(inAnyCase)
      .map(compilePattern),
  };
}

/** Like `compileGlob`, but for a list in which a folder's name stands for all that is in it. */
export const compileTreeGlob = (patterns: readonly string[]): Glob =>
  compileGlob(patterns.flatMap((text) => (text.startsWith('!') ? [text] : withBelow(text))));
