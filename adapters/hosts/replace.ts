import { Unknown } from '../../engine/value.ts';
import { type Before, noFile } from './current-text.ts';

export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly all: boolean;
}

export const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/** Replaces text that matches exactly, line ends aside. */
export function replaceExactly(before: Before, replacement: Replacement): string | Unknown {
  if (before instanceof Unknown) return before;
  const from = withLineFeeds(replacement.from);
  const to = withLineFeeds(replacement.to);
  if (from === '') {
    if (!before?.trim()) return to;
    return new Unknown('the edit names no text to replace; resend it with the old text, or write the whole file');
  }
  if (before === undefined) return noFile();

  const kept = before.split(from);
  if (kept.length === 1) {
    return new Unknown(
      'the text to replace is not in the file exactly as given; read the file and resend the edit with its exact text, or write the whole file',
    );
  }
  if (kept.length > 2 && !replacement.all) {
    return new Unknown(
      `the text to replace is in the file ${kept.length - 1} times; resend the edit with enough of the lines around it to match once`,
    );
  }
  return kept.join(to);
}
