import { Failure } from '../../engine/failure.ts';
import { hashOf } from '../../engine/hash.ts';
import { isMapping, type Mapping, type Value } from '../../engine/value.ts';
import { enginePath } from '../disk/slashes.ts';

const WRONG_HOST = 'Register the hook with `--host claude`, `codex`, `gemini` or `copilot`, as `hardgate init` does.';

export const foreignPayload = (problem: string): Failure =>
  new Failure(`the hook's input ${problem}; does --host name the agent that sent it?`, WRONG_HOST);

export function fieldsOf(payload: unknown): Mapping {
  if (!isMapping(payload)) throw foreignPayload('is not a JSON object');
  return payload;
}

export const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** One field of something that may not be a mapping at all. */
export const fieldIn = (value: unknown, key: string): unknown => (isMapping(value) ? value[key] : undefined);

/** The first of `keys` that a tool's input holds as text. */
export function required(input: unknown, ...keys: readonly string[]): string {
  for (const key of keys) {
    const value = fieldIn(input, key);
    if (typeof value === 'string') return value;
  }
  throw new Failure(`the tool call has no text in \`${keys[0]}\``);
}

export const cwdOf = (fields: Mapping, fallback: string): string => enginePath(fallback, textIn(fields.cwd) ?? '.');

/**
 * Copilot gives calls no id, but every hook hears one event with the same time, as a number or as text.
 * Calls made at once share that time. Sixteen bits of the input tell them apart, and give no secret away.
 */
export function stampedId({ timestamp }: Mapping, input: Value): string | undefined {
  const time = typeof timestamp === 'string' ? Date.parse(timestamp) : timestamp;
  return typeof time === 'number' && time > 0 ? `${time}-${hashOf(JSON.stringify(input)) & 0xffff}` : undefined;
}

/** Undefined for text that is not JSON. */
export function jsonIn(text: string): Value | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
