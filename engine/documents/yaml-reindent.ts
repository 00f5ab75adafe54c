// YAML 1.2 wants every line inside brackets or quotes indented past its key, and js-yaml enforces it. The readers
// of real manifests (Go, Python, Ruby) do not, and people do put a closing bracket under its key.
import { type Event, YAMLException } from 'js-yaml';
import { lastAtMost, lineStartAt } from './position.ts';

const PAD = ' '.repeat(8);

/** A line that opens with a closing bracket starts no entry, so it is safe to indent unless it starts a block scalar. */
const CLOSING_LINE = /^(?= *[\]}])(?<![|>][-+\d]* *(?:#.*)?\n\s*)/gm;

// Any other line is found by parsing again: at most so many times, and so many characters in all.
const MAX_RETRIES = 200;
const RETRY_BUDGET = 8_000_000;

const OFFSETS = ['start', 'valueStart', 'valueEnd', 'anchorStart', 'anchorEnd', 'tagStart', 'tagEnd'];

export const isUnderIndented = (error: YAMLException): boolean => error.reason === 'deficient indentation';

type Parse = (text: string) => Event[];

/** Parses the text as if such lines were indented. Offsets, in events and in an error, are those of `text`. */
export function parseAsPeopleWrite(text: string, parse: Parse): Event[] {
  let padded: number[] = [];
  let firstGuess: YAMLException | undefined;
  for (let retries = 0; ; retries++) {
    try {
      return padded.length === 0 ? parse(text) : parsePadded(text, padded, parse);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (!isUnderIndented(error)) throw firstGuess ?? error;
      const line = lineStartAt(text, error.mark?.position ?? 0);
      // If indenting does not help, a bracket or quote was left open, and the first such line is the nearest to it.
      if (!/^ *[\]}]/.test(text.slice(line))) firstGuess ??= error;
      if (retries >= MAX_RETRIES || retries * text.length > RETRY_BUDGET) throw firstGuess ?? error;
      if (retries === 0) padded = Array.from(text.matchAll(CLOSING_LINE), (match) => match.index);
      padded = [...padded, line].sort((a, b) => a - b);
    }
  }
}

/** `padded` is the sorted offsets at which to put a pad. */
function parsePadded(text: string, padded: readonly number[], parse: Parse): Event[] {
  const starts = [-1, ...padded.map((offset, count) => offset + count * PAD.length)];
  const original = (offset: number) => offset - lastAtMost(starts, offset - 1) * PAD.length;
  try {
    const events = parse([0, ...padded].map((from, index) => text.slice(from, padded[index])).join(PAD));
    for (const event of events) moveOffsets(event as unknown as Record<string, number>, original);
    return events;
  } catch (error) {
    if (error instanceof YAMLException && error.mark) error.mark.position = original(error.mark.position);
    throw error;
  }
}

function moveOffsets(event: Record<string, number>, move: (offset: number) => number): void {
  for (const name of OFFSETS) {
    const offset = event[name];
    if (offset !== undefined) event[name] = move(offset);
  }
}
