import type { Document } from './document.ts';
import { emptyFile } from './faults.ts';
import { jsonDocument, limitJsonEntries } from './json.ts';

/** One document for each line that is not blank. */
export function parseJsonLines(text: string): Document[] {
  limitJsonEntries(text);
  const documents = Array.from(text.matchAll(/\S[^\n]*/g), ({ 0: line, index }) =>
    jsonDocument(text, { start: index, end: index + line.length }),
  );
  if (documents.length === 0) throw emptyFile();
  return documents;
}
