import type { ErrorObject, ValidateFunction } from 'ajv';
import equal from 'ajv/dist/runtime/equal.js';
import ucs2length from 'ajv/dist/runtime/ucs2length.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { canonical } from '../canonical.ts';
import { find, pathText } from '../logic/path.ts';
import { pathOfError } from '../rules/validate.ts';
import { isList, isMapping, Unknown, type Value } from '../value.ts';
import { show } from '../wording.ts';
import type { Blame, Fault } from './fault.ts';

/** The index of the first item that equals an earlier one, or -1. */
function repeatIn(items: readonly Value[]): number {
  const seen = new Set<string>();
  return items.findIndex((item, at) => seen.add(canonical(item)).size <= at);
}

function append(errors: ErrorObject[], more: readonly ErrorObject[]): ErrorObject[] {
  for (const error of more) errors.push(error);
  return errors;
}

/** The helpers that ajv's generated code asks for. Loaders differ on whether they unwrap a CommonJS `default`. */
const RUNTIME: Record<string, () => unknown> = {
  hardgate: () => ({ repeatIn, append }),
  'ajv/dist/runtime/equal': () => ({ default: equal.default ?? equal }),
  'ajv/dist/runtime/ucs2length': () => ({ default: ucs2length.default ?? ucs2length }),
  'ajv-formats/dist/formats': () => ({ fullFormats }),
};

export function validatorOf(code: string): ValidateFunction {
  const module = { exports: {} };
  new Function('module', 'require', code)(module, (name: string) => RUNTIME[name]?.());
  return module.exports as ValidateFunction;
}

function holdsUnknown(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return value instanceof Unknown || Object.values(value).some(holdsUnknown);
}

/** A copy in which each unknown value is null, and is noted in `met` when it is read. */
function watched(value: Value, keys: readonly string[], met: Map<string, Blame>): Value {
  const read = (item: Unknown, at: readonly string[]) => {
    met.set(pathText(at), { text: item.cause, label: item.cause, origin: { keys: at }, identity: () => item.cause });
    return null;
  };
  if (value instanceof Unknown) return read(value, keys);
  if (!isList(value) && !isMapping(value)) return value;
  const copy = isList(value) ? [] : {};
  for (const [key, item] of Object.entries(value)) {
    const at = [...keys, key];
    const property = item instanceof Unknown ? { get: () => read(item, at) } : { value: watched(item, at, met) };
    Object.defineProperty(copy, key, { ...property, enumerable: true });
  }
  return copy;
}

/** Keywords that are about a value as a whole. */
const WHOLE = ['type', 'enum', 'const'];

function blameOf(error: ErrorObject, root: Value): Blame {
  const { params, keyword, schemaPath } = error;
  const path = pathOfError(error);
  const extra: string | undefined = params.additionalProperty ?? params.unevaluatedProperty;
  const value = find(root, path) ?? null;
  const scalar = typeof value !== 'object' || value === null;
  const allowed: Value | undefined = params.allowedValues ?? params.allowedValue;
  const label =
    extra === undefined
      ? `${error.message}${allowed === undefined ? '' : `: ${show(allowed)}`}`
      : `must not have the key ${show(extra)}`;
  return {
    text: `${pathText(path) || 'the document'} ${scalar ? `is ${show(value)}, but ` : ''}${label}`,
    label,
    origin: extra === undefined ? { keys: path } : { keys: [...path, extra], part: 'key' },
    // Other faults of a list or a mapping stay the same while its parts are edited.
    identity: () => JSON.stringify([keyword, schemaPath, params, scalar || WHOLE.includes(keyword) ? [value] : []]),
  };
}

/** Keywords that hold or fail for one value by itself, when no combinator stands above them. */
const isPlain = ({ schemaPath }: ErrorObject) =>
  /^#(\/(properties\/[^/]+|items|additionalProperties))*\/(?!anyOf|oneOf|not|contains|uniqueItems|unevaluated)\w+$/.test(
    schemaPath,
  );

/** What the schema finds wrong with a value. If it had to read an unknown part, only faults apart from that are sure. */
export function schemaFault(validate: ValidateFunction, root: Value): Fault | undefined {
  const met = new Map<string, Blame>();
  const valid = validate(holdsUnknown(root) ? watched(root, [], met) : root);
  if (valid && met.size === 0) return undefined;
  const isSure = (error: ErrorObject) =>
    met.size === 0 ||
    (isPlain(error) && (error.keyword === 'required' || !holdsUnknown(find(root, pathOfError(error)) ?? null)));
  const errors = (validate.errors ?? []).filter((error) => error.keyword !== 'if' && isSure(error));
  if (errors.length === 0 && met.size > 0) return { verdict: 'undecidable', item: root, blames: [...met.values()] };
  return { verdict: 'block', item: root, blames: errors.map((error) => blameOf(error, root)) };
}
