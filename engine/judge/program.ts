import type { ValidateFunction } from 'ajv';
import { compiler } from '../logic/compile.ts';
import type { Evaluate, Logic } from '../logic/context.ts';
import { itemsAt } from '../logic/each.ts';
import type { Rule } from '../rules/standard.ts';
import { validatorOf } from './schema.ts';

/** A rule's logic as functions. */
export interface Program {
  readonly when?: Evaluate;
  readonly each?: Evaluate;
  readonly eachPath?: ReturnType<typeof itemsAt>;
  readonly assert?: Evaluate;
  readonly validate?: ValidateFunction;
  readonly compile: (logic: Logic) => Evaluate;
}

const programs = { plain: new WeakMap<Rule, Program>(), traced: new WeakMap<Rule, Program>() };

function build(rule: Rule, traced: boolean): Program {
  const compile = compiler(rule.let, traced);
  const optional = (logic: Logic | undefined) => (logic === undefined ? undefined : compile(logic));
  return {
    when: optional(rule.when),
    each: typeof rule.each === 'string' ? undefined : optional(rule.each),
    eachPath: typeof rule.each === 'string' ? itemsAt(rule.each) : undefined,
    assert: optional(rule.assert),
    validate: rule.schema === undefined || traced ? undefined : validatorOf(rule.schema),
    compile,
  };
}

const [buildPlain, buildTraced] = [(rule: Rule) => build(rule, false), (rule: Rule) => build(rule, true)];

export const programOf = (rule: Rule): Program => programs.plain.getOrInsertComputed(rule, buildPlain);

/** Slower, but leaves a trace. It runs only where the plain program did not say true. */
export const tracedProgramOf = (rule: Rule): Program => programs.traced.getOrInsertComputed(rule, buildTraced);
