import { type Context, Deferred } from '../logic/context.ts';
import { once } from '../once.ts';
import type { Rule } from '../rules/standard.ts';
import { Unknown, type Value } from '../value.ts';
import { blamesOf } from './blames.ts';
import { DEFERRED_FACTS } from './facts.ts';
import { type Blame, type Fault, type Found, type Target, untold } from './fault.ts';
import { type Program, programOf } from './program.ts';
import type { Run } from './run.ts';
import { schemaFault } from './schema.ts';
import { itemsOf, type TracedItem, type Traces, tracesOf } from './traces.ts';

/** An unknown item may be any number of items or none, so it can never be known to fail. */
function itemFault(item: TracedItem, { origins }: Traces, target: Target): Fault | undefined {
  const { value } = item;
  if (value instanceof Unknown && value !== target.value) {
    return value instanceof Deferred ? undefined : untold(value.cause, { label: value.cause, origin: item.origin() });
  }
  const at = item.assert();
  if (!at) return undefined;
  const blamed = (inFull: boolean) =>
    blamesOf('assert', at, true, origins, target, value === target.value ? null : value, inFull);
  const blames = blamed(false);
  const verdict = at.step.value === false ? 'block' : 'undecidable';
  return blames.length > 0 ? { verdict, item: value, blames, inFull: () => blamed(true) } : undefined;
}

function requirementFault(run: Run, id: string, item: Value): Fault | undefined {
  const against = run.against(id);
  if (against.length === 0) return undefined;
  const blocked = against.some(({ verdict }) => verdict === 'block');
  const text = `this requires ${id}, which ${blocked ? 'does not hold' : 'could not be decided'}`;
  return {
    verdict: blocked ? 'block' : 'undecidable',
    item,
    blames: [{ text, identity: () => text }],
    because: against,
  };
}

/** Why it is unknown whether the rule applies. Undefined if it surely does. */
function doubtsOf(applies: Value, target: Target, traces: () => Traces): Blame[] | undefined {
  const when = applies === true ? undefined : traces().when();
  if (when) return blamesOf('when', when, false, traces().origins, target);
  return target.doubt && [...untold(target.doubt.cause).blames];
}

/** The indexes of the items on which `assert` is not true, if there are any. */
function failedItems({ each, eachPath, assert }: Program, context: Context): number[] | undefined {
  if (!assert) return undefined;
  if (!each && !eachPath) return assert(context.root, context) === true ? undefined : [0];
  let failed: number[] | undefined;
  let index = 0;
  const judgeItem = (item: Value) => {
    if (assert(item, context) !== true) {
      failed ??= [];
      failed.push(index);
    }
    index++;
  };
  if (each) itemsOf(each(context.root, context)).forEach(judgeItem);
  else eachPath?.(context.root, judgeItem);
  return failed;
}

/** Works out what is wrong, which is slower than seeing that nothing is. */
function faultsIn(run: Run, rule: Rule, target: Target, applies: Value, failed: readonly number[]): Fault[] {
  const { validate } = programOf(rule);
  const { value: root, facts } = target;
  const traces = once(() => tracesOf(rule, target));
  const items = failed.length > 0 ? traces().items() : [];
  const required = facts === DEFERRED_FACTS ? [] : (rule.requires ?? []);
  const faults = [
    ...failed.map((at) => itemFault(items[at] as TracedItem, traces(), target)),
    validate && schemaFault(validate, root),
    ...required.map((id) => requirementFault(run, id, root)),
  ].filter((fault) => fault !== undefined);
  const doubts = faults.length > 0 ? doubtsOf(applies, target, traces) : undefined;
  if (!doubts) return faults;
  return doubts.length > 0 ? [{ verdict: 'undecidable', item: root, blames: doubts }] : [];
}

/** Judges one target by one rule, and adds what is wrong to `found`. */
export function applyRule(run: Run, rule: Rule, target: Target, found: Found[]): void {
  const program = programOf(rule);
  target.context ??= { root: target.value, facts: target.facts };
  run.tally.selected.add(rule.id);
  const applies = program.when ? program.when(target.value, target.context) : true;
  if (applies === false) return;
  run.tally.applied = true;
  const failed = failedItems(program, target.context);
  if (!failed && !rule.schema && !rule.requires) return;
  for (const fault of faultsIn(run, rule, target, applies, failed ?? [])) found.push({ rule, target, fault });
}

export function faultsOf(run: Run, rules: readonly Rule[], target: Target): Found[] {
  const found: Found[] = [];
  for (const rule of rules) applyRule(run, rule, target, found);
  return found;
}
