import type { AnySchemaObject, ErrorObject, ValidateFunction } from 'ajv';
import { isList, isMapping, type Path, Unknown, type Value } from '../value.ts';
import { plural, show, suggest } from '../wording.ts';
import type { Source } from './source.ts';

/** The keys in an ajv error's JSON pointer. */
export const pathOfError = ({ instancePath }: ErrorObject): string[] =>
  instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

const KINDS: Record<string, string> = {
  array: 'a list',
  object: 'a mapping',
  string: 'text',
  boolean: 'true or false',
};

/** What other tools call a key or an operator. */
const ELSEWHERE: Record<string, string> = {
  description: 'title',
  name: 'id',
  severity: 'level',
  paths: 'files',
  condition: 'assert',
  eq: '==',
  equals: '==',
  ne: '!=',
  lt: '<',
  gt: '>',
  contains: 'in',
  regex: 'matches',
  any: 'some',
};

function argumentCount({ minItems = 0, maxItems }: AnySchemaObject): string {
  if (maxItems === undefined) return `at least ${plural(minItems, 'item')}`;
  return `${minItems === maxItems ? '' : `${minItems} to `}${plural(maxItems, 'argument')}`;
}

function wordError({ keyword, params, parentSchema = {}, data, message }: ErrorObject, name: string): string {
  const value = data as Value;
  switch (keyword) {
    case 'additionalProperties': {
      const known = Object.keys(parentSchema.properties ?? {});
      const noun = known.includes('var') ? 'operator' : 'key';
      const key: string = params.additionalProperty;
      const meant = Object.hasOwn(ELSEWHERE, key) && known.find((name) => name === ELSEWHERE[key]);
      return `unknown ${noun} ${show(key)}${suggest(meant || key, known)}`;
    }
    case 'maxProperties':
      return `an operator stands alone in its mapping, but this one has the keys ${show(Object.keys(value ?? {}))}; join conditions with "and"`;
    case 'minItems':
    case 'maxItems':
      return `${name} takes ${argumentCount(parentSchema)}, but has ${isList(value) ? value.length : 1}`;
    case 'type': {
      const kinds = [params.type].flat().flatMap((type: string) => KINDS[type] ?? []);
      const list = parentSchema.maxItems ? `a list of ${argumentCount(parentSchema)}` : kinds.join(' or ');
      return `${name} must be ${list}, but is ${show(value, 40)}`;
    }
    case 'enum':
      return `${show(value, 40)} is not one of ${params.allowedValues.join(', ')}${suggest(String(value), params.allowedValues.map(String))}`;
    case 'required':
      return `"${params.missingProperty}" is missing`;
    case 'dependencies':
      return `"${params.property}" belongs only in a rule with "${params.missingProperty}"`;
    case 'pattern':
      return `${name} is ${show(value, 40)}, but ${parentSchema.description ?? 'it cannot be empty'}`;
    default:
      return parentSchema.description ?? `${name} ${message}`;
  }
}

function rejectUnknowns(source: Source, value: Value, path: Path): boolean {
  if (value instanceof Unknown) source.reject(value.cause, path);
  if (!isList(value) && !isMapping(value)) return !(value instanceof Unknown);
  return Object.entries(value).every(([key, item]) => rejectUnknowns(source, item, [...path, key]));
}

/** Whether the document fits one of hardgate's own schemas. Notes each fault at its place. */
export function fitsSchema(source: Source, validate: ValidateFunction): boolean {
  if (!rejectUnknowns(source, source.value, [])) return false;
  if (validate(source.value)) return true;
  const errors = (validate.errors ?? []).filter(
    ({ keyword, schemaPath }) => keyword !== 'if' && !/\/(one|any)Of\/\d/.test(schemaPath),
  );
  // A misspelt key also leaves something missing, which need not be said twice.
  const misspelt = new Set(errors.filter((e) => e.keyword === 'additionalProperties').map((e) => e.instancePath));
  for (const error of errors) {
    const path = pathOfError(error);
    const key: string | undefined = error.params.additionalProperty;
    if (key === undefined && misspelt.has(error.instancePath)) continue;
    const name = path.findLast((step) => !/^\d+$/.test(step));
    const message = wordError(error, name === undefined ? 'the document' : `"${name}"`);
    if (key === undefined) source.reject(message, path);
    else source.reject(message, [...path, key], 'key');
  }
  return false;
}
