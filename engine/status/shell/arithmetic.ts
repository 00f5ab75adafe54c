import type { ArithmeticExpression } from 'unbash';
import { rowOf, type Text } from '../../shell/text.ts';
import {
  all,
  any,
  compare,
  isComparison,
  isPositive,
  not,
  numberIn,
  positive,
  type Truth,
  unknown,
} from '../values.ts';

/** How arithmetic reaches the shell. */
export interface Numbers {
  operand(node: Extract<ArithmeticExpression, { type: 'ArithmeticWord' | 'ArithmeticCommandExpansion' }>): Text;
  assign(name: string, value: Text): void;
}

const OPERATORS: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '|': (a, b) => a | b,
  '&': (a, b) => a & b,
};

const someNumber = () => unknown('a number');
const ofTruth = (truth: Truth): Text => (truth === undefined ? someNumber() : String(Number(truth)));

export const isNonZero = (value: Text): Truth => compare(value, '!=', '0');

function apply(left: Text, operator: string, right: Text): Text {
  if (isComparison(operator)) return ofTruth(compare(left, operator, right));
  if (operator === '&&') return ofTruth(all([left, right].map(isNonZero)));
  if (operator === '||') return ofTruth(any([left, right].map(isNonZero)));
  if (operator === ',' || operator === '') return right;
  const [a, b, operate] = [numberIn(left), numberIn(right), rowOf(OPERATORS, operator)];
  if (a !== undefined && b !== undefined && operate) return String(operate(a, b));
  // What is added to a count of failures is a status or another count, and so is not negative.
  const grows = '+|'.includes(operator) && [left, right].some(isPositive) && (a ?? 0) >= 0 && (b ?? 0) >= 0;
  return grows ? positive() : someNumber();
}

export function calculate(node: ArithmeticExpression | undefined, numbers: Numbers): Text {
  const of = (inner: ArithmeticExpression) => calculate(inner, numbers);
  const store = (target: ArithmeticExpression, value: Text) => {
    if (target.type === 'ArithmeticWord') numbers.assign(target.value, value);
    return value;
  };
  switch (node?.type) {
    case undefined:
      return '0';
    case 'ArithmeticGroup':
      return of(node.expression);
    case 'ArithmeticTernary': {
      const truth = isNonZero(of(node.test));
      return truth === undefined ? someNumber() : of(truth ? node.consequent : node.alternate);
    }
    case 'ArithmeticUnary': {
      const value = of(node.operand);
      if (node.operator === '!') return ofTruth(not(isNonZero(value)));
      if (node.operator.length === 1) return apply('0', node.operator, value);
      const stepped = store(node.operand, apply(value, node.operator.slice(1), '1'));
      return node.prefix ? stepped : value;
    }
    case 'ArithmeticBinary': {
      const assigns = node.operator.endsWith('=') && !isComparison(node.operator);
      const value = apply(of(node.left), assigns ? node.operator.slice(0, -1) : node.operator, of(node.right));
      return assigns ? store(node.left, value) : value;
    }
    default:
      return numbers.operand(node as Parameters<Numbers['operand']>[0]);
  }
}
