// Positions in text that smol-toml has accepted. It keeps none itself.
import { parse } from 'smol-toml';
import type { Span } from './document.ts';
import type { Members, Spot } from './locator.ts';

export interface TomlSpot extends Spot {
  members?: Members<TomlSpot>;
}

const GAP = /[\s,]*/y;
const COMMENT = /#[^\n]*/y;
const BARE_KEY = /[\w-]+/y;
const LITERAL = /\d{4}-\d\d-\d\d \d[^\s,\]}#]*|[^\s,\]}#]+/y;

/** The whole document. A table is placed at its header. */
export function tomlSpots(text: string): TomlSpot {
  let at = 0;

  const eat = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };

  /** The next character that is not a space, a comma or in a comment. */
  const peek = (): string | undefined => {
    while (eat(GAP) && eat(COMMENT));
    return text[at];
  };

  const eatString = (): boolean => {
    const quote = text[at];
    if (quote !== '"' && quote !== "'") return false;
    const fence = text.startsWith(quote.repeat(3), at) ? quote.repeat(3) : quote;
    at += fence.length;
    while (at < text.length && !text.startsWith(fence, at)) at += quote === '"' && text[at] === '\\' ? 2 : 1;
    at += fence.length;
    // A multi-line string may end in quotes of its own.
    while (text[at] === quote) at++;
    return true;
  };

  /** Reads a dotted key, making the tables on its way. */
  const keyIn = (table: TomlSpot): { members: Map<string, TomlSpot>; name: string; key: Span } => {
    for (let parent = table; ; at++) {
      peek();
      const start = at;
      if (!eatString()) eat(BARE_KEY);
      const key = { start, end: at };
      const name = keyName(text.slice(start, at));
      const members = openTable(parent);
      if (peek() !== '.') return { members, name, key };
      parent = members.get(name) ?? key;
      members.set(name, parent);
    }
  };

  const pair = (table: TomlSpot): void => {
    const { members, name, key } = keyIn(table);
    at++;
    members.set(name, value(key));
  };

  const value = (key?: Span): TomlSpot => {
    const opener = peek();
    const spot = { start: at, end: at, key, members: undefined as Members<TomlSpot> };
    if (opener === '[') {
      spot.members = [];
      for (at++; peek() !== ']';) spot.members.push(value());
      at++;
    } else if (opener === '{') {
      for (at++; peek() !== '}';) pair(spot);
      at++;
    } else if (!eatString()) eat(LITERAL);
    spot.end = at;
    return spot;
  };

  const header = (top: TomlSpot): TomlSpot => {
    const start = at;
    const brackets = text[at + 1] === '[' ? 2 : 1;
    at += brackets;
    const { members, name } = keyIn(top);
    at += brackets;
    const earlier = members.get(name)?.members;
    const table: TomlSpot = { start, end: at, members: brackets === 1 ? earlier : undefined };
    if (Array.isArray(earlier)) earlier.push(table);
    else members.set(name, brackets === 1 ? table : { start, end: at, members: [table] });
    return table;
  };

  peek();
  const top: TomlSpot = { start: at, end: text.length };
  for (let table = top; peek() !== undefined;) {
    if (text[at] === '[') table = header(top);
    else pair(table);
  }
  return top;
}

/** The table that keys are added to. In an array of tables it is the last. */
function openTable(spot: TomlSpot): Map<string, TomlSpot> {
  if (Array.isArray(spot.members)) return openTable(spot.members.at(-1) as TomlSpot);
  spot.members ??= new Map();
  return spot.members;
}

const keyName = (written: string): string => (/^["']/.test(written) ? String(parse(`k=${written}`).k) : written);
