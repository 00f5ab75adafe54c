import { parse, TomlError } from 'smol-toml';
import type { Path, Value } from '../value.ts';
import { type Document, Malformed, type Span } from './document.ts';
import { emptyFile, hugeInteger, notFinite, pointAt, syntaxError } from './faults.ts';
import { limitCount, MAX_DEPTH, MAX_TOML_ENTRIES, tooDeep } from './limits.ts';
import { locator } from './locator.ts';
import { lineStartsOf } from './position.ts';
import { tomlSpots } from './toml-spots.ts';

export function parseToml(text: string): Document[] {
  if (!/^[ \t]*[^\s#]/m.test(text)) throw emptyFile();
  return [tomlDocument(text)];
}

export function tomlDocument(text: string): Document {
  const locate = locator(
    () => tomlSpots(text),
    (spot) => spot.members,
  );
  const path: Path[number][] = [];

  const member = (step: string | number, parsed: unknown): Value => {
    path.push(step);
    const value = convert(parsed);
    path.pop();
    return value;
  };

  const convert = (parsed: unknown): Value => {
    if (typeof parsed === 'bigint') return hugeInteger();
    if (typeof parsed === 'number' && !Number.isFinite(parsed)) return notFinite();
    if (typeof parsed !== 'object' || parsed === null) return parsed as Value;
    if (parsed instanceof Date) return dateText(text, locate(path));
    if (path.length >= MAX_DEPTH) throw tooDeep(locate(path));
    if (Array.isArray(parsed)) return parsed.map((item, index) => member(index, item));
    return Object.fromEntries(Object.entries(parsed).map(([key, item]) => [key, member(key, item)]));
  };

  return { value: convert(tableOf(text)), locate };
}

function tableOf(text: string): unknown {
  limitCount(text, /[,=.[{]/g, MAX_TOML_ENTRIES, 'entries');
  try {
    return parse(text, { integersAsBigInt: 'asNeeded', maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = (lineStartsOf(text)[error.line - 1] ?? 0) + error.column - 1;
    // The lines after the first quote the file.
    const reason = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    if (reason.includes('excessively nested')) throw tooDeep(pointAt(offset));
    throw syntaxError(text, offset, `invalid TOML: ${reason.includes('redefine') ? 'duplicate key or table' : reason}`);
  }
}

/** A date is the text that is written. The parser would roll 30 February over into March. */
function dateText(text: string, span: Span): string {
  const written = text.slice(span.start, span.end);
  const day = /^\d{4}-\d\d-\d\d/.exec(written)?.[0];
  if (day && !new Date(day).toJSON()?.startsWith(day)) throw new Malformed('invalid TOML: invalid date', span);
  return written;
}
