import jsonLogic, { type RulesLogic } from 'json-logic-js';
import { Unknown, type Value } from '../../value.ts';
import type { Operator } from '../context.ts';
import { eager, isNumber, isText, type Known, needs } from './eager.ts';

/** An operator that json-logic-js computes, once `accepts` has made sure that it has nothing to coerce. */
function standard(what: string, accepts: (values: Known[]) => boolean): Operator {
  return eager((values, name) => {
    if (!accepts(values)) return needs(name, what, values);
    const result: Value = jsonLogic.apply({ [name]: values } as RulesLogic);
    return isNumber(result) && !Number.isFinite(result) ? new Unknown(`\`${name}\` has no finite result`) : result;
  });
}

const arithmetic = standard('numbers', (values) => values.every(isNumber));

export const scalar: Record<string, Operator> = {
  '+': arithmetic,
  '-': arithmetic,
  '*': arithmetic,
  '/': arithmetic,
  '%': arithmetic,
  min: arithmetic,
  max: arithmetic,
  cat: standard('texts or numbers', (values) => values.every((value) => isText(value) || isNumber(value))),
  substr: standard('a text and whole numbers', ([text, ...rest]) => isText(text) && rest.every(Number.isInteger)),
};
