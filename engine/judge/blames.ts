import { hashOf } from '../hash.ts';
import { blame, type Culprit } from '../logic/blame.ts';
import { describe, nameOf } from '../logic/describe.ts';
import { needs } from '../logic/operators/eager.ts';
import type { Located, Origins } from '../logic/origin.ts';
import { regexOf } from '../logic/regex.ts';
import { Unknown, type Value } from '../value.ts';
import { show } from '../wording.ts';
import type { Blame, Target } from './fault.ts';

const digests = new WeakMap<object, string>();

/** A short stand-in for a value. Many findings may share one large list, which is then gone through once. */
function digestOf(value: Value): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return digests.getOrInsertComputed(value, () => {
    const text = JSON.stringify(value, (_, part) => (part instanceof Unknown ? part.cause : part));
    return `#${text.length}:${hashOf(text)}`;
  });
}

/** Where a text that must not match, or must not contain something, does. */
function occurrences({ step: { operator, children, value } }: Culprit, text: string): RegExpExecArray[] {
  const [first, second, flags] = children.map((child) => child.value);
  if (value !== true) return [];
  if (operator === 'matches') return [...text.matchAll(regexOf(String(second), `g${flags ?? ''}`))];
  const part = operator === 'in' && second === text && RegExp.escape(String(first));
  return part ? [...text.matchAll(new RegExp(part, 'g'))] : [];
}

function blamesOfCulprit(culprit: Culprit, origins: Origins, { source }: Target): Blame[] {
  const { step, wanted } = culprit;
  const { argument, text, label } = describe(culprit);
  const subject = argument === undefined ? culprit : origins.child(culprit, argument);
  const origin = origins.ofValue(subject) ?? culprit.data;
  const identity = (values: readonly Value[]) => () => [step.logic, wanted, ...values].map(digestOf).join();
  const actual = subject.step.value;

  // Any edit changes a long text, so there the wrong value is each match.
  const isWhole = actual === source?.text;
  if (typeof actual === 'string' && (isWhole || actual.trimEnd().includes('\n'))) {
    const found = occurrences(culprit, actual).map(({ index, 0: match }) => ({
      text: `${nameOf(subject.step)} has ${show(match)}, ${label}`,
      label,
      ...(isWhole ? { span: { start: index, end: index + match.length } } : { origin, excerpt: match }),
      matches: () => [match],
      identity: identity([match]),
    }));
    if (found.length > 0) return found;
    if (isWhole) return [{ text: `the text is ${label}`, label, origin, identity: identity([]) }];
  }
  const isAboutList = ['some', 'all', 'every', 'none'].includes(step.operator);
  return [
    {
      text,
      label,
      origin,
      matches: () => (typeof actual === 'string' ? occurrences(culprit, actual).map(([match]) => match) : []),
      identity: identity(isAboutList ? [] : [actual, ...step.children.map(({ value }) => value)]),
    },
  ];
}

/** The conditions that kept a traced `assert` or `when` from being `wanted`. None if it waits for deferred facts. */
export function blamesOf(
  key: 'assert' | 'when',
  at: Located,
  wanted: boolean,
  origins: Origins,
  target: Target,
  item: Value = null,
  inFull = false,
): Blame[] {
  const { value, operator } = at.step;
  if (typeof value !== 'boolean' && !(value instanceof Unknown)) {
    const text = needs(key, 'true or false', [value]).cause;
    return [{ text, label: text, origin: origins.ofValue(at), identity: () => text }];
  }
  // `assert: false` forbids its subject outright, and has no condition to show.
  if (operator === 'literal') return [{ text: '', origin: at.data, identity: () => digestOf(item) }];
  return blame(at, wanted, origins, inFull).flatMap((culprit) => blamesOfCulprit(culprit, origins, target));
}
