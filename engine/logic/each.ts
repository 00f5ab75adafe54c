import { isList, isMapping, type Mapping, Unknown, type Value } from '../value.ts';
import { absent, find, keysOf, kindText, pathText } from './path.ts';

/** Is told of each item, and where it is or would be. `keys` changes afterwards. */
type Receive = (value: Value, keys: readonly string[]) => void;

/** Goes through the items at a path such as `jobs.*.steps?.*`. A path with no `*` names a list. */
export function itemsAt(path: string): (root: Value, receive: Receive) => void {
  const steps = keysOf(path).map((key) => ({ key: key.replace(/\?$/, ''), optional: key.endsWith('?') }));
  if (!steps.some(({ key }) => key === '*')) steps.push({ key: '*', optional: false });

  function visit(value: Value, keys: string[], receive: Receive): void {
    const depth = keys.length;
    const step = steps[depth];
    if (!step || value instanceof Unknown) {
      receive(value, keys);
    } else if (step.key !== '*') {
      keys.push(step.key);
      const found = find(value, keys, depth);
      if (!step.optional || (found !== undefined && found !== null)) {
        visit(found === undefined ? absent(value, [...keys], depth) : found, keys, receive);
      }
      keys.pop();
    } else if (isList(value) || isMapping(value)) {
      for (const key of Object.keys(value)) {
        const item = (value as Mapping)[key] as Value;
        keys.push(key);
        if (item !== null || !step.optional) visit(item, keys, receive);
        keys.pop();
      }
    } else {
      const name = depth > 0 ? `\`${pathText(keys)}\`` : 'the document';
      receive(new Unknown(`${name} is ${kindText(value)}, so it has no items`), keys);
    }
  }

  return (root, receive) => visit(root, [], receive);
}
