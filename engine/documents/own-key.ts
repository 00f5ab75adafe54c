import type { Value } from '../value.ts';

/** Assignment, except that `__proto__` is a key like any other. */
export function setOwn(mapping: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') mapping[key] = value;
  else Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
}
