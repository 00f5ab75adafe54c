import { Unknown, type Value } from '../../value.ts';
import { show } from '../../wording.ts';
import { type Context, Deferred, type Operator } from '../context.ts';

export type Known = Exclude<Value, Unknown>;

/** An operator that needs all its arguments, and so is unknown if one of them is. */
export function eager(compute: (values: Known[], name: string, context: Context, data: Value) => Value): Operator {
  return ({ name, args }) =>
    (data, context) => {
      const values: Known[] = [];
      let unknown: Unknown | undefined;
      for (const arg of args) {
        const value = arg(data, context);
        if (!(value instanceof Unknown)) values.push(value);
        // No later door can mend an argument that is really unknown, so that one is the cause.
        else if (!unknown || unknown instanceof Deferred) unknown = value;
      }
      return unknown ?? compute(values, name, context, data);
    };
}

/** The unknown for arguments of the wrong kind. */
export function needs(name: string, what: string, values: readonly Value[]): Unknown {
  return new Unknown(
    () => `\`${name}\` needs ${what}, but got ${values.map((value) => show(value, 40)).join(' and ')}`,
  );
}

export const isText = (value: Value | undefined): value is string => typeof value === 'string';
export const isNumber = (value: Value | undefined): value is number => typeof value === 'number';
