import { isList, isMapping, Unknown, type Value } from '../value.ts';
import { absent, find, keysOf, kindText, pathText } from './path.ts';

/** Is told of each item. The first `depth` keys say where it is or would be; they change afterwards. */
type Receive = (value: Value, keys: readonly string[], depth: number) => void;

/** Goes through the items at a path such as `jobs.*.steps?.*`. A path with no `*` names a list. */
export function itemsAt(path: string): (root: Value, receive: Receive) => void {
  const written = keysOf(path);
  const steps = written.map((key) => key.replace(/\?$/, ''));
  const optional = written.map((key) => key.endsWith('?'));
  if (!steps.includes('*')) steps.push('*');

  function spread(value: Value, keys: string[], depth: number, receive: Receive): void {
    if (!isList(value) && !isMapping(value)) {
      const name = depth > 0 ? `\`${pathText(keys.slice(0, depth))}\`` : 'the document';
      receive(new Unknown(`${name} is ${kindText(value)}, so it has no items`), keys, depth);
      return;
    }
    const names = isList(value) ? undefined : Object.keys(value);
    const items = isList(value) ? value : Object.values(value);
    for (let at = 0; at < items.length; at++) {
      keys[depth] = names?.[at] ?? String(at);
      if (items[at] !== null || !optional[depth]) visit(items[at] as Value, keys, depth + 1, receive);
    }
  }

  function visit(start: Value, keys: string[], from: number, receive: Receive): void {
    let value = start;
    let depth = from;
    for (; depth < steps.length && steps[depth] !== '*' && !(value instanceof Unknown); depth++) {
      const found = find(value, keys, depth, depth + 1);
      if (optional[depth] && (found === undefined || found === null)) return;
      value = found === undefined ? absent(value, keys.slice(0, depth + 1), depth) : found;
    }
    if (depth === steps.length || value instanceof Unknown) receive(value, keys, depth);
    else spread(value, keys, depth, receive);
  }

  return (root, receive) => visit(root, steps.slice(), 0, receive);
}
