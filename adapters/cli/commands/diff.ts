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

function changeLines({ name, kind, before, after, nowPassing }: ReviewedChange): string[] {
  const [old, now] = [partsOf(before), partsOf(after)];
  const isShown = kind === 'changed' || name.startsWith('waiver');
  const keys = isShown
    ? Object.keys({ ...old, ...now }).filter((key) => JSON.stringify(old[key]) !== JSON.stringify(now[key]))
    : [];
  const side = (sign: string, parts: Mapping, key: string) => {
    const hidden = key === 'examples' && (old.sensitive || now.sensitive);
    return key in parts ? [`  ${sign} ${key}: ${hidden ? '<hidden>' : shorten(JSON.stringify(parts[key]), 2000)}`] : [];
  };
  return [
    `${kind} ${name}`,
    ...keys.flatMap((key) => [...side('-', old, key), ...side('+', now, key)]),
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
