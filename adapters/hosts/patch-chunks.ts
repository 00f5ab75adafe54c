import { textOf } from '../../engine/documents/decode.ts';
import { Unknown } from '../../engine/value.ts';
import { type Before, noFile } from './current-text.ts';
import type { Chunk } from './patch-syntax.ts';

/** The two hosts that apply patches do it differently. */
export type Applier = 'codex' | 'copilot';

export const BOM = '\uFEFF';

const unpredictable = (problem: string) =>
  new Unknown(
    `${problem}; read the file and resend the patch with enough context to match in one place, copied exactly with its indentation`,
  );

const exactly = (a: string | undefined, b: string) => a === b;
const loosely = (a: string | undefined, b: string) => a?.trim() === b.trim();

function find(lines: readonly string[], wanted: readonly string[], from: number, same: typeof exactly): number {
  for (let at = from; at + wanted.length <= lines.length; at++) {
    if (wanted.every((line, offset) => same(lines[at + offset], line))) return at;
  }
  return -1;
}

/** Codex looks for an exact match first. Copilot takes the first that differs only in the spaces around its lines. */
function chosen(lines: readonly string[], wanted: readonly string[], from: number, applier: Applier): number {
  const exact = applier === 'codex' ? find(lines, wanted, from, exactly) : -1;
  return exact >= 0 ? exact : find(lines, wanted, from, loosely);
}

/** Where the host puts a chunk, and the chunk without a last blank line that was only spacing. */
function locate(lines: readonly string[], given: Chunk, from: number, applier: Applier): { at: number; chunk: Chunk } {
  const placed = (chunk: Chunk) => {
    const start = chunk.atEnd ? Math.max(from, lines.length - chunk.before.length) : from;
    return { at: chosen(lines, chunk.before, start, applier), chunk };
  };
  const { before, after } = given;
  const whole = placed(given);
  if (whole.at >= 0 || before.length < 2 || before.at(-1) !== '' || after.at(-1) !== '') return whole;
  return placed({ ...given, before: before.slice(0, -1), after: after.slice(0, -1) });
}

function patched(text: string, chunks: readonly Chunk[], applier: Applier): string | Unknown {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();

  const pieces: (readonly string[])[] = [];
  let next = 0;
  for (const [index, given] of chunks.entries()) {
    const name = `chunk ${index + 1} of the patch`;
    if (given.before.length === 0 && lines.length > 0) return unpredictable(`${name} has no context lines`);
    // An anchor is not rewritten, so it may lack its indentation, as it often does.
    const from = given.anchor === undefined ? next : chosen(lines, [given.anchor], next, applier) + 1;
    if (given.anchor !== undefined && from === 0) return unpredictable(`the "@@" line of ${name} is not in the file`);
    const { at, chunk } = locate(lines, given, from, applier);
    if (at < 0 || !chunk.before.every((line, offset) => line === lines[at + offset])) {
      return unpredictable(`${name} does not match the file exactly`);
    }
    pieces.push(lines.slice(next, at), chunk.after);
    next = at + chunk.before.length;
  }

  const result = [...pieces.flat(), ...lines.slice(next)];
  // Codex always ends the file with a line end. Copilot adds none to a file that had none, nor after a blank line.
  const ended = applier === 'codex' || (text.endsWith('\n') && result.at(-1) !== '');
  return (ended ? [...result, ''] : result).join('\n');
}

/** The file after an Update section. It is predicted only where every chunk matches exactly. */
export function applyChunks(before: Before, chunks: readonly Chunk[], applier: Applier): string | Unknown {
  if (typeof before !== 'string') return before ?? noFile();
  if (chunks.length === 0) return textOf(before);
  // To Codex a byte order mark is part of the first line, so it prefers a later line with the same text.
  const marked = applier === 'codex' && before.startsWith(BOM) ? patched(before, chunks, applier) : undefined;
  return typeof marked === 'string' ? textOf(marked) : patched(textOf(before), chunks, applier);
}
