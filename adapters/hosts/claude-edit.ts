import type { Unknown } from '../../engine/value.ts';
import type { Before } from './current-text.ts';
import { type Replacement, replaceExactly, withLineFeeds } from './replace.ts';

const straight = (text: string) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Curls those kinds of quote that are curled in `model`. */
function curledLike(model: string, text: string): string {
  const curl = (source: string, quote: string, opening: string, closing: string) =>
    model.includes(opening) || model.includes(closing)
      ? source.replaceAll(quote, (_, at: number) => (/[ \t\r\n([{—–]/.test(source[at - 1] ?? ' ') ? opening : closing))
      : source;
  return curl(curl(text, '"', '“', '”'), "'", '‘', '’');
}

/** Claude Code's Edit: straight and curly quotes match each other, and a deletion takes the line end after it. */
export function claudeEdit(before: Before, replacement: Replacement): string | Unknown {
  if (typeof before !== 'string' || replacement.from === '') return replaceExactly(before, replacement);
  let from = withLineFeeds(replacement.from);
  let to = replacement.to;
  const at = before.includes(from) ? -1 : straight(before).indexOf(straight(from));
  if (at >= 0) {
    from = before.slice(at, at + from.length);
    to = curledLike(from, to);
  }
  if (to === '' && !from.endsWith('\n') && before.includes(`${from}\n`)) from += '\n';
  return replaceExactly(before, { from, to, all: replacement.all });
}
