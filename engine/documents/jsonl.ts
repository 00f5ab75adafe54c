import { type Document, Malformed } from './document.ts';
import { emptyFile, pointAt } from './faults.ts';
import { jsonDocument, limitJsonEntries } from './json.ts';

/** One document for each line that is not blank. */
export function parseJsonLines(text: string): Document[] {
  if (/^\[(?:[ \t]*\n|.*,[ \t]*\n)/.test(text)) {
    throw new Malformed(
      'a JSON list over several lines, not one value a line',
      pointAt(0),
      'Read it as `format: json`.',
    );
  }
  limitJsonEntries(text);
  const documents = Array.from(text.matchAll(/\S[^\n]*/g), ({ 0: line, index }) =>
    jsonDocument(text, { start: index, end: index + line.length }),
  );
  if (documents.length === 0) throw emptyFile();
  return documents;
}
