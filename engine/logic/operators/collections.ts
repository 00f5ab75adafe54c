import { isList, isMapping, kindOf, type Mapping, Unknown, type Value } from '../../value.ts';
import type { Call, Context, Evaluate, Operator } from '../context.ts';
import { eager, isText, needs } from './eager.ts';
import { fold, negate, truthOf } from './kleene.ts';

type Loop = (items: readonly Value[], body: Evaluate, context: Context, call: Call, data: Value) => Value;

/** An operator whose second argument is evaluated with each item of its first as the data. */
function loop(compute: Loop): Operator {
  return (call) => {
    const [list, body] = call.args as readonly [Evaluate, Evaluate];
    return (data, context) => {
      const items = list(data, context);
      if (isList(items)) return compute(items, body, context, call, data);
      return items instanceof Unknown ? items : needs(call.name, 'a list', [items]);
    };
  };
}

const quantify = (decisive: boolean, items: readonly Value[], body: Evaluate, context: Context, { name }: Call) =>
  fold(name, decisive, items, (item) => body(item, context), context);

const onMapping = (compute: (mapping: Mapping) => Value): Operator =>
  eager(([value = null], name) => (isMapping(value) ? compute(value) : needs(name, 'a mapping', [value])));

export const collections: Record<string, Operator> = {
  every: loop((items, body, context, call) => quantify(false, items, body, context, call)),
  all: loop((items, body, context, call) => items.length > 0 && quantify(false, items, body, context, call)),
  some: loop((items, body, context, call) => quantify(true, items, body, context, call)),
  none: loop((items, body, context, call) => negate(quantify(true, items, body, context, call))),
  map: loop((items, body, context) => items.map((item) => body(item, context))),
  filter: loop((items, body, context, { name }) => {
    const kept = items.map((item) => truthOf(name, body(item, context)));
    return kept.find((truth) => truth instanceof Unknown) ?? items.filter((_, at) => kept[at]);
  }),
  reduce: loop((items, body, context, { args }, data) =>
    items.reduce<Value>(
      (accumulator, current) => body({ accumulator, current }, context),
      args[2] ? args[2](data, context) : null,
    ),
  ),
  merge: eager((values) => values.flat()),
  keys: onMapping(Object.keys),
  values: onMapping(Object.values),
  entries: onMapping((mapping) => Object.entries(mapping).map(([key, value]) => ({ key, value }))),
  type: eager(([value = null]) => kindOf(value)),
  length: eager(([value = null], name) => {
    if (isText(value)) return value.length - (value.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
    if (isList(value)) return value.length;
    return isMapping(value) ? Object.keys(value).length : needs(name, 'a text, a list or a mapping', [value]);
  }),
};
