// Whether a `files` rule expects keys that a text document does not have.
import { keysOf } from '../logic/path.ts';
import { isLoop, type Operation } from '../logic/tree.ts';
import { baseName } from '../paths.ts';
import { type Definition, namesOf } from './definition.ts';
import { operationsOfRule } from './lint.ts';

/** The first key of each path that the rule reads from its document's top. */
function topKeys({ rule }: Definition): string[] {
  const isOnItem = ({ path }: Operation) =>
    (path[0] === 'assert' && rule.each !== undefined) || path.some((step, at) => isLoop(step) && path[at + 1] === 1);
  const paths = operationsOfRule(rule)
    .filter((use) => use.name === 'root' || (['var', 'exists'].includes(use.name) && !isOnItem(use)))
    .map(({ args }) => args[0]);
  return [...paths, rule.each].flatMap((path) => (typeof path === 'string' ? keysOf(path).slice(0, 1) : []));
}

/** Such a glob also meets READMEs and scripts, which the rule is not about. */
const takesAnyFile = (glob: string) => !glob.startsWith('!') && /^[*.?]+$/.test(baseName(glob));

export function needsFormat(definition: Definition): boolean {
  const { files } = definition.rule;
  if (files === undefined || namesOf(files).some(takesAnyFile)) return false;
  const keys = topKeys(definition);
  const schema = JSON.stringify(definition.schemas ?? []);
  if (keys.some((key) => /^(?:text|lines)\??$/.test(key)) || /"(?:text|lines)"/.test(schema)) return false;
  return keys.length > 0 || schema.includes('"properties"');
}
