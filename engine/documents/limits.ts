import { Malformed, type Span } from './document.ts';

// Together these keep the costliest file that is accepted within a 512 MB heap.

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** Lists and mappings inside one another. */
export const MAX_DEPTH = 200;

export const MAX_LINES = 1_000_000;

// Each parser needs a different amount of memory for one entry of a list or mapping.
export const MAX_JSON_ENTRIES = 1_500_000;
export const MAX_YAML_ENTRIES = 500_000;
export const MAX_TOML_ENTRIES = 250_000;

/** Values that a YAML file's aliases may add to it. */
export const MAX_ALIASED_VALUES = 1_000_000;

export const pastLimit = (limit: number, what: string, span?: Span): Malformed =>
  new Malformed(
    `over the limit of ${limit.toLocaleString('en')} ${what}`,
    span,
    'Split or simplify the file, or list it under `ignore`.',
  );

export const tooDeep = (span?: Span): Malformed => pastLimit(MAX_DEPTH, 'levels of nesting', span);

/** Refuses a text before a parser can fill the heap with it. `marks` is global, and matches once for each entry. */
export function limitCount(text: string, marks: RegExp, limit: number, what: string): void {
  if (text.length <= limit) return;
  marks.lastIndex = 0;
  for (let count = 0; marks.test(text);) {
    if (++count > limit) throw pastLimit(limit, what);
  }
}
