import * as validators from '#validators';
import { Unknown, type Value } from '../value.ts';
import { compiler } from './compile.ts';
import type { Logic } from './context.ts';
import { operationsIn } from './tree.ts';

const noFact = () => new Unknown('facts are known only to a rule in a project');

/** The value of one expression on some data, outside any project. Invalid logic is unknown. */
export function evaluate(logic: Logic, data: Value): Value {
  const isValid = validators.rule({ let: { logic } }) && !operationsIn(logic).some(({ name }) => name === 'use');
  if (!isValid) return new Unknown('the logic is invalid');
  return compiler()(logic)(data, {
    root: data,
    facts: { file: noFact, image: noFact, load: noFact, passedSinceEdit: noFact },
  });
}
