import { rowOf } from '../text.ts';

type Token = '*' | ((character: string) => boolean);

const TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,256}\]|./gsu;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;
const CLASSES: Readonly<Record<string, RegExp>> = {
  alpha: /\p{L}/u,
  alnum: /[\p{L}\d]/u,
  digit: /\d/,
  lower: /\p{Ll}/u,
  upper: /\p{Lu}/u,
  space: /\s/,
  blank: /[ \t]/,
  xdigit: /[\da-f]/i,
};

export const escapePattern = (text: string): string => text.replace(/[\\*?[\]]/g, '\\$&');
export const unescapePattern = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');

const isWild = (token: string): boolean => token === '*' || token === '?' || (token[0] === '[' && token.length > 2);

/** The literal text between a pattern's wildcards. One piece means that it has none. */
export function literalPieces(pattern: string): string[] {
  const pieces = [''];
  for (const [token] of pattern.matchAll(TOKEN)) {
    if (isWild(token)) pieces.push('');
    else pieces[pieces.length - 1] += unescapePattern(token);
  }
  return pieces;
}

function tokenOf(text: string): Token {
  if (text === '*') return '*';
  if (text === '?') return () => true;
  const literal = unescapePattern(text);
  if (!isWild(text)) return (character) => character === literal;
  const negated = text[1] === '!' || text[1] === '^';
  const members = [...text.slice(negated ? 2 : 1, -1).matchAll(MEMBER)];
  return (character) =>
    negated !==
    members.some(([, name, low = '', high = low]) =>
      name ? (rowOf(CLASSES, name)?.test(character) ?? true) : low <= character && character <= high,
    );
}

/** A test for a shell pattern. Only the last `*` is ever retried, so no pattern can run away as a regex could. */
export function matcher(pattern: string): (text: string) => boolean {
  const tokens = (pattern.match(TOKEN) ?? []).map(tokenOf);
  return (text) => {
    const characters = [...text];
    let next = 0;
    let retry: { next: number; at: number } | undefined;
    for (let at = 0; at < characters.length;) {
      const token = tokens[next];
      if (token === '*') retry = { next: ++next, at };
      else if (token?.(characters[at] ?? '')) [next, at] = [next + 1, at + 1];
      else if (retry) [next, at] = [retry.next, ++retry.at];
      else return false;
    }
    return tokens.slice(next).every((token) => token === '*');
  };
}
