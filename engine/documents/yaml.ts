import type { Document } from './document.ts';
import { emptyFile } from './faults.ts';
import { locator } from './locator.ts';
import { eventsOf, SCALAR } from './yaml-events.ts';
import { type Stream, spanNear, yamlMembers, yamlSpot } from './yaml-spots.ts';
import { ValueReader } from './yaml-values.ts';

export function parseYaml(text: string): Document[] {
  const documents = yamlDocuments(text);
  if (documents.length === 0) throw emptyFile();
  return documents;
}

/** For rules and config, where a tag or a scalar that readers disagree on is an error. There may be no documents. */
export const parseStrictYaml = (text: string): Document[] => yamlDocuments(text, true);

/** Every document of the stream but the empty ones. */
export function yamlDocuments(text: string, strict = false): Document[] {
  const stream: Stream = { text, events: eventsOf(text), targets: new Map() };
  const reader = new ValueReader(stream, strict);
  const documents: Document[] = [];
  // A document is its opening event, one value, and a closing event.
  for (let index = 1; index < stream.events.length; index = reader.at + 2) {
    const top = stream.events[index];
    const value = reader.document(index);
    if (top?.type === SCALAR && top.valueStart < 0 && top.tagStart < 0) continue;
    documents.push({ value, locate: locatorAt(stream, index) });
  }
  return documents;
}

const locatorAt = (stream: Stream, index: number): Document['locate'] =>
  locator(
    () => yamlSpot(stream, index, spanNear(stream, index)),
    (spot) => yamlMembers(stream, spot),
  );
