import type { Step } from '../logic/context.ts';
import { nameOf } from '../logic/describe.ts';
import { pathIn } from '../logic/origin.ts';
import { pathText } from '../logic/path.ts';
import { isLoop } from '../logic/tree.ts';
import type { Rule } from '../rules/standard.ts';
import { Unknown } from '../value.ts';
import { show } from '../wording.ts';
import type { Target } from './fault.ts';
import { tracesOf } from './traces.ts';

const MOST_ITEMS = 20;

function stepLines(step: Step, indent: string, discreet: boolean): string[] {
  const { operator, value, children } = step;
  if (operator === 'literal') return [`${indent}${show(value)}`];
  const hidden = discreet && typeof value !== 'boolean';
  const result =
    value instanceof Unknown ? `unknown${hidden ? '' : `: ${value.cause}`}` : hidden ? '<hidden>' : show(value);
  const name = pathIn(step) === undefined ? operator : `${operator} ${nameOf(step)}`;
  // Of a long loop, the items that stand out are the ones worth seeing.
  const odd = children.filter((child, at) => at === 0 || child.value !== (operator === 'all' || operator === 'every'));
  const shown = (isLoop(operator) && children.length > MOST_ITEMS ? odd : children).slice(0, MOST_ITEMS);
  const more = shown.length < children.length ? [`${indent}  … and ${children.length - shown.length} more`] : [];
  return [
    `${indent}${name} → ${result}`,
    ...shown.flatMap((child) => stepLines(child, `${indent}  `, discreet)),
    ...more,
  ];
}

/** How each condition of a rule evaluates on a target, as an indented tree. */
export function explanationOf(rule: Rule, target: Target, discreet: boolean): string[] {
  const traces = tracesOf(rule, target);
  const when = traces.when()?.step;
  const opening = when ? ['when', ...stepLines(when, '  ', discreet)] : [];
  if (when?.value === false) return [...opening, 'The rule does not apply here.'];

  const items = traces.items().map((item, index) => ({ item, index, step: item.assert()?.step }));
  const shown = (items.length > MOST_ITEMS ? items.filter(({ step }) => step?.value !== true) : items).slice(
    0,
    MOST_ITEMS,
  );
  const asserts = shown.flatMap(({ item, index, step }) => {
    const name = (!discreet && pathText(item.origin()?.keys ?? [])) || `item ${index + 1}`;
    return step ? [rule.each === undefined ? 'assert' : `assert, for ${name}`, ...stepLines(step, '  ', discreet)] : [];
  });
  const rest =
    items.length === 0
      ? ['`each` gives no items.']
      : shown.length < items.length
        ? [`… and ${items.length - shown.length} more items`]
        : [];
  return [...opening, ...asserts, ...rest];
}
