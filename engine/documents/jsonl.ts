import type { Document } from './document.ts';
import { emptyFile } from './faults.ts';
import { jsonDocument, limitJsonValues } from './json.ts';
import { limitCount, MAX_ENTRIES } from './limits.ts';

/** One document for each line that is not blank. */
export function parseJsonLines(text: string): Document[] {
  const records = /\S[^\n]*/g;
  limitCount(text, records, MAX_ENTRIES, 'records');
  limitJsonValues(text);
  const documents = Array.from(text.matchAll(records), ({ 0: line, index }) =>
    jsonDocument(text, { start: index, end: index + line.length }),
  );
  if (documents.length === 0) throw emptyFile();
  return documents;
}
