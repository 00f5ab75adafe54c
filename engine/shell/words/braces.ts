import type { WordPart } from 'unbash';
import { Failure } from '../../failure.ts';

const MAX_WORDS = 10_000;
const MAX_RANGE = 1000;
const MAX_NESTING = 50;

/** Unquoted text as it was written, or a part that braces do not look into. */
export type Token = string | WordPart;

const split = (text: string): string[] => text.match(/\\.?|[{},]|[^\\{},]+/gs) ?? [];

export function tokensOf(text: string, parts: readonly WordPart[] | undefined): Token[] {
  if (!parts) return split(text);
  return parts.flatMap((part) => {
    if (part.type === 'BraceExpansion') return ['{', ...tokensOf(part.text.slice(1, -1), part.parts), '}'];
    if (part.type === 'Glob' && part.kind === 'bracket' && /["'$`]/.test(part.text)) {
      return ['[', ...tokensOf('', part.parts), ']'];
    }
    return part.type === 'Literal' || part.type === 'Glob' ? split(part.text) : [part];
  });
}

/** The words of `1..5` or `a..e`. A long range of numbers is one stand-in. */
function range(inner: readonly Token[], anyNumber: () => string): string[] | undefined {
  const [text] = inner;
  const match =
    inner.length === 1 && typeof text === 'string' && /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, first = '', last = '', by] = match;
  const numeric = /\d/.test(first);
  if (numeric !== /\d/.test(last)) return undefined;
  const [from = 0, to = 0] = [first, last].map((end) => (numeric ? Number(end) : end.charCodeAt(0)));
  const step = (Number(by) || 1) * (to < from ? -1 : 1);
  const length = Math.floor((to - from) / step) + 1;
  if (!(length <= MAX_RANGE)) return [anyNumber()];
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, index) => from + index * step).map((value) =>
    numeric ? String(value).padStart(width, '0') : String.fromCharCode(value),
  );
}

export function expandBraces(tokens: readonly Token[], anyNumber: () => string): Token[][] {
  // Each open brace has its finished choices, and the words of the choice being read.
  const outermost = { start: 0, choices: [] as Token[][][], words: [[]] as Token[][] };
  const open = [outermost];
  const append = (endings: readonly Token[][]) => {
    const level = open.at(-1) ?? outermost;
    const [only] = endings;
    if (level.words.length * endings.length > MAX_WORDS)
      throw new Failure(`its braces make more than ${MAX_WORDS} words`);
    if (only && endings.length === 1) for (const word of level.words) for (const token of only) word.push(token);
    else level.words = level.words.flatMap((word) => endings.map((ending) => [...word, ...ending]));
  };
  const appendAsText = (choices: readonly Token[][][]) => {
    for (const [index, words] of choices.entries()) append(words.map((word) => [index > 0 ? ',' : '{', ...word]));
  };

  for (const [at, token] of tokens.entries()) {
    const level = open.at(-1) ?? outermost;
    if (open.length > MAX_NESTING) throw new Failure(`its braces are nested more than ${MAX_NESTING} deep`);
    if (token === '{') open.push({ start: at, choices: [], words: [[]] });
    else if (level === outermost || (token !== ',' && token !== '}')) append([[token]]);
    else {
      level.choices.push(level.words);
      level.words = [[]];
      if (token === ',') continue;
      open.pop();
      const words =
        level.choices.length > 1
          ? level.choices.flat()
          : range(tokens.slice(level.start + 1, at), anyNumber)?.map((word) => [word]);
      if (words) append(words);
      else {
        appendAsText(level.choices);
        append([['}']]);
      }
    }
  }
  for (let level = open.pop(); level && level !== outermost; level = open.pop())
    appendAsText([...level.choices, level.words]);
  return outermost.words;
}
