import { forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { Failure } from '../../failure.ts';
import { join, parentOf } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { asText, type Content, concat } from '../state/content.ts';
import { assign, type Context, cwdOf, isArray, standIn, type Variable } from '../state/shell.ts';
import { Gapped, isKnown, joinText, Listing, piecesOf, type Text } from '../text.ts';
import { type Token, tokensOf } from './braces.ts';
import { expandParameter, valueNamed } from './parameters.ts';
import { escapePattern } from './pattern.ts';

/** A run of a word. Wildcards count in all but `quoted` text, and only `expanded` text is split at spaces. */
export interface Span {
  readonly text: Text;
  readonly kind: 'quoted' | 'bare' | 'expanded';
  /** It begins a new word, as the later items of `"$@"` do. */
  readonly starts?: boolean;
}

function withoutLastNewlines(text: Text): Text {
  if (text instanceof Listing) return text;
  const pieces = [...piecesOf(text)];
  // A gap at the end may be empty, so the newlines before it may go too.
  for (let at = pieces.length - 1; at >= 0 && !pieces[at + 1]; at--) {
    const piece = pieces[at] ?? '';
    let end = piece.length;
    while (piece[end - 1] === '\n') end--;
    pieces[at] = piece.slice(0, end);
  }
  return isKnown(text)
    ? pieces.join('')
    : new Gapped(text.cause, pieces, { filled: text instanceof Gapped && text.filled });
}

/** Follows the script inside a substitution, and gives what it prints. */
function substitute(script: ParsedScript | undefined, context: Context): Content {
  if (!script) throw new Failure('its substitutions are nested too deeply');
  const output: Content[] = [];
  const inside = { ...context, decisive: false, tested: true, emit: (content: Content) => void output.push(content) };
  context.shell.trail.isolate(() => context.shell.read.node(script, inside));
  return concat(output);
}

/** Follows the substitutions below a node whose own value does not matter, such as a test or some arithmetic. */
export function expandBelow(node: SyntaxNode, context: Context): void {
  if (node.type === 'Word') return void expandText(node, context);
  if (node.type === 'ArithmeticCommandExpansion') return void substitute(node.script, context);
  if (node.type === 'ArithmeticWord') {
    // Arithmetic runs a substitution even inside single quotes.
    if (node.parts?.some((part) => part.type === 'SingleQuoted' && /\$\(|`/.test(part.value))) {
      throw new Failure('it has a quoted substitution inside arithmetic');
    }
    return void spansOf(node.parts ?? [], context);
  }
  forEachChild(node, (child) => expandBelow(child, context));
  const changed =
    (node.type === 'ArithmeticBinary' && /^(?:[-+*/%&|^]|<<|>>)?=$/.test(node.operator) && node.left) ||
    (node.type === 'ArithmeticUnary' && /^(?:\+\+|--)$/.test(node.operator) && node.operand);
  if (changed && changed.type === 'ArithmeticWord')
    assign(context.shell, changed.value, standIn(context.shell, 'number'));
}

function spansOfPart(part: WordPart, context: Context, quoted: boolean): Span[] {
  const { shell } = context;
  const spans = (value: Variable, joined = false): Span[] => {
    const kind = quoted ? 'quoted' : 'expanded';
    if (!isArray(value)) return [{ text: value, kind }];
    if (joined && quoted) return [{ text: joinText(value, ' '), kind }];
    return value.map((text, index) => ({ text, kind, starts: index > 0 }));
  };
  const many = (value: Variable) =>
    value instanceof Unknown && /^\$\{?@|\[@\]/.test(part.text)
      ? new Gapped(value.cause, ['', ''], { splits: true })
      : value;

  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length > 0
        ? part.parts.flatMap((child) => spansOfPart(child, context, true))
        : [{ text: '', kind: 'quoted' }];
    case 'SimpleExpansion':
      return spans(many(valueNamed(part.text.slice(1), shell)), part.text === '$*');
    case 'ParameterExpansion': {
      const inner = {
        text: (word: Word) => expandText(word, context),
        pattern: (word: Word) => patternOf(wordSpans(word, context)),
      };
      return spans(many(expandParameter(part, shell, inner)), part.parameter === '*' || part.index?.text === '*');
    }
    case 'CommandExpansion':
      return spans(withoutLastNewlines(asText(substitute(part.script, context))));
    case 'ArithmeticExpansion':
      expandBelow(part, context);
      return spans(standIn(shell, 'number'));
    case 'ProcessSubstitution': {
      const stdin = part.operator === '>' ? new Unknown(`it comes from \`${context.text}\``) : context.stdin;
      const content = substitute(part.script, { ...context, stdin });
      const path = `/dev/fd/${63 + shell.steps}`;
      shell.disk.put(path, { kind: 'file', content });
      return [{ text: path, kind: 'quoted' }];
    }
    case 'ExtendedGlob':
      spansOf(part.parts ?? [], context);
      return [{ text: new Unknown(`the pattern ${part.text} is not followed; name the files`), kind: 'quoted' }];
    case 'BraceExpansion':
      return spansOf(tokensOf('', [part]), context);
    default:
      return [{ text: part.value, kind: 'quoted' }];
  }
}

function tildeFolder(name: string, { shell }: Context): Text {
  if (name === '+') return cwdOf(shell);
  const value = name === '' || name === '-' ? valueNamed(name === '' ? 'HOME' : 'OLDPWD', shell) : undefined;
  if (value !== undefined && !isArray(value)) return value;
  return name === 'root' ? '/root' : join(parentOf(shell.world.home), name);
}

export function spansOf(tokens: readonly Token[], context: Context): Span[] {
  return tokens.flatMap((token, index): Span[] => {
    if (!isKnown(token)) return spansOfPart(token, context, false);
    if (token[0] === '\\') return token === '\\\n' ? [] : [{ text: token.slice(1) || token, kind: 'quoted' }];
    // Bash also expands a tilde after `name=`, as in `dd of=~/disk.img`.
    const tilde = index === 0 && /^(\w+=)?~([+-]|[a-z_][\w.-]*|)(\/.*)?$/is.exec(token);
    if (!tilde || (tilde[3] === undefined && tokens.length > 1)) return [{ text: token, kind: 'bare' }];
    const [, before = '', name = '', rest = ''] = tilde;
    return [
      { text: joinText([before, tildeFolder(name, context)]), kind: 'quoted' },
      { text: rest, kind: 'bare' },
    ];
  });
}

const wordSpans = (word: Word, context: Context): Span[] => spansOf(tokensOf(word.text, word.parts), context);

export function textOf(spans: readonly Span[]): Text {
  const [first] = spans;
  return first && spans.length === 1
    ? first.text
    : joinText(spans.flatMap(({ text, starts }) => (starts ? [' ', text] : [text])));
}

export const patternOf = (spans: readonly Span[]): Text =>
  joinText(spans.map(({ text, kind }) => (kind === 'quoted' && isKnown(text) ? escapePattern(text) : text)));

/** A word where the shell neither splits it nor looks for files, as in an assignment. */
export const expandText = (word: Word, context: Context): Text => textOf(wordSpans(word, context));

/** The parts of a heredoc, which are read as if in double quotes. */
export const expandQuoted = (parts: readonly WordPart[], context: Context): Text =>
  textOf(parts.flatMap((part) => spansOfPart(part, context, true)));
