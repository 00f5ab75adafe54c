import type { Document } from '../../documents/document.ts';
import { parseDocuments } from '../../documents/formats.ts';
import { isMapping, type Mapping, type Path, type Value } from '../../value.ts';
import type { Site, Source } from '../site.ts';

/** A mapping in a YAML file. */
export interface Part {
  readonly source: Source;
  readonly document: Document;
  readonly path: Path;
  readonly fields: Mapping;
}

export const fieldsOf = (value: Value | undefined): Mapping => (isMapping(value) ? value : {});

export function topOf(source: Source): Part {
  const [document] = parseDocuments(source.text, 'yaml') as [Document];
  return { source, document, path: [], fields: fieldsOf(document.value) };
}

export const partOf = (part: Part, key: string): Part => ({
  ...part,
  path: [...part.path, key],
  fields: fieldsOf(part.fields[key]),
});

/** From a field's key to the end of its value. */
export const siteIn = ({ source, document, path }: Part, key: string): Site => ({
  source,
  start: document.locate([...path, key], 'key').start,
  end: document.locate([...path, key]).end,
});
