import { type AliasEvent, getScalarValue, type ScalarEvent } from 'js-yaml';
import { isList, isMapping, Unknown, type Value } from '../value.ts';
import { Malformed, type Span } from './document.ts';
import { duplicateKey, unrendered } from './faults.ts';
import { MAX_ALIASED_VALUES, MAX_DEPTH, pastLimit, tooDeep } from './limits.ts';
import { setOwn } from './own-key.ts';
import { ALIAS, MAPPING, type NodeEvent, PLAIN, POP, SCALAR, SEQUENCE } from './yaml-events.ts';
import { plainValue, taggedValue } from './yaml-scalars.ts';
import { isMergeKey, type Stream, spanNear } from './yaml-spots.ts';

interface Anchor {
  readonly index: number;
  readonly value: Value;
  /** How many values, and how many levels, it adds wherever an alias names it. */
  readonly size: number;
  readonly height: number;
}

/** Text counts as one more value for each so many characters, or a long string could be repeated without limit. */
const CHARACTERS_PER_VALUE = 32;

const HELM_EXPRESSION = /\{\{[^{}]{0,200}\.(?:Values|Release|Chart)\./;

/** Builds values from a stream's events. When `strict`, what would be an unknown value is an error. */
export class ValueReader {
  /** The index of the next event. */
  at = 0;
  readonly #stream: Stream;
  readonly #strict: boolean;
  readonly #hasBraces: boolean;
  #anchors: Map<string, Anchor> | undefined;
  /** What aliases have added so far, and the deepest level reached under the current anchor. */
  #aliased = 0;
  #deepest = 0;

  constructor(stream: Stream, strict: boolean) {
    this.#stream = stream;
    this.#strict = strict;
    this.#hasBraces = !strict && stream.text.includes('{{');
  }

  /** The document whose top value is the event at `index`. Anchors do not outlive a document. */
  document(index: number): Value {
    this.at = index;
    this.#anchors = undefined;
    return this.#value(0);
  }

  #value(depth: number): Value {
    const event = this.#stream.events[this.at] as NodeEvent;
    if (event.type === ALIAS) return this.#alias(event, depth);
    return event.anchorStart < 0 ? this.#content(event, depth) : this.#anchored(event, depth);
  }

  #content(event: Exclude<NodeEvent, AliasEvent>, depth: number): Value {
    const index = this.at++;
    const tag = event.tagStart < 0 ? undefined : this.#tag(event);
    let value: Value;
    if (event.type === SCALAR) value = tag ? getScalarValue(this.#stream.text, event) : this.#scalar(event);
    else {
      this.#reach(depth + 1, index);
      value = event.type === SEQUENCE ? this.#list(depth + 1) : this.#mapping(depth + 1);
    }
    if (tag) return taggedValue(tag, value);
    if (this.#strict && value instanceof Unknown) throw new Malformed(`this is ${value.cause}`, this.#span(index));
    return value;
  }

  #tag({ tagStart: start, tagEnd: end }: { tagStart: number; tagEnd: number }): string {
    if (!this.#strict) return this.#stream.text.slice(start, end);
    const fix = 'Quote it, as in `"!": { ... }` or `"!vendor/**"`.';
    throw new Malformed('an unquoted ! starts a YAML tag, and would be lost', { start, end }, fix);
  }

  #scalar(event: ScalarEvent): Value {
    const source = getScalarValue(this.#stream.text, event);
    if (event.style !== PLAIN) return source;
    if (this.#hasBraces && HELM_EXPRESSION.test(source)) return new Unknown('part of an unrendered Helm template');
    return plainValue(source);
  }

  #list(depth: number): Value {
    const items: Value[] = [];
    while (this.#more()) items.push(this.#value(depth));
    return items;
  }

  #mapping(depth: number): Value {
    const { events, text } = this.#stream;
    const mapping: Record<string, Value> = {};
    let merge: { index: number; source: Value } | undefined;
    let readable = true;
    while (this.#more()) {
      const index = this.at;
      const key = this.#key(depth);
      const value = this.#value(depth);
      if (key === undefined) readable = false;
      else if (key === '<<' && isMergeKey(events[index], text)) {
        if (merge) throw duplicateKey(key, this.#span(index));
        merge = { index, source: value };
      } else if (Object.hasOwn(mapping, key)) throw duplicateKey(key, this.#span(index));
      else setOwn(mapping, key, value);
    }
    if (!readable) return new Unknown('a mapping with a key that is not text');
    return merge ? this.#merged(mapping, merge.source, merge.index) : mapping;
  }

  /** A scalar key is the text that is written, so `on` and `200` are keys. Undefined for any other. */
  #key(depth: number): string | undefined {
    const { events, text, targets } = this.#stream;
    const index = this.at;
    const event = events[index] as NodeEvent;
    if (event.type === SCALAR && event.anchorStart < 0 && event.tagStart < 0 && event.valueStart >= 0) {
      this.at++;
      return getScalarValue(text, event);
    }
    if (event.type === MAPPING && text.startsWith('{{', event.start - 1) && !this.#strict) {
      throw unrendered({ start: event.start - 1, end: event.start + 1 });
    }
    const value = this.#value(depth);
    const written = events[targets.get(index) ?? index];
    if (written?.type === SCALAR && written.valueStart >= 0 && !(value instanceof Unknown)) {
      return getScalarValue(text, written);
    }
    if (this.#strict) throw new Malformed('a key must be text', this.#span(index), 'Quote text that starts with {.');
    return undefined;
  }

  /** The mapping's own keys win, then those of the earlier source. */
  #merged(mapping: Record<string, Value>, sources: Value, index: number): Value {
    for (const source of isList(sources) ? sources : [sources]) {
      if (source instanceof Unknown) return source;
      if (!isMapping(source)) throw new Malformed('<< needs a mapping, or a list of mappings', this.#span(index));
      for (const [key, value] of Object.entries(source)) if (!Object.hasOwn(mapping, key)) setOwn(mapping, key, value);
    }
    return mapping;
  }

  #anchored(event: Exclude<NodeEvent, AliasEvent>, depth: number): Value {
    const name = this.#stream.text.slice(event.anchorStart, event.anchorEnd);
    const index = this.at;
    const aliasedBefore = this.#aliased;
    const deepestBefore = this.#deepest;
    this.#anchors ??= new Map();
    // Until the value is whole, an alias to it would be a cycle.
    this.#anchors.delete(name);
    this.#deepest = depth;
    const value = this.#content(event, depth);
    const characters = Math.max(0, this.#span(this.at - 1).end - event.anchorEnd);
    const size = Math.max(this.at - index, characters / CHARACTERS_PER_VALUE) + this.#aliased - aliasedBefore;
    if (!this.#anchors.has(name)) this.#anchors.set(name, { index, value, size, height: this.#deepest - depth });
    this.#deepest = Math.max(deepestBefore, this.#deepest);
    return value;
  }

  #alias(event: AliasEvent, depth: number): Value {
    const index = this.at++;
    const anchor = this.#anchors?.get(this.#stream.text.slice(event.anchorStart, event.anchorEnd));
    if (!anchor) {
      const message = 'invalid YAML: this alias names no earlier anchor, or lies inside its own anchor';
      throw new Malformed(message, this.#span(index), 'If it is text that starts with *, such as a glob, quote it.');
    }
    this.#aliased += anchor.size;
    if (this.#aliased > MAX_ALIASED_VALUES) {
      throw pastLimit(MAX_ALIASED_VALUES, 'values added by aliases', this.#span(index));
    }
    this.#reach(depth + anchor.height, index);
    this.#stream.targets.set(index, anchor.index);
    return anchor.value;
  }

  /** Whether the open list or mapping goes on. If not, steps past its end. */
  #more(): boolean {
    if (this.#stream.events[this.at]?.type !== POP) return true;
    this.at++;
    return false;
  }

  #reach(depth: number, index: number): void {
    if (depth > MAX_DEPTH) throw tooDeep(this.#span(index));
    if (depth > this.#deepest) this.#deepest = depth;
  }

  #span(index: number): Span {
    return spanNear(this.#stream, index);
  }
}
