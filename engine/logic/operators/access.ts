import { isList, isMapping, Unknown, type Value } from '../../value.ts';
import type { Call, Context, Evaluate, Operator } from '../context.ts';
import { absent, find, keysOf } from '../path.ts';
import { eager, isNumber, isText, needs } from './eager.ts';

const isPath = (value: Value): value is string | number | null => value === null || isText(value) || isNumber(value);

/** An operator whose first argument is a path. A literal one is split once. */
function onPath(read: (keys: string[], data: Value, context: Context, call: Call) => Value): Operator {
  return (call) => {
    const [written = null] = call.written;
    if (isPath(written)) {
      const keys = keysOf(written);
      return (data, context) => read(keys, data, context, call);
    }
    return (data, context) => {
      const path = (call.args[0] as Evaluate)(data, context);
      if (isPath(path)) return read(keysOf(path), data, context, call);
      return path instanceof Unknown ? path : needs(call.name, 'a path', [path]);
    };
  };
}

/** Reads a path in the value that `start` gives, or else the default. The first `skip` keys only name that value. */
function reader(start: (keys: string[], data: Value, context: Context, call: Call) => Value, skip = 0): Operator {
  return onPath((keys, data, context, call) => {
    const top = start(keys, data, context, call);
    const value = find(top, keys, skip);
    if (value !== undefined) return value;
    const fallback = call.args[1];
    return fallback ? fallback(data, context) : absent(top, keys, skip);
  });
}

/** As in JsonLogic, null and the empty text count as missing. */
function missing(name: string, paths: readonly Value[], data: Value): Value[] | Unknown {
  const lacking: Value[] = [];
  for (const path of paths) {
    if (!isPath(path)) return path instanceof Unknown ? path : needs(name, 'paths', [path]);
    const value = find(data, keysOf(path));
    if (value instanceof Unknown) return value;
    if (value === undefined || value === null || value === '') lacking.push(path);
  }
  return lacking;
}

export const access: Record<string, Operator> = {
  var: reader((_, data) => data),
  root: reader((_, __, context) => context.root),
  use: reader(([name = ''], _, context, { named }) => named(name, context), 1),
  exists: onPath((keys, data) => {
    const value = find(data, keys);
    if (!(value instanceof Unknown)) return value !== undefined;
    // A key is there even if its value is unknown, but not if the way to it is.
    const holder = find(data, keys.slice(0, -1));
    const key = keys.at(-1);
    return (key !== undefined && (isMapping(holder) || isList(holder)) && Object.hasOwn(holder, key)) || value;
  }),
  missing: eager((values, name, _, data) => missing(name, isList(values[0]) ? values[0] : values, data)),
  missing_some: eager(([least = null, paths = null], name, _, data) => {
    if (!isNumber(least) || !isList(paths)) return needs(name, 'a number and a list of paths', [least, paths]);
    const lacking = missing(name, paths, data);
    return lacking instanceof Unknown || paths.length - lacking.length < least ? lacking : [];
  }),
};
