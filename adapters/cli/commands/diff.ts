import type { Flip } from '../../../engine/judge/flips.ts';
import { isMapping, type Mapping, type Value } from '../../../engine/value.ts';
import { plural, shorten, show } from '../../../engine/wording.ts';
import { diff, type ReviewedChange } from '../../project/diff.ts';
import { inert } from '../../reporters/text.ts';
import type { Command } from '../command.ts';
import { print } from '../streams.ts';

const MOST_FLIPS = 100;

/** A rule's own keys, beside its schemas and scopes. */
function partsOf(entry: Value | undefined): Mapping {
  const { rule, ...rest } = isMapping(entry) ? entry : { rule: null };
  return isMapping(rule) ? { ...rule, ...rest } : rest;
}

type Difference = readonly [path: string, before: Value | undefined, after: Value | undefined];

/** The smallest parts in which two values differ. It looks inside only where both have the same keys. */
function differences(path: string, before: Value | undefined, after: Value | undefined): Difference[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const shapeOf = (value: Value | undefined) =>
    typeof value === 'object' && value !== null && JSON.stringify([Array.isArray(value), Object.keys(value)]);
  if (!shapeOf(before) || shapeOf(before) !== shapeOf(after)) return [[path, before, after]];
  const [old, now] = [before as Mapping, after as Mapping];
  return Object.keys(old).flatMap((key) => differences(`${path}.${key}`, old[key], now[key]));
}

function changeLines({ name, kind, before, after, nowPassing }: ReviewedChange): string[] {
  const [old, now] = [partsOf(before), partsOf(after)];
  const keys = kind === 'changed' || name.startsWith('waiver') ? Object.keys({ ...old, ...now }) : [];
  const side = (sign: string, path: string, value: Value | undefined) =>
    value === undefined ? [] : [`  ${sign} ${path}: ${shorten(JSON.stringify(value), 2000)}`];
  const linesOf = (key: string) => {
    const found = differences(key, old[key], now[key]);
    if (key === 'examples' && found.length > 0 && (old.sensitive || now.sensitive)) return ['  ~ examples: <hidden>'];
    return found.flatMap(([path, from, to]) => [...side('-', path, from), ...side('+', path, to)]);
  };
  return [
    `${kind} ${name}`,
    ...keys.flatMap(linesOf),
    ...nowPassing.map((example) => `  this block example now passes: ${show(example, 300)}`),
    '',
  ];
}

function flipLines(flips: readonly Flip[]): string[] {
  if (flips.length === 0) return [];
  const more = flips.length > MOST_FLIPS ? [`  … and ${flips.length - MOST_FLIPS} more`] : [];
  return [
    'verdicts that flip',
    ...flips.slice(0, MOST_FLIPS).map(({ file, before, after }) => `  ${file}: ${before} → ${after}`),
    ...more,
    '',
  ];
}

export const diffCommand: Command = {
  summary: 'Compare the standard with the one at a git ref: exit 1 if the change needs a reviewer',
  usage: 'REF',
  operands: [1, 1],
  options: {},
  run({ operands: [ref = ''] }) {
    const { needsReview, changes, flips } = diff({ ref });
    const count = changes.filter((change) => change.needsReview).length;
    const closing = needsReview
      ? `${plural(count, 'change')} to the standard since ${ref} for a reviewer (exit 1)`
      : `${changes.length > 0 ? 'rules or packs were only added' : 'the standard has not changed'} since ${ref} (exit 0)`;
    print(1, `${[...changes.flatMap(changeLines), ...flipLines(flips), closing].map(inert).join('\n')}\n`);
    return Number(needsReview);
  },
};
