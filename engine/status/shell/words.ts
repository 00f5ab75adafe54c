import type { ArithmeticExpression, Assignment, ParameterExpansionPart, SyntaxNode, Word, WordPart } from 'unbash';
import { Gapped, isKnown, joinText, maySplit, piecesOf, type Text } from '../../shell/text.ts';
import { escapePattern } from '../../shell/words/pattern.ts';
import { type Context, doubt } from '../context.ts';
import { mentionsGate } from '../gates.ts';
import { type State, withVariable } from '../state.ts';
import { anyWords, type Items, isFilled, numberIn, positive, spelling, unknown } from '../values.ts';
import { calculate } from './arithmetic.ts';

/** One command's expansion. Its substitutions have run already, and arithmetic may change `state`. */
export interface Scope {
  state: State;
  readonly context: Context;
  readonly outputs: ReadonlyMap<SyntaxNode, Text>;
  /** The status of the last command substitution. */
  readonly substituted?: number | undefined;
}

/** Enough to tell commands apart, while text that grows in a loop still settles. */
const PINNED_LENGTH = 200;

export const scopeOf = (state: State, context: Context): Scope => ({ state, context, outputs: new Map() });

export function needsBash(context: Context, what: string): void {
  if (context.dialect === 'sh' && !context.inSubshell)
    doubt(
      context,
      `${what} needs bash, but this runs under sh: where that is dash, it stops here`,
      'Run it with bash.',
    );
}

function elementAt(items: Items, index: number | undefined, written: string): Text {
  if (index === undefined || items.slice(0, index + 1).some(maySplit)) return unknown(written);
  return items.at(index) ?? '';
}

/** Undefined for a variable that the script has not set, and which the environment may. */
function itemsOf(name: string, { state, context }: Scope): Items | undefined {
  const given = state.variables.get('@') ?? [anyWords('$@')];
  if (name === '?') return [String(state.status)];
  if (name === '@' || name === '*') return given;
  if (name === '#') return [countOf(given)];
  if (/^[1-9]\d*$/.test(name)) return [elementAt(given, Number(name) - 1, `$${name}`)];
  if (name === 'PIPESTATUS') return context.dialect === 'bash' ? state.stages.map(String) : [];
  return state.variables.get(name);
}

function countOf(items: Items): Text {
  if (!items.some(maySplit)) return String(items.length);
  return items.every(maySplit) ? unknown('a count') : positive();
}

function parameter(part: ParameterExpansionPart, scope: Scope): Items {
  const { parameter: name, index, prefix, operation, text } = part;
  if (index && name === 'PIPESTATUS') needsBash(scope.context, 'PIPESTATUS');
  const whole = /^[@*]$/.test(index?.text ?? name);
  const stored = itemsOf(name, scope);
  const items = stored ?? [whole ? anyWords(text) : unknown(text)];
  const value = whole ? joinText(items, ' ') : elementAt(items, index ? numberIn(numberOf(index, scope)) : 0, text);
  if (prefix === '#') return [whole ? countOf(items) : isKnown(value) ? String(value.length) : unknown(text)];
  if (prefix || (operation && operation.type !== 'Default')) return [whole ? anyWords(text) : unknown(text)];
  const plain = whole ? items : [value];
  if (!operation || operation.operator.endsWith('?')) return plain;

  const fallback = textOf(operation.operand, scope);
  const isSet = operation.operator.startsWith(':') ? isFilled(value) : stored && stored.length > 0;
  if (operation.operator.endsWith('+')) return [isSet === undefined ? unknown(text) : isSet ? fallback : ''];
  // `${CHECK:-hardgate check}` is the gate unless somebody says otherwise.
  const falls = isSet === false || (!isSet && mentionsGate(scope.context.audit.project, operation.operand.text));
  const result = falls ? [fallback] : isSet ? plain : [unknown(text)];
  if (operation.operator.endsWith('=')) scope.state = withVariable(scope.state, name, result);
  return result;
}

/** In arithmetic a bare name is a variable, and one that is not set is 0. */
function asNumber(text: Text, scope: Scope): Text {
  const [, name, index = '0'] = (isKnown(text) && /^([A-Za-z_]\w*)(?:\[(\d+)\])?$/.exec(text)) || [];
  if (!name) return text || '0';
  const items = itemsOf(name, scope) ?? (/[a-z]/.test(name) ? [] : [unknown(name)]);
  return elementAt(items, Number(index), name) || '0';
}

