// Whether a `files` rule expects keys that a text document does not have.
import { keysOf } from '../logic/path.ts';
import type { Operation } from '../logic/tree.ts';
import type { Definition } from './definition.ts';
import { operationsOfRule } from './lint.ts';

const LOOPS: readonly unknown[] = ['map', 'filter', 'reduce', 'all', 'every', 'some', 'none'];

/** The first key of each path that the rule reads from its document's top. */
function topKeys({ rule }: Definition): string[] {
  const isOnItem = ({ path }: Operation) =>
    (path[0] === 'assert' && rule.each !== undefined) ||
    path.some((step, at) => LOOPS.includes(step) && path[at + 1] === 1);
  const paths = operationsOfRule(rule)
    .filter((use) => use.name === 'root' || (['var', 'exists'].includes(use.name) && !isOnItem(use)))
    .map(({ args }) => args[0]);
  return [...paths, rule.each].flatMap((path) => (typeof path === 'string' ? keysOf(path).slice(0, 1) : []));
}

export function readsStructure(definition: Definition): boolean {
  const keys = topKeys(definition);
  const schema = JSON.stringify(definition.schemas ?? []);
  if (keys.some((key) => /^(?:text|lines)\??$/.test(key)) || /"(?:text|lines)"/.test(schema)) return false;
  return keys.length > 0 || schema.includes('"properties"');
}
