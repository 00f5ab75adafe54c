import { isMapping } from '../value.ts';
import { type Document, Malformed } from './document.ts';
import { emptyFile, pointAt } from './faults.ts';
import { tomlDocument } from './toml.ts';
import { yamlDocuments } from './yaml.ts';

const OPENER = /^(\s*)(---(?:ya?ml|json|toml)?|\+\+\+)[ \t]*(?:\n|$)/;

/** Headers that some site generators read: code, or JSON with other fences or none. */
const OTHER_OPENER = /^(?:---(?:js|javascript|node|coffee)|;;;)[ \t]*\n|^\{\s*"[^"\n]*"\s*:/;

/** The header between `---` lines (YAML) or `+++` lines (TOML). A page with no header has no keys. */
export function parseFrontMatter(text: string): Document[] {
  if (text.trim() === '') throw emptyFile();
  if (OTHER_OPENER.test(text))
    throw new Malformed('this kind of front matter cannot be read', pointAt(0), 'Write it as YAML between --- lines.');
  const [opening, gap, fence] = OPENER.exec(text) ?? [];
  const noKeys = { value: {}, locate: () => ({ start: 0, end: fence?.length ?? 0 }) };
  if (opening === undefined || gap === undefined || fence === undefined) return [noKeys];

  const span = { start: gap.length, end: gap.length + fence.length };
  if (gap !== '') {
    throw new Malformed(
      'front matter must start the file: some readers ignore it here',
      span,
      'Remove what precedes it.',
    );
  }
  const isToml = fence === '+++' || fence === '---toml';
  const length = text.slice(opening.length).search(fence === '+++' ? /^\+\+\+[ \t]*$/m : /^(?:---|\.\.\.)[ \t]*$/m);
  if (length < 0) throw new Malformed('the front matter is never closed', span, `End it with ${fence.slice(0, 3)}.`);

  // The fence is blanked rather than cut, so that offsets are the file's own.
  const header = ' '.repeat(fence.length) + text.slice(fence.length, opening.length + length);
  const [document = noKeys, ...others] = isToml ? [tomlDocument(header)] : yamlDocuments(header);
  if (others.length > 0 || !isMapping(document.value)) {
    throw new Malformed('the front matter is not one mapping of keys to values', span);
  }
  return [document];
}
