import { isList, isMapping, Unknown, type Value } from '../value.ts';
import { absent, find, keysOf, kindText, pathText } from './path.ts';

/** An item that `each` yields, and where it is or would be. */
export interface Item {
  readonly value: Value;
  readonly keys: readonly string[];
}

/** The items at a path such as `jobs.*.steps?.*`. A path with no `*` names a list. */
export function itemsAt(path: string): (root: Value) => Item[] {
  const steps = keysOf(path).map((key) => ({ key: key.replace(/\?$/, ''), optional: key.endsWith('?') }));
  if (!steps.some(({ key }) => key === '*')) steps.push({ key: '*', optional: false });

  return (root) => {
    const items: Item[] = [];
    const visit = (value: Value, keys: readonly string[]): void => {
      const step = steps[keys.length];
      if (!step || value instanceof Unknown) {
        items.push({ value, keys });
      } else if (step.key !== '*') {
        const next = [...keys, step.key];
        const found = find(value, next, keys.length);
        if (step.optional && (found === undefined || found === null)) return;
        visit(found === undefined ? absent(value, next, keys.length) : found, next);
      } else if (isList(value) || isMapping(value)) {
        for (const [key, item] of Object.entries(value)) {
          if (item !== null || !step.optional) visit(item, [...keys, key]);
        }
      } else {
        const name = keys.length > 0 ? `\`${pathText(keys)}\`` : 'the document';
        visit(new Unknown(`${name} is ${kindText(value)}, so it has no items`), keys);
      }
    };
    visit(root, []);
    return items;
  };
}
