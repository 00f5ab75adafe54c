import { Unknown } from '../../engine/value.ts';
import { type Before, noFile } from './current-text.ts';
import type { Chunk } from './patch-syntax.ts';

const unpredictable = (problem: string) =>
  new Unknown(
    `${problem}; read the file and resend the patch with context and removed lines copied exactly, indentation included, or add the whole file`,
  );

function find(lines: readonly string[], wanted: readonly string[], from: number): number {
  for (let at = from; at + wanted.length <= lines.length; at++) {
    if (wanted.every((line, offset) => lines[at + offset] === line)) return at;
  }
  return -1;
}

/** The line after the anchors. Models often leave out an anchor's indentation, which is harmless if it is unique. */
function pastAnchors(lines: readonly string[], anchors: readonly string[], from: number): number {
  let next = from;
  for (const anchor of anchors) {
    const resembles = (line: string, index: number) => index >= next && line.trim() === anchor.trim();
    const first = lines.findIndex(resembles);
    const exact = lines.indexOf(anchor, next);
    if (exact < 0 && (first < 0 || first !== lines.findLastIndex(resembles))) return -1;
    next = (exact < 0 ? first : exact) + 1;
  }
  return next;
}

/** Where a chunk's old lines are, and the chunk without a last blank line that was only spacing. */
function locate(lines: readonly string[], chunk: Chunk, from: number): { at: number; chunk: Chunk } {
  const { before, after, atEnd } = chunk;
  const at = find(lines, before, atEnd ? Math.max(from, lines.length - before.length) : from);
  if (at >= 0 || before.length < 2 || before.at(-1) !== '' || after.at(-1) !== '') return { at, chunk };
  const shorter = { ...chunk, before: before.slice(0, -1), after: after.slice(0, -1) };
  const start = atEnd ? Math.max(from, lines.length - shorter.before.length) : from;
  return { at: find(lines, shorter.before, start), chunk: shorter };
}

/** The file after an Update section. Hosts agree only where every chunk matches exactly. */
export function applyChunks(before: Before, chunks: readonly Chunk[]): string | Unknown {
  if (typeof before !== 'string') return before ?? noFile();
  if (chunks.length === 0) return before;
  const lines = before.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();

  const pieces: (readonly string[])[] = [];
  let next = 0;
  for (const [index, given] of chunks.entries()) {
    const name = `chunk ${index + 1} of the patch`;
    if (given.before.length === 0 && lines.length > 0) {
      return unpredictable(`${name} has no context lines, so each host puts it somewhere else`);
    }
    const from = pastAnchors(lines, given.anchors, next);
    if (from < 0) return unpredictable(`the "@@" line of ${name} does not name one line of the file`);
    const { at, chunk } = locate(lines, given, from);
    if (at < 0) return unpredictable(`${name} does not match the file exactly`);
    pieces.push(lines.slice(next, at), chunk.after);
    next = at + chunk.before.length;
  }
  return [...pieces.flat(), ...lines.slice(next), ''].join(before.includes('\r\n') ? '\r\n' : '\n');
}
