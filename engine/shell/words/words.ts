import type { Word } from 'unbash';
import { isAbsolute } from '../../paths.ts';
import { type Context, type Shell, standIn } from '../state/shell.ts';
import { Gapped, isKnown, Listing, maySplit, piecesOf, type Text } from '../text.ts';
import { expandBraces, tokensOf } from './braces.ts';
import { patternOf, type Span, spansOf, textOf } from './expand.ts';
import { glob } from './glob.ts';
import { literalPieces } from './pattern.ts';

/** Bash would split an unquoted `$PWD` that holds a space, but zsh would not, and the folder is what is meant. */
const isFolderWithSpace = (text: Text, { disk }: Shell): boolean =>
  isKnown(text) && isAbsolute(text) && text.includes(' ') && disk.kind(text) === 'folder';

function splitAtSpaces(spans: readonly Span[], shell: Shell): Span[][] {
  const separators = shell.variables.get('IFS') ?? ' \t\n';
  const words: Span[][] = [[]];
  const add = (span: Span) => words.at(-1)?.push(span);
  for (const span of spans) {
    const { text } = span;
    if (span.starts) words.push([]);
    if (span.kind !== 'expanded' || text instanceof Listing || isFolderWithSpace(text, shell)) add(span);
    else if (isKnown(text) && isKnown(separators)) {
      const pieces = text.split(new RegExp(`[${RegExp.escape(separators)}]`));
      for (const [index, piece] of pieces.entries()) {
        if (index > 0) words.push([]);
        if (piece !== '') add({ text: piece, kind: 'bare' });
      }
    } else if (isKnown(text)) add({ ...span, text: new Gapped('$IFS is not known', ['', ''], { splits: true }) });
    else {
      const pieces = piecesOf(text).some((piece) => /\s/.test(piece)) ? ['', ''] : piecesOf(text);
      add({ ...span, text: new Gapped(text.cause, pieces, { splits: true }) });
    }
  }
  return words.filter((word) => word.length > 0);
}

function findFiles(spans: readonly Span[], shell: Shell, wholeFolders: Text[]): Text[] {
  const text = textOf(spans);
  if (text instanceof Listing && spans[0]?.kind === 'expanded') {
    wholeFolders.push(...text.wholeFolders);
    return text.items();
  }
  if (!spans.some((span) => span.kind === 'bare' && isKnown(span.text) && /[*?[]/.test(span.text))) return [text];
  const pattern = patternOf(spans);
  if (!isKnown(pattern)) {
    return [new Gapped(pattern.cause, piecesOf(pattern).flatMap(literalPieces), { splits: maySplit(pattern) })];
  }
  const folder = /^(.*\/)?(?:\.\*|\*{1,2})\/?$/s.exec(pattern);
  const [name = '', wild] = literalPieces(folder?.[1] ?? '.');
  if (folder && wild === undefined) wholeFolders.push(name);
  return glob(pattern, shell);
}

/** A word with none of these has nothing but quotes to remove. */
const EXPANDS = /[$`~{*?[(\\]/;

/** The arguments that a word becomes. A word such as `dist/*` also adds its folder to `wholeFolders`. */
export function expandWord(word: Word, context: Context, wholeFolders: Text[] = []): Text[] {
  if (word.parts ? !EXPANDS.test(word.text) : !word.text.includes('~')) return [word.value];
  const { shell } = context;
  return expandBraces(tokensOf(word.text, word.parts), () => standIn(shell, 'number'))
    .flatMap((tokens) => splitAtSpaces(spansOf(tokens, context), shell))
    .flatMap((spans) => findFiles(spans, shell, wholeFolders));
}
