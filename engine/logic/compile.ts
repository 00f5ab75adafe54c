import { Failure } from '../failure.ts';
import { isList, type Mapping, type Value } from '../value.ts';
import type { Context, Evaluate, Lets, Logic, Operator, Step } from './context.ts';
import { access } from './operators/access.ts';
import { collections } from './operators/collections.ts';
import { compare } from './operators/compare.ts';
import { control } from './operators/control.ts';
import { facts } from './operators/facts.ts';
import { scalar } from './operators/scalar.ts';
import { select } from './operators/select.ts';
import { text } from './operators/text.ts';
import { isLiteral, operationOf } from './tree.ts';

export const OPERATORS: Readonly<Record<string, Operator>> = {
  ...access,
  ...control,
  ...compare,
  ...scalar,
  ...text,
  ...collections,
  ...select,
  ...facts,
};

/** The step that evaluating leaves behind, with a step below it for each argument if the logic was compiled traced. */
export function trace(evaluate: Evaluate, data: Value, context: Context): Step {
  const outer = context.step;
  const holder: Step = { operator: '', logic: null, value: null, children: [] };
  context.step = holder;
  evaluate(data, context);
  context.step = outer;
  return holder.children[0] as Step;
}

function recording(operator: string, logic: Logic, evaluate: Evaluate): Evaluate {
  return (data, context) => {
    const parent = context.step;
    const step: Step = { operator, logic, value: null, children: [] };
    parent?.children.push(step);
    context.step = step;
    step.value = evaluate(data, context);
    context.step = parent;
    return step.value;
  };
}

/** Turns valid logic into closures. `lets` holds the expressions that `use` names. */
export function compiler(lets: Lets = {}, traced = false): (logic: Logic) => Evaluate {
  const compiled = new Map<Logic, Evaluate>();

  function evaluateLet(logic: Logic, context: Context): Step {
    const evaluate = compiled.getOrInsertComputed(logic, compile);
    if (traced) return trace(evaluate, context.root, context);
    return { operator: '', logic, value: evaluate(context.root, context), children: [] };
  }

  function named(name: string, context: Context): Value {
    const { logic, slot } = lets[name] as Lets[string];
    context.named ??= [];
    const step = context.named[slot] ?? evaluateLet(logic, context);
    context.named[slot] = step;
    context.step?.children.push(step);
    return step.value;
  }

  function build(logic: Logic): [operator: string, Evaluate] {
    if (isLiteral(logic)) return ['literal', () => logic];
    if (isList(logic)) {
      const items = logic.map(compile);
      return ['list', (data, context) => items.map((item) => item(data, context))];
    }
    const [name, written] = operationOf(logic as Mapping);
    const operator = Object.hasOwn(OPERATORS, name) ? OPERATORS[name] : undefined;
    if (!operator) throw new Failure(`unknown operator "${name}"`);
    return [name, operator({ name, args: written.map(compile), written, named })];
  }

  function compile(logic: Logic): Evaluate {
    const [operator, evaluate] = build(logic);
    return traced ? recording(operator, logic, evaluate) : evaluate;
  }

  return compile;
}
