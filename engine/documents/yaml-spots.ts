import { type Event, getScalarValue } from 'js-yaml';
import type { Span } from './document.ts';
import type { Members, Spot } from './locator.ts';
import { ALIAS, DOUBLE_QUOTED, MAPPING, PLAIN, POP, SCALAR, SEQUENCE, SINGLE_QUOTED } from './yaml-events.ts';

/** A parsed stream. Values are named by the index of their first event. */
export interface Stream {
  readonly text: string;
  readonly events: readonly Event[];
  /** For each alias, the value that it stands for. */
  readonly targets: Map<number, number>;
}

export interface YamlSpot extends Spot {
  readonly index: number;
  /** The index after its last event. */
  readonly next: number;
}

export const isMergeKey = (event: Event | undefined, text: string): boolean =>
  event?.type === SCALAR &&
  event.style === PLAIN &&
  event.valueEnd - event.valueStart === 2 &&
  text.startsWith('<<', event.valueStart);

/** Undefined for an event that has no text of its own, such as an empty value. */
function ownSpan(event: Event | undefined): Span | undefined {
  if (event?.type === ALIAS) return { start: event.anchorStart - 1, end: event.anchorEnd };
  if (event?.type === MAPPING || event?.type === SEQUENCE) return { start: event.start, end: event.start + 1 };
  if (event?.type !== SCALAR) return undefined;
  if (event.valueStart < 0) return event.tagStart < 0 ? undefined : { start: event.tagStart, end: event.tagEnd };
  const quote = event.style === SINGLE_QUOTED || event.style === DOUBLE_QUOTED ? 1 : 0;
  const indent = event.valueEnd > event.valueStart ? Math.max(0, event.indent) : 0;
  return {
    start: event.tagStart < 0 ? event.valueStart - quote + indent : event.tagStart,
    end: event.valueEnd + quote,
  };
}

/** The span of the last event up to `index` that has one. */
export function spanNear({ events }: Stream, index: number): Span {
  for (let at = index; at >= 0; at--) {
    const span = ownSpan(events[at]);
    if (span) return span;
  }
  return { start: 0, end: 0 };
}

/** Closing brackets have no event. */
const CLOSERS = / *[\]}]/y;

/** An empty value is given the place `fallback`. */
export function yamlSpot({ text, events }: Stream, index: number, fallback: Span, key?: Span): YamlSpot {
  let { start, end } = ownSpan(events[index]) ?? fallback;
  let next = index;
  let depth = 0;
  do {
    const event = events[next++];
    if (event?.type === MAPPING || event?.type === SEQUENCE) depth++;
    if (event && event.type !== POP) end = ownSpan(event)?.end ?? end;
    else {
      depth--;
      CLOSERS.lastIndex = end;
      if (CLOSERS.test(text)) end = CLOSERS.lastIndex;
    }
  } while (depth > 0);
  return { start, end, key, index, next };
}

/** What an alias or a merge key brings in is placed where it is written, under its anchor. */
export function yamlMembers(stream: Stream, spot: YamlSpot): Members<YamlSpot> {
  const { text, events, targets } = stream;
  const index = targets.get(spot.index) ?? spot.index;
  const type = events[index]?.type;
  if (type !== MAPPING && type !== SEQUENCE) return undefined;
  const items: YamlSpot[] = [];
  for (let at = index + 1; events[at]?.type !== POP;) {
    const key = type === MAPPING && items.length % 2 === 1 ? items.at(-1) : undefined;
    const item = yamlSpot(stream, at, key ?? spot, key);
    items.push(item);
    at = item.next;
  }
  if (type === SEQUENCE) return items;

  const members = new Map<string, YamlSpot>();
  let merged: YamlSpot | undefined;
  for (const [position, value] of items.entries()) {
    const keyIndex = position % 2 === 1 ? items[position - 1]?.index : undefined;
    const key = keyIndex === undefined ? undefined : events[targets.get(keyIndex) ?? keyIndex];
    if (isMergeKey(key, text)) merged = value;
    else if (key?.type === SCALAR) members.set(getScalarValue(text, key), value);
  }
  if (merged) addMerged(stream, merged, members);
  return members;
}

function addMerged(stream: Stream, source: YamlSpot, into: Map<string, YamlSpot>): void {
  const members = yamlMembers(stream, source) ?? [];
  if (Array.isArray(members)) for (const item of members) addMerged(stream, item, into);
  else for (const [name, member] of members) if (!into.has(name)) into.set(name, member);
}
