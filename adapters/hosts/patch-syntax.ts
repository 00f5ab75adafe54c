import { Failure } from '../../engine/failure.ts';

export interface Chunk {
  /** The text after `@@`: a line somewhere above the chunk. */
  readonly anchor?: string;
  readonly before: string[];
  readonly after: string[];
  atEnd: boolean;
}

export type Section = { readonly path: string } & (
  | { readonly kind: 'add'; readonly text: string }
  | { readonly kind: 'delete' }
  | { readonly kind: 'update'; readonly moveTo?: string; readonly chunks: readonly Chunk[] }
);

const HEADER = /^\*\*\* (Add|Delete|Update) File: (.*\S)/s;
const MOVE = /^\*\*\* Move to: (.*\S)/s;

/** `first` is the number in the patch of the body's first line. */
function chunksOf(body: readonly string[], first: number): Chunk[] {
  const chunks: Chunk[] = [];
  const open = (anchor?: string): Chunk => {
    const chunk = { anchor, before: [], after: [], atEnd: false };
    chunks.push(chunk);
    return chunk;
  };
  for (const [index, line] of body.entries()) {
    const last = chunks.at(-1);
    if (line.trimEnd() === '@@' || line.startsWith('@@ ')) {
      open(line.trimEnd() === '@@' ? undefined : line.slice(3));
    } else if (last && line.trimEnd() === '*** End of File') {
      last.atEnd = true;
    } else if (line === '' && (!last || last.atEnd)) {
      // A blank line between chunks is only spacing. Inside one, it is context whose leading space was lost.
    } else if (/^(?:[ +-]|$)/.test(line) && !last?.atEnd) {
      const chunk = last ?? open();
      if (line[0] !== '+') chunk.before.push(line.slice(1));
      if (line[0] !== '-') chunk.after.push(line.slice(1));
    } else {
      throw new Failure(`line ${first + index} should start with "@@", a space, "-" or "+"`);
    }
  }
  return chunks;
}

function sectionOf(header: string, body: readonly string[], line: number): Section {
  const [, action, name] = HEADER.exec(header) ?? [];
  const path = name?.trim();
  if (!path) throw new Failure(`line ${line} should be "*** Add File: ", "*** Update File: " or "*** Delete File: "`);
  if (action === 'Update') {
    const moveTo = MOVE.exec(body[0] ?? '')?.[1]?.trim();
    const skipped = moveTo ? 1 : 0;
    return { kind: 'update', path, moveTo, chunks: chunksOf(body.slice(skipped), line + 1 + skipped) };
  }
  const lines = body.slice(0, body.findLastIndex((text) => text.trim() !== '') + 1);
  if (action === 'Delete') {
    if (lines.length > 0) throw new Failure(`line ${line + 1} follows "*** Delete File", which takes no lines`);
    return { kind: 'delete', path };
  }
  const stray = lines.findIndex((text) => !text.startsWith('+'));
  if (stray >= 0) throw new Failure(`line ${line + 1 + stray} is in an added file, so it should start with "+"`);
  return { kind: 'add', path, text: lines.map((text) => `${text.slice(1)}\n`).join('') };
}

/** Reads the `apply_patch` format, or throws a Failure. */
export function parsePatch(patch: string): Section[] {
  let lines = patch.trim().split(/\r?\n/);
  // Some models wrap the patch in a heredoc even where no shell is involved, and Codex unwraps it.
  if (/^<<(['"]?)EOF\1$/.test(lines[0] ?? '') && lines.at(-1) === 'EOF') lines = lines.slice(1, -1);
  if (lines[0]?.trim() !== '*** Begin Patch') throw new Failure('it does not start with "*** Begin Patch"');
  if (lines.pop()?.trim() !== '*** End Patch') throw new Failure('it does not end with "*** End Patch"');

  const first = lines.findIndex((line, index) => index > 0 && line.trim() !== '');
  const starts = lines.flatMap((line, index) => (index === first || HEADER.test(line) ? [index] : []));
  return starts.map((start, n) => sectionOf(lines[start] ?? '', lines.slice(start + 1, starts[n + 1]), start + 1));
}
