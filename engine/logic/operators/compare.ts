import { isList, isMapping, kindOf, Unknown, type Value } from '../../value.ts';
import { show } from '../../wording.ts';
import type { Operator } from '../context.ts';
import { kindText } from '../path.ts';
import { eager, isNumber, isText, needs, onPair } from './eager.ts';
import { fold, negate, type Truth } from './kleene.ts';

/** Words that YAML 1.1 readers, Kubernetes among them, take for booleans. */
const BOOLEAN_WORD = /^(?:y|n|yes|no|on|off|true|false)$/i;

const looksBoolean = (a: Value, b: Value) => typeof a === 'boolean' && isText(b) && BOOLEAN_WORD.test(b);

/** Structural equality. Values of different kinds are unequal if `strict`, and otherwise cannot be compared. */
export function equal(a: Value, b: Value, strict: boolean): Truth {
  if (a instanceof Unknown) return a;
  if (b instanceof Unknown) return b;
  if (a === null || b === null || (typeof a === typeof b && typeof a !== 'object')) return a === b;
  if (isList(a) && isList(b)) {
    return a.length === b.length && fold('==', false, a, (item, at) => equal(item, b[at] as Value, strict));
  }
  if (isMapping(a) && isMapping(b)) {
    const keys = Object.keys(a);
    const same = (key: string) => Object.hasOwn(b, key) && equal(a[key] as Value, b[key] as Value, strict);
    return keys.length === Object.keys(b).length && fold('==', false, keys, same);
  }
  if (strict && !looksBoolean(a, b) && !looksBoolean(b, a)) return false;
  return new Unknown(
    () => `${show(a, 40)} is ${kindText(a)} and cannot be compared with the ${kindOf(b)} ${show(b, 40)}`,
  );
}

/** Holds if each value stands so to the next. */
const ordering = (holds: (a: number | string, b: number | string) => boolean): Operator =>
  eager((values, name) =>
    values.every(isNumber) || values.every(isText)
      ? values.every((value, at) => at === 0 || holds(values[at - 1] as typeof value, value))
      : needs(name, 'numbers only, or texts only', values),
  );

const LONG_LIST = 32;
const isPlain = (value: Value) => isText(value) || isNumber(value);

/** A long list is often searched once for each of as many items. Undefined unless all in it are texts and numbers. */
const members = new WeakMap<readonly Value[], ReadonlySet<Value> | undefined>();
const membersOf = (list: readonly Value[]) => (list.every(isPlain) ? new Set(list) : undefined);

function isAmong(part: Value, list: readonly Value[], name: string): Truth {
  const set = list.length > LONG_LIST && isPlain(part) ? members.getOrInsertComputed(list, membersOf) : undefined;
  return set ? set.has(part) : fold(name, true, list, (item) => equal(part, item, true));
}

const KINDS = ['null', 'boolean', 'number', 'string', 'list', 'mapping'];

/** `type` never gives JSON Schema's `object` or `integer`, so differing from one tells nothing. `ifSame` is the answer to a match. */
const mindingKinds =
  (ifSame: boolean, operator: Operator): Operator =>
  (call) => {
    const evaluate = operator(call);
    const isAboutType = call.written.some((arg) => isMapping(arg) && 'type' in arg);
    const stray = isAboutType && call.written.flat().find((arg) => isText(arg) && !KINDS.includes(arg));
    if (!stray) return evaluate;
    const unknown = new Unknown(`\`type\` never gives ${show(stray)}; it gives one of ${KINDS.join(', ')}`);
    return (data, context) => (evaluate(data, context) === ifSame ? ifSame : unknown);
  };

const equality = (strict: boolean) =>
  mindingKinds(
    true,
    onPair((a, b) => equal(a, b, strict)),
  );
const inequality = (strict: boolean) =>
  mindingKinds(
    false,
    onPair((a, b) => negate(equal(a, b, strict))),
  );

export const compare: Record<string, Operator> = {
  '==': equality(false),
  '===': equality(true),
  '!=': inequality(false),
  '!==': inequality(true),
  '<': ordering((a, b) => a < b),
  '<=': ordering((a, b) => a <= b),
  '>': ordering((a, b) => a > b),
  '>=': ordering((a, b) => a >= b),
  in: mindingKinds(
    true,
    onPair((part, whole, name) => {
      if (isList(whole)) return isAmong(part, whole, name);
      // In JsonLogic nothing is in the empty text, not even the empty text.
      if (isText(part) && isText(whole)) return whole !== '' && whole.includes(part);
      return needs(name, 'a value and a list, or two texts', [part, whole]);
    }),
  ),
};
