import jsonLogic from 'json-logic-js';
import { Unknown, type Value } from '../../value.ts';
import type { Context, Operator } from '../context.ts';
import { equal } from './compare.ts';
import { onPair } from './eager.ts';
import { fold, negate, truthOf } from './kleene.ts';

const junction =
  (decisive: boolean): Operator =>
  ({ name, args }) =>
  (data, context) =>
    fold(name, decisive, args, (arg) => arg(data, context), context);

const not = onPair((value, _, name) => negate(truthOf(name, value)));

const choose: Operator = ({ name, args }) => {
  const from = (at: number, data: Value, context: Context): Value => {
    const [first, then] = [args[at], args[at + 1]];
    if (!first) return null;
    const value = first(data, context);
    if (!then) return value;
    if (value === true) return then(data, context);
    if (value === false) return from(at + 2, data, context);
    if (!(value instanceof Unknown)) return truthOf(name, value);
    // An unknown condition does not matter when both ways lead to the same value.
    const ifTrue = then(data, context);
    return equal(ifTrue, from(at + 2, data, context), true) === true ? ifTrue : value;
  };
  return (data, context) => from(0, data, context);
};

export const control: Record<string, Operator> = {
  and: junction(false),
  or: junction(true),
  '!': not,
  not,
  '!!': onPair((value) => jsonLogic.truthy(value)),
  if: choose,
  '?:': choose,
};
