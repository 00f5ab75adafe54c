import { trace } from '../logic/compile.ts';
import type { Evaluate } from '../logic/context.ts';
import { needs } from '../logic/operators/eager.ts';
import { type Located, type Origin, type Origins, originsIn, TOP } from '../logic/origin.ts';
import type { Rule } from '../rules/standard.ts';
import { isList, Unknown, type Value } from '../value.ts';
import type { Target } from './fault.ts';
import { tracedProgramOf } from './program.ts';

export interface TracedItem {
  readonly value: Value;
  readonly origin: () => Origin | undefined;
  /** Absent for a rule with no `assert`. */
  readonly assert: () => Located | undefined;
}

/** How a rule's logic evaluates on a target, step by step and on demand. */
export interface Traces {
  readonly origins: Origins;
  readonly when: () => Located | undefined;
  readonly items: () => readonly TracedItem[];
}

/** The items of a list that `each` gave. Anything else counts as one unknown item. */
export const itemsOf = (list: Value): readonly Value[] =>
  isList(list) ? list : [list instanceof Unknown ? list : needs('each', 'a list', [list])];

export function tracesOf(rule: Rule, target: Target): Traces {
  const { value: root, facts } = target;
  const { when, each, eachPath, assert } = tracedProgramOf(rule);
  target.tracing ??= { context: { root, facts }, origins: originsIn(root) };
  const { context, origins } = target.tracing;
  const traced = (evaluate: Evaluate, value: Value, data: Origin | undefined): Located => ({
    step: trace(evaluate, value, context),
    data,
  });
  const item = (value: Value, origin: TracedItem['origin']): TracedItem => ({
    value,
    origin,
    assert: () => assert && traced(assert, value, origin()),
  });

  function items(): TracedItem[] {
    if (eachPath) {
      const found: TracedItem[] = [];
      eachPath(root, (value, way, depth) => {
        const keys = way.slice(0, depth);
        found.push(item(value, () => ({ keys })));
      });
      return found;
    }
    if (!each) return [item(root, () => TOP)];
    const list = traced(each, root, TOP);
    const originOf = (index: number) => (isList(list.step.value) ? origins.ofItem(list, index) : origins.ofValue(list));
    return itemsOf(list.step.value).map((value, index) => item(value, () => originOf(index)));
  }

  return { origins, when: () => when && traced(when, root, TOP), items };
}
