// A condition at fault, in words.
import { isList, Unknown } from '../value.ts';
import { shorten, show } from '../wording.ts';
import type { Culprit } from './blame.ts';
import type { Step } from './context.ts';
import { pathIn } from './origin.ts';

type Phrases = readonly [ifWantedTrue: string, ifWantedFalse: string];

const EQUAL: Phrases = ['%', 'anything but %'];
const UNEQUAL: Phrases = ['anything but %', '%'];
const LESS: Phrases = ['less than %', 'at least %'];
const AT_MOST: Phrases = ['at most %', 'more than %'];
const MORE: Phrases = ['more than %', 'at most %'];
const AT_LEAST: Phrases = ['at least %', 'less than %'];

/** What is expected of an operator's first argument, and of its second if the first is a literal. */
const EXPECTED: Record<string, readonly [Phrases, Phrases?]> = {
  '==': [EQUAL, EQUAL],
  '===': [EQUAL, EQUAL],
  '!=': [UNEQUAL, UNEQUAL],
  '!==': [UNEQUAL, UNEQUAL],
  '<': [LESS, MORE],
  '<=': [AT_MOST, AT_LEAST],
  '>': [MORE, LESS],
  '>=': [AT_LEAST, AT_MOST],
  in: [
    ['one of %', 'none of %'],
    ['to contain %', 'not to contain %'],
  ],
  matches: [['to match %', 'not to match %']],
  glob: [['to match %', 'not to match %']],
  startsWith: [['to start with %', 'not to start with %']],
  endsWith: [['to end with %', 'not to end with %']],
  '!!': [['a value that is not empty', 'an empty value']],
  some: [['an item for which % holds', '']],
  all: [['at least one item', 'an item for which % does not hold']],
  every: [['', 'an item for which % does not hold']],
  none: [['', 'an item for which % holds']],
};

const logicText = ({ logic }: Pick<Step, 'logic'>): string => shorten(JSON.stringify(logic), 120);

/** What a value is called: its path, or how it was worked out. */
export function nameOf(step: Step): string {
  const [first, second] = step.children;
  const path = pathIn(step);
  if (path !== undefined) return path || 'the value';
  if (['file', 'image', 'load'].includes(step.operator)) return `\`${second?.value}\` of ${show(first?.value ?? null)}`;
  if (step.operator === 'passedSinceEdit') return `"${first?.value} has passed since the last edit"`;
  const derived = first && step.children.length === 1 && /^\w+$/.test(step.operator);
  return derived ? `the ${step.operator} of ${nameOf(first)}` : logicText(step);
}

export interface Description {
  /** The index of the argument that is at fault, if it is not the step itself. */
  readonly argument?: number;
  readonly text: string;
  readonly label: string;
}

export function describe({ step, wanted }: Culprit): Description {
  const { operator, children, value, logic } = step;
  if (value instanceof Unknown) return { text: value.cause, label: value.cause };
  if (operator === 'exists') {
    const [given] = children;
    const computed = pathIn(step) === undefined ? given : undefined;
    const name = computed
      ? `the path ${show(computed.value)}, which is the value of ${nameOf(computed)},`
      : nameOf(step);
    const text = `${name} is ${wanted ? 'absent, but is required' : 'there, but is not allowed'}`;
    return { text, label: wanted ? `expected to have ${computed ? computed.value : name}` : 'not allowed' };
  }
  if (operator === 'passedSinceEdit' && wanted) {
    const text = `\`${children[0]?.value}\` has not passed here since the last edit; a run before |, ; or || does not count`;
    return { text, label: 'expected to have passed' };
  }
  const phrases = EXPECTED[operator];
  if (!phrases || typeof value !== 'boolean') {
    return { text: `${nameOf(step)} is ${show(value)}, expected ${wanted}`, label: `expected ${wanted}` };
  }

  const isRange = children.length === 3 && operator.startsWith('<');
  const argument = Number(isRange || (children[0]?.operator === 'literal' && phrases[1] !== undefined));
  const [actual, other] = [children[argument] as Step, children[1 - argument]];
  const written = Object.values(logic ?? {})[0];
  const shown =
    ['some', 'all', 'every', 'none'].includes(operator) && isList(written)
      ? logicText({ logic: written[1] ?? null })
      : operator === 'matches'
        ? `/${shorten(String(other?.value))}/`
        : show(other?.value ?? null);
  const label = isRange
    ? `expected ${wanted ? '' : 'not '}between ${shown} and ${show(children[2]?.value ?? null)}`
    : `expected ${phrases[argument]?.[Number(!wanted)]?.replace('%', () => shown)}`;
  return { argument, text: `${nameOf(actual)} is ${show(actual.value)}, ${label}`, label };
}