export const numberOf = (word: Word, scope: Scope): Text => asNumber(textOf(word, scope), scope);

export const arithmetic = (expression: ArithmeticExpression | undefined, scope: Scope): Text =>
  calculate(expression, {
    operand: (node) =>
      node.type === 'ArithmeticWord'
        ? asNumber(node.parts ? textOfParts(node.parts, scope) : node.value, scope)
        : (scope.outputs.get(node) ?? unknown(node.text)),
    assign(name, value) {
      scope.state = withVariable(scope.state, name, [value]);
    },
  });

/** More than one item comes only of `$@` and of whole arrays. */
function expandPart(part: WordPart, scope: Scope): Items {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString': {
      const [only] = part.parts;
      return only && part.parts.length === 1 && !only.text.includes('*')
        ? expandPart(only, scope)
        : [textOfParts(part.parts, scope)];
    }
    case 'SimpleExpansion': {
      const items = itemsOf(part.text.slice(1), scope) ?? [unknown(part.text)];
      return /[@*]/.test(part.text) ? items : [elementAt(items, 0, part.text)];
    }
    case 'ParameterExpansion':
      return parameter(part, scope);
    case 'ArithmeticExpansion':
      return [arithmetic(part.expression, scope)];
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return [scope.outputs.get(part) ?? unknown(part.text)];
    default:
      return [part.text === '{}' ? part.text : new Gapped(part.text, ['', ''], { splits: true, filled: true })];
  }
}

const oneWord = (text: Text): Text =>
  text instanceof Gapped && text.splits ? new Gapped(text.cause, text.pieces, { filled: text.filled }) : text;

function joinParts(texts: readonly Text[], separator = ''): Text {
  const [only] = texts;
  return only !== undefined && texts.length === 1 ? only : joinText(texts, separator);
}

export const textOfParts = (parts: readonly WordPart[], scope: Scope): Text =>
  oneWord(joinParts(parts.map((part) => joinParts(expandPart(part, scope), ' '))));

/** A word that is not split, as on the right of an assignment. */
export const textOf = (word: Word, scope: Scope): Text => (word.parts ? textOfParts(word.parts, scope) : word.value);

/** A word as a pattern, in which only unquoted wildcards are wild. */
export const patternOf = (word: Word, scope: Scope): Text =>
  word.parts
    ? joinParts(
        word.parts.map((part) => {
          const text = part.type === 'Glob' ? part.text : textOfParts([part], scope);
          return isKnown(text) && part.type.endsWith('Quoted') ? escapePattern(text) : text;
        }),
      )
    : word.text;

/** The arguments that a word becomes. */
export function fieldsOf(word: Word | Assignment, scope: Scope): Text[] {
  if (word.type === 'Assignment') return [word.text];
  if (!word.parts) return [word.value];
  const fields: Text[][] = [[]];
  for (const part of word.parts) {
    const splits = /^(?:Simple|Parameter|Command)Expansion$/.test(part.type);
    const pieces = expandPart(part, scope).flatMap((item): Text[] => {
      if (!splits) return [item];
      if (isKnown(item)) return item.split(/\s+/);
      return numberIn(item) !== undefined || isFilled(item)
        ? [item]
        : [new Gapped(item.cause, piecesOf(item), { splits: true })];
    });
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) fields.push([]);
      if (!splits || piece !== '') fields.at(-1)?.push(piece);
    }
  }
  return fields.filter((pieces) => pieces.length > 0).map((pieces) => joinParts(pieces));
}

/** Sets a variable, and pins the state if the value names a gate. */
export function withAssigned(state: State, name: string, items: Items, { audit }: Context): State {
  const after = withVariable(state, name, items);
  const gate = items.map(spelling).join(' ');
  const others = state.pinned.filter((entry) => !entry.startsWith(`${name}=`));
  return {
    ...after,
    pinned: !mentionsGate(audit.project, gate) ? others : [...others, `${name}=${gate.slice(0, PINNED_LENGTH)}`].sort(),
  };
}

export function assign({ name, value, append, index }: Assignment, scope: Scope): void {
  const before = scope.state.variables.get(name) ?? [];
  let items: Items;
  if (value.type === 'ArrayValue')
    items = [...(append ? before : []), ...value.elements.flatMap((element) => fieldsOf(element, scope))];
  else if (index) items = [anyWords(name), textOf(value, scope)];
  else items = [joinParts([...(append ? before.slice(0, 1) : []), textOf(value, scope)])];
  scope.state = withAssigned(scope.state, name, items, scope.context);
}
