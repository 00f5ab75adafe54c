// Where in the subject a traced value came from.
import { once } from '../once.ts';
import { isList, isMapping, type Mapping, type Value } from '../value.ts';
import type { Step } from './context.ts';
import { keysOf } from './path.ts';
import { isLoop, operationOf } from './tree.ts';

export interface Origin {
  readonly keys: readonly string[];
  /** The value is the key itself, or a `{ key, value }` entry made from it. */
  readonly part?: 'key' | 'entry';
}

/** A step, with the origin of the data that it was evaluated on. */
export interface Located {
  readonly step: Step;
  readonly data: Origin | undefined;
}

export const TOP: Origin = { keys: [] };

/** The literal path that a step such as `var` reads. */
export function pathIn({ operator, logic }: Step): string | undefined {
  if (!['var', 'root', 'use', 'exists'].includes(operator)) return undefined;
  const [path = null] = operationOf(logic as Mapping)[1];
  return isMapping(path) ? undefined : String(path ?? '');
}

function descend(origin: Origin | undefined, keys: readonly string[]): Origin | undefined {
  if (!origin || keys.length === 0) return origin;
  if (origin.part !== 'entry') return { keys: [...origin.keys, ...keys] };
  return keys[0] === 'key' ? { keys: origin.keys, part: 'key' } : { keys: [...origin.keys, ...keys.slice(1)] };
}

export interface Origins {
  child(parent: Located, index: number): Located;
  ofValue(at: Located): Origin | undefined;
  ofItem(list: Located, index: number): Origin | undefined;
}

export function originsIn(root: Value): Origins {
  const keyLists = new Map<Value, string[]>();
  // Lists and mappings keep their identity through `merge`, `filter` and `map`.
  const holders = once(() => {
    const found = new Map<Value, [holder: Value, key: string]>();
    const visit = (holder: Value) => {
      for (const [key, item] of Object.entries(holder ?? {})) {
        if ((!isList(item) && !isMapping(item)) || found.has(item)) continue;
        found.set(item, [holder, key]);
        visit(item);
      }
    };
    visit(root);
    return found;
  });

  function byIdentity(value: Value): Origin | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    if (value === root) return TOP;
    const [holder = null, key = ''] = holders().get(value) ?? [];
    return descend(byIdentity(holder), [key]);
  }

  function child(parent: Located, index: number): Located {
    const step = parent.step.children[index] as Step;
    if (parent.step.operator === 'use' && index === 0) return { step, data: TOP };
    if (parent.step.operator === 'reduce' && index > 0) return { step, data: undefined };
    return {
      step,
      data: isLoop(parent.step.operator) && index > 0 ? ofItem(child(parent, 0), index - 1) : parent.data,
    };
  }

  /** The step that made the value, past those that only hand it on. */
  function maker(at: Located): Located {
    const { operator, children, value } = at.step;
    const handsOn = ['if', '?:', 'use'].includes(operator) && children.at(-1)?.value === value;
    return handsOn ? maker(child(at, children.length - 1)) : at;
  }

  function ofValue(from: Located): Origin | undefined {
    const at = maker(from);
    const { operator, children } = at.step;
    const path = pathIn(at.step);
    if (path !== undefined && operator === 'use') return descend(ofValue(child(at, 0)), keysOf(path).slice(1));
    if (path !== undefined) return descend(operator === 'root' ? TOP : at.data, keysOf(path));
    const index = children.findIndex((step) => step.operator !== 'literal');
    return index < 0 ? undefined : ofValue(child(at, index));
  }

  function ofItem(from: Located, index: number): Origin | undefined {
    const list = maker(from);
    const { operator, children, value } = list.step;
    if (operator === 'keys' || operator === 'values' || operator === 'entries') {
      const key =
        keyLists.getOrInsertComputed(children[0]?.value ?? {}, (mapping) => Object.keys(mapping ?? {}))[index] ?? '';
      const origin = descend(ofValue(child(list, 0)), [key]);
      return origin && operator !== 'values' ? { ...origin, part: operator === 'keys' ? 'key' : 'entry' } : origin;
    }
    if (pathIn(list.step) !== undefined) return descend(ofValue(list), [String(index)]);
    if (operator === 'list') return ofValue(child(list, index));
    if (operator === 'map') return ofValue(child(list, index + 1));
    if (operator === 'merge') {
      let rest = index;
      for (const [at, part] of children.entries()) {
        const size = isList(part.value) ? part.value.length : 1;
        if (rest < size) return isList(part.value) ? ofItem(child(list, at), rest) : ofValue(child(list, at));
        rest -= size;
      }
    }
    return byIdentity((isList(value) && value[index]) || null) ?? ofValue(list);
  }

  return { child, ofValue, ofItem };
}
