import { Unknown, type Value } from '../../value.ts';
import { show } from '../../wording.ts';
import { type Context, Deferred, type Evaluate, type Operator } from '../context.ts';

export type Known = Exclude<Value, Unknown>;

/** An operator that needs all its arguments, and so is unknown if one of them is. */
export function eager(compute: (values: Known[], name: string, context: Context, data: Value) => Value): Operator {
  return ({ name, args }) =>
    (data, context) => {
      const values = new Array<Value>(args.length);
      let unknown: Unknown | undefined;
      for (let at = 0; at < args.length; at++) {
        const value = (args[at] as Evaluate)(data, context);
        values[at] = value;
        // No later door can mend an argument that is really unknown, so that one is the cause.
        if (typeof value === 'object' && value instanceof Unknown && (!unknown || unknown instanceof Deferred))
          unknown = value;
      }
      return unknown ?? compute(values as Known[], name, context, data);
    };
}

/** An eager operator of one or two arguments. */
export const onPair = (compute: (a: Known, b: Known, name: string) => Value): Operator =>
  eager((values, name) => compute(values[0] ?? null, values.length > 1 ? (values[1] as Known) : null, name));

/** The unknown for arguments of the wrong kind. */
export function needs(name: string, what: string, values: readonly Value[]): Unknown {
  return new Unknown(
    () => `\`${name}\` needs ${what}, but got ${values.map((value) => show(value, 40)).join(' and ')}`,
  );
}

export const isText = (value: Value | undefined): value is string => typeof value === 'string';
export const isNumber = (value: Value | undefined): value is number => typeof value === 'number';
