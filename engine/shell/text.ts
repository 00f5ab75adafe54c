import { Failure } from '../failure.ts';
import { Unknown } from '../value.ts';

/** A word, or any other text that a line makes. */
export type Text = string | Unknown;

export const MAX_TEXT = 2 ** 24;
const MAX_GAPS = 1000;

interface Shape {
  /** It may be several words, or none. */
  readonly splits?: boolean;
  /** Its first gap is not empty. */
  readonly filled?: boolean;
}

/** Text of which only pieces are known. */
export class Gapped extends Unknown {
  /** A gap lies between each piece and the next: `"dist/$x.js"` is `['dist/', '.js']`. */
  readonly pieces: readonly string[];
  readonly splits: boolean;
  readonly filled: boolean;

  constructor(cause: string, pieces: readonly string[] = ['', ''], { splits = false, filled = false }: Shape = {}) {
    super(cause);
    this.pieces = pieces;
    this.splits = splits;
    this.filled = filled;
  }
}

/** Text that is one of a few known values, depending on which branch ran. */
export class Either extends Unknown {
  readonly options: readonly string[];

  constructor(cause: string, options: readonly string[]) {
    super(cause);
    this.options = options;
  }
}

export const isKnown = (text: unknown): text is string => typeof text === 'string';

export function piecesOf(text: Text): readonly string[] {
  if (isKnown(text)) return [text];
  return text instanceof Gapped ? text.pieces : ['', ''];
}

export const prefixOf = (text: Text): string => piecesOf(text)[0] ?? '';
export const suffixOf = (text: Text): string => piecesOf(text).at(-1) ?? '';
export const maySplit = (text: Text): boolean => text instanceof Gapped && text.splits;

/** The text without its first `length` characters, which must be known. */
export function dropStart(text: Text, length: number): Text {
  if (isKnown(text)) return text.slice(length);
  return new Gapped(text.cause, [prefixOf(text).slice(length), ...piecesOf(text).slice(1)], { splits: maySplit(text) });
}

export function joinText(texts: readonly Text[], separator = ''): Text {
  const pieces: string[] = [];
  let last = '';
  let length = 0;
  for (const [index, text] of texts.entries()) {
    if (index > 0) last += separator;
    for (const [at, piece] of piecesOf(text).entries()) {
      if (at > 0) pieces.push(last);
      last = at > 0 ? piece : last + piece;
      length += piece.length;
    }
    if (length > MAX_TEXT) throw new Failure(`it builds a text of more than ${MAX_TEXT} characters`);
  }
  const gap = texts.find((text) => text instanceof Unknown);
  if (!gap) return last;
  const shape = { splits: texts.some(maySplit), filled: gap instanceof Gapped && gap.filled };
  return new Gapped(gap.cause, pieces.length > MAX_GAPS ? [pieces[0] ?? '', last] : [...pieces, last], shape);
}

/** Puts `value` in place of each `mark`, as `find -exec` and `xargs -I` do. */
export const fillIn = (text: Text, mark: string, value: Text): Text =>
  isKnown(text) && mark !== '' && text.includes(mark)
    ? joinText(text.split(mark).flatMap((piece, index) => (index > 0 ? [value, piece] : [piece])))
    : text;

/** Whether a table's cell, which is names with spaces between them, holds this name. */
export const listed = (names: string | undefined, name: Text | undefined): boolean =>
  names !== undefined && isKnown(name) && !name.includes(' ') && ` ${names} `.includes(` ${name} `);

/** A table's row. Names come from the line, so `constructor` must find nothing. */
export const rowOf = <Row>(table: Readonly<Record<string, Row>>, name: Text | undefined): Row | undefined =>
  isKnown(name) && Object.hasOwn(table, name) ? table[name] : undefined;

/** The paths that `find` prints. As text, it has the shape that they all share. */
export class Listing extends Gapped {
  /** With `ifNamed`, the disk is searched only for paths that are picked by name. */
  readonly items: (ifNamed?: boolean) => Text[];
  /** The folders whose every entry it holds. */
  readonly wholeFolders: readonly Text[];

  constructor(shape: Gapped, items: Listing['items'], wholeFolders: readonly Text[] = []) {
    super(shape.cause, shape.pieces, shape);
    this.items = items;
    this.wholeFolders = wholeFolders;
  }
}
