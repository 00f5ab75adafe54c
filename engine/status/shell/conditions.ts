import type { TestExpression } from 'unbash';
import { isKnown, maySplit, rowOf, type Text } from '../../shell/text.ts';
import { escapePattern, literalPieces, matcher, unescapePattern } from '../../shell/words/pattern.ts';
import type { Dialect } from '../context.ts';
import { all, any, compare, isFilled, isPositive, not, numberIn, type Truth } from '../values.ts';
import { numberOf, patternOf, type Scope, textOf } from './words.ts';

const NUMERIC: Readonly<Record<string, string>> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};

export function matches(text: Text, pattern: Text): Truth {
  if (pattern === '*') return true;
  if (!isKnown(pattern)) return text === '' && isFilled(pattern) ? false : undefined;
  if (isKnown(text)) return matcher(pattern)(text);
  if (pattern === '') return not(isFilled(text));
  const isLiteral = literalPieces(pattern).length === 1;
  return isLiteral && isPositive(text) && !isPositive(unescapePattern(pattern)) ? false : undefined;
}

/** Only a status is matched, and only against an expression that means the same in JavaScript. */
function matchesRegex(text: Text, regex: string): Truth {
  const isSimple = /^\^?(?:\d|\[\^?(?:\d|[01]-[1-9])+\]|\(\d(?:\|\d)*\))\+?\$?$/.test(regex);
  return isSimple && isKnown(text) && /^\d{1,3}$/.test(text) ? new RegExp(regex).test(text) : undefined;
}

function unary(operator: Text | undefined, operand: Text): Truth {
  if (operator === '-n') return isFilled(operand);
  return operator === '-z' ? not(isFilled(operand)) : undefined;
}

function binary(left: Text, operator: Text | undefined, right: Text): Truth {
  const numeric = rowOf(NUMERIC, operator);
  if (numeric) return compare(left, numeric, right);
  if (operator === '!=') return not(matches(left, right));
  return operator === '=' || operator === '==' ? matches(left, right) : undefined;
}

function splitAt(words: readonly Text[], operator: string): Text[][] {
  const groups: Text[][] = [[]];
  for (const word of words) {
    if (word === operator) groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups;
}

/** `test` and `[`. A test that is an error is false. */
export function testWords(words: readonly Text[], dialect: Dialect): Truth {
  const test = (part: readonly Text[]) => testWords(part, dialect);
  const [first = '', second, third = ''] = words;
  if (words.length > 3 && words.includes('-o')) return any(splitAt(words, '-o').map(test));
  if (words.length > 3 && words.includes('-a')) return all(splitAt(words, '-a').map(test));
  if (dialect === 'sh' && words.includes('==')) return false;
  if (words.some(maySplit)) return undefined;
  if (first === '!' && words.length > 1) return not(test(words.slice(1)));
  if (second === undefined) return isFilled(first);
  if (words.length === 2) return unary(first, second);
  if (words.length > 3) return undefined;
  if (rowOf(NUMERIC, second) && [first, third].some((word) => isKnown(word) && numberIn(word) === undefined))
    return false;
  return binary(first, second, isKnown(third) && !rowOf(NUMERIC, second) ? escapePattern(third) : third);
}

/** `[[ ]]`. */
export function testExpression(node: TestExpression, scope: Scope): Truth {
  switch (node.type) {
    case 'TestGroup':
      return testExpression(node.expression, scope);
    case 'TestNot': {
      const truth = testExpression(node.operand, scope);
      return node.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case 'TestLogical':
      return (node.operator === '&&' ? all : any)(node.operands.map((operand) => testExpression(operand, scope)));
    case 'TestUnary':
      return unary(node.operator, textOf(node.operand, scope));
    case 'TestBinary':
      if (node.operator === '=~') return matchesRegex(textOf(node.left, scope), node.right.text);
      return rowOf(NUMERIC, node.operator)
        ? binary(numberOf(node.left, scope), node.operator, numberOf(node.right, scope))
        : binary(textOf(node.left, scope), node.operator, patternOf(node.right, scope));
  }
}
