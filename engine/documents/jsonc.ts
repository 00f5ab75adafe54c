import type { Document } from './document.ts';
import { syntaxError } from './faults.ts';
import { parseJson } from './json.ts';
import { stringEnd } from './json-spots.ts';
import { limitCount, MAX_JSON_ENTRIES } from './limits.ts';

/** Comments and trailing commas become spaces, so that offsets stay and the rest is held to JSON. */
export function parseJsonc(text: string): Document[] {
  limitCount(text, /,|\/[/*]/g, MAX_JSON_ENTRIES, 'entries and comments');
  const bare = blanked(text, /"|\/[/*]/g, (start) => commentEnd(text, start));
  return parseJson(blanked(bare, /"|,(?=\s*[\]}])(?<![[{,:]\s*,)/g, (start) => start + 1));
}

function commentEnd(text: string, start: number): number {
  const closer = text[start + 1] === '*' ? '*/' : '\n';
  const at = text.indexOf(closer, start + 2);
  if (at >= 0) return at + closer.length;
  if (closer === '\n') return text.length;
  throw syntaxError(text, start, 'invalid JSON: an unclosed comment');
}

/** `openers` matches a quote, so that strings are stepped over, or the start of something to blank out. */
function blanked(text: string, openers: RegExp, endOf: (start: number) => number): string {
  const parts: string[] = [];
  let kept = 0;
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    if (match[0] === '"') openers.lastIndex = stringEnd(text, match.index);
    else {
      const end = endOf(match.index);
      parts.push(text.slice(kept, match.index) + ' '.repeat(end - match.index));
      kept = end;
      openers.lastIndex = end;
    }
  }
  return parts.join('') + text.slice(kept);
}
