import type { Document, Span } from './document.ts';

/** Where a value is written, and the key that names it. */
export interface Spot extends Span {
  readonly key?: Span | undefined;
}

/** A list's items or a mapping's values. A scalar has none. */
export type Members<S> = S[] | Map<string, S> | undefined;

/** A document's `locate`. Nothing is looked at until it is asked for, and no list or mapping twice. */
export function locator<S extends Spot>(findTop: () => S, membersOf: (spot: S) => Members<S>): Document['locate'] {
  let top: S | undefined;
  let seen: Map<S, Members<S>> | undefined;
  return (path, part) => {
    top ??= findTop();
    seen ??= new Map();
    let spot = top;
    for (const step of path) {
      if (!seen.has(spot)) seen.set(spot, membersOf(spot));
      const members = seen.get(spot);
      const member = Array.isArray(members) ? members[Number(step)] : members?.get(String(step));
      if (!member) return spanOf(spot, 'key');
      spot = member;
    }
    return spanOf(spot, part);
  };
}

function spanOf(spot: Spot, part?: 'value' | 'key'): Span {
  const { start, end } = part === 'key' && spot.key ? spot.key : spot;
  return { start, end };
}
