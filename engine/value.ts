/** Data as rules see it: JSON, in which any part may be unknown. */
export type Value = null | boolean | number | string | Unknown | readonly Value[] | Mapping;
export interface Mapping {
  readonly [key: string]: Value;
}

/** Keys and list indexes, from a document's top. */
export type Path = readonly (string | number)[];

export type Kind = 'null' | 'boolean' | 'number' | 'string' | 'list' | 'mapping' | 'unknown';

/** A value that could not be told, with the reason. */
export class Unknown {
  readonly #cause: string | (() => string);

  /** Most unknowns never matter, so a cause that is costly to word can be given as a function. */
  constructor(cause: string | (() => string)) {
    this.#cause = cause;
  }

  get cause(): string {
    return typeof this.#cause === 'string' ? this.#cause : this.#cause();
  }
}

export const isList = (value: unknown): value is readonly Value[] => Array.isArray(value);

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Unknown);

export function kindOf(value: Value): Kind {
  if (value === null) return 'null';
  if (value instanceof Unknown) return 'unknown';
  if (isList(value)) return 'list';
  if (typeof value === 'object') return 'mapping';
  return typeof value as 'boolean' | 'number' | 'string';
}
