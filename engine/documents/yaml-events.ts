import { type Event, parseEvents, YAMLException } from 'js-yaml';
import type { Malformed } from './document.ts';
import { pointAt, syntaxError } from './faults.ts';
import { limitCount, MAX_DEPTH, MAX_YAML_ENTRIES, tooDeep } from './limits.ts';
import { isUnderIndented, parseAsPeopleWrite } from './yaml-reindent.ts';

// js-yaml's EVENT_ID and SCALAR_STYLE. Its types check these, and reading its own would load it with this module.
export const SEQUENCE = 2;
export const MAPPING = 3;
export const SCALAR = 4;
export const ALIAS = 5;
export const POP = 6;
export const PLAIN = 1;
export const SINGLE_QUOTED = 2;
export const DOUBLE_QUOTED = 3;

/** An event that is a value, or opens one. */
export type NodeEvent = Extract<Event, { anchorStart: number }>;

// The parser counts a scalar as a level, and the first key of a mapping as another.
const parse = (text: string): Event[] => parseEvents(text, { maxDepth: MAX_DEPTH + 2 });

export function eventsOf(text: string): Event[] {
  limitCount(text, /[,[{]|[-:?](?=\s)|^(?: *[\]}]|\.\.\.)/gm, MAX_YAML_ENTRIES, 'entries');
  try {
    return parseAsPeopleWrite(text, parse);
  } catch (error) {
    throw error instanceof YAMLException ? malformed(text, error) : error;
  }
}

const QUOTE_IT =
  'Check the indentation, and quote any text that holds `: `, starts with `@`, or has `{`, `[` or `,` inside brackets.';

function malformed(text: string, error: YAMLException): Malformed {
  const { reason, mark } = error;
  const offset = mark?.position ?? 0;
  if (reason.startsWith('nesting exceeded')) return tooDeep(pointAt(offset));
  if (isUnderIndented(error)) {
    const message = 'invalid YAML: a bracket or quote above is not closed, or this line needs more indentation';
    return syntaxError(text, offset, message);
  }
  // Only the complaints about tags go on to quote the file.
  const complaint = /\btag\b/.test(reason) ? 'a malformed tag; text that starts with ! must be quoted' : reason;
  return syntaxError(text, offset, `invalid YAML: ${complaint}`, QUOTE_IT);
}
