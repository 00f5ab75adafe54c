import { Gapped, isKnown, maySplit, piecesOf, type Text } from '../shell/text.ts';

/** A variable's elements. A plain variable has one. */
export type Items = readonly Text[];

/** Undefined when it could be either. */
export type Truth = boolean | undefined;

/** Some number above zero, such as a count of failures. */
export const positive = (): Gapped => new Gapped(POSITIVE, ['', ''], { filled: true });
const POSITIVE = 'a positive number';

export const isPositive = (text: Text): boolean =>
  isKnown(text) ? /^[1-9]\d*$/.test(text) : text.cause === POSITIVE && piecesOf(text).join('') === '';

/** An unknown's cause is the text that gave it, so that `$(which hardgate)` can still be told for what it is. */
export const unknown = (written: string, filled = false): Gapped => new Gapped(written, ['', ''], { filled });

export const anyWords = (written: string): Gapped => new Gapped(written, ['', ''], { splits: true });

export const spelling = (text: Text): string => (isKnown(text) ? text : piecesOf(text).join(text.cause));

export function isFilled(text: Text): Truth {
  if (isKnown(text)) return text !== '';
  return (text instanceof Gapped && text.filled) || piecesOf(text).some(Boolean) || undefined;
}

export const keyOfText = (text: Text): string =>
  isKnown(text) ? `=${text}` : `?${isFilled(text)}${maySplit(text)}${spelling(text)}`;

export const keyOfItems = (items: Items): string => items.map(keyOfText).join('\0');

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const all = (truths: readonly Truth[]): Truth =>
  truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;

export const any = (truths: readonly Truth[]): Truth => not(all(truths.map(not)));

/** What is still known of a variable that holds either of two values. */
export function widen(name: string, a: Items, b: Items): Items {
  if (keyOfItems(a) === keyOfItems(b)) return a;
  const [first = '', second = ''] = [a[0], b[0]];
  if (a.length === 1 && b.length === 1 && !maySplit(first) && !maySplit(second)) {
    if (isPositive(first) && isPositive(second)) return [positive()];
    return [unknown(`$${name}`, isFilled(first) === true && isFilled(second) === true)];
  }
  const common = [...new Set(a.filter((item) => isKnown(item) && b.includes(item)))];
  const hasOne = common.length === 0 && [a, b].every((items) => items.some((item) => !maySplit(item)));
  return [...common, ...(hasOne ? [unknown(`$${name}`, true)] : []), anyWords(`$${name}`)];
}

const COMPARISONS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export const isComparison = (operator: string): boolean => Object.hasOwn(COMPARISONS, operator);

export const numberIn = (text: Text): number | undefined =>
  isKnown(text) && /^\s*-?\d+\s*$/.test(text) ? Number(text) : undefined;

export function compare(left: Text, operator: string, right: Text): Truth {
  const samples = (text: Text, other: Text) => {
    const number = numberIn(text);
    if (number !== undefined) return [number];
    return isPositive(text) ? [1, Math.max(1, numberIn(other) ?? 1), Number.MAX_SAFE_INTEGER] : [];
  };
  const answers = new Set(
    samples(left, right).flatMap((a) => samples(right, left).map((b) => COMPARISONS[operator]?.(a, b))),
  );
  return answers.size === 1 ? [...answers][0] : undefined;
}
