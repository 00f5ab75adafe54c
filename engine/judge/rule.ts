import { Deferred } from '../logic/context.ts';
import { once } from '../memo.ts';
import type { Rule } from '../rules/standard.ts';
import { Unknown, type Value } from '../value.ts';
import { blamesOf } from './blames.ts';
import { DEFERRED_FACTS } from './facts.ts';
import { type Blame, type Fault, type Found, type Target, untold } from './fault.ts';
import { programOf } from './program.ts';
import type { Run } from './run.ts';
import { schemaFault } from './schema.ts';
import { itemsOf, type TracedItem, type Traces, tracesOf } from './traces.ts';

/** An unknown item may be any number of items or none, so it can never be known to fail. */
function itemFault(item: TracedItem, { origins }: Traces, target: Target): Fault | undefined {
  const { value } = item;
  if (value instanceof Unknown) {
    return value instanceof Deferred ? undefined : untold(value.cause, { label: value.cause, origin: item.origin() });
  }
  const at = item.assert();
  const blames = at ? blamesOf('assert', at, true, origins, target, value === target.value ? null : value) : [];
  return blames.length > 0
    ? { verdict: at?.step.value === false ? 'block' : 'undecidable', item: value, blames }
    : undefined;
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

/** Judges one target by one rule, and adds what is wrong to `found`. */
export function applyRule(run: Run, rule: Rule, target: Target, found: Found[]): void {
  const { when, each, eachPath, assert, validate } = programOf(rule);
  const { value: root, facts } = target;
  target.context ??= { root, facts };
  const { context } = target;
  run.tally.selected.add(rule.id);
  const applies = when ? when(root, context) : true;
  if (applies === false) return;
  run.tally.applied = true;

  const failed: number[] = [];
  if (assert) {
    const items = eachPath ? eachPath(root).map(({ value }) => value) : each ? itemsOf(each(root, context)) : [root];
    for (let at = 0; at < items.length; at++) if (assert(items[at] as Value, context) !== true) failed.push(at);
  }
  if (failed.length === 0 && !validate && !rule.requires) return;

  const traces = once(() => tracesOf(rule, target));
  const items = failed.length > 0 ? traces().items() : [];
  const required = facts === DEFERRED_FACTS ? [] : (rule.requires ?? []);
  const faults = [
    ...failed.map((at) => itemFault(items[at] as TracedItem, traces(), target)),
    validate && schemaFault(validate, root),
    ...required.map((id) => requirementFault(run, id, root)),
  ].filter((fault) => fault !== undefined);
  if (faults.length === 0) return;

  const doubts = doubtsOf(applies, target, traces);
  if (!doubts) for (const fault of faults) found.push({ rule, target, fault });
  else if (doubts.length > 0)
    found.push({ rule, target, fault: { verdict: 'undecidable', item: root, blames: doubts } });
}

export function faultsOf(run: Run, rules: readonly Rule[], target: Target): Found[] {
  const found: Found[] = [];
  for (const rule of rules) applyRule(run, rule, target, found);
  return found;
}
