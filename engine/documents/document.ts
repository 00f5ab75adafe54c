import { Failure } from '../failure.ts';
import type { Path, Value } from '../value.ts';

export type Format = 'json' | 'jsonc' | 'jsonl' | 'yaml' | 'toml' | 'frontmatter' | 'text';

/** Offsets into the text that was parsed. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Document {
  readonly value: Value;
  /** Where the value at `path` is written, or its key; for an absent path, where its nearest parent is. */
  locate(path: Path, part?: 'value' | 'key'): Span;
}

/** The text is not a whole, unambiguous instance of its format. */
export class Malformed extends Failure {
  readonly span: Span | undefined;

  constructor(message: string, span?: Span, fix?: string) {
    super(message, fix);
    this.span = span;
  }
}
