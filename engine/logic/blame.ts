// Which conditions in a trace kept it from being true.
import { Unknown } from '../value.ts';
import { Deferred } from './context.ts';
import type { Located, Origins } from './origin.ts';
import { isLoop } from './tree.ts';

export interface Culprit extends Located {
  /** What the step should have been. */
  readonly wanted: boolean;
}

/** For each junction: what its parts must be for it to be true, and whether all of them must. */
const JUNCTIONS: Record<string, { readonly parts: boolean; readonly all: boolean }> = {
  and: { parts: true, all: true },
  all: { parts: true, all: true },
  every: { parts: true, all: true },
  none: { parts: false, all: true },
  '!': { parts: false, all: true },
  not: { parts: false, all: true },
  or: { parts: true, all: false },
  some: { parts: true, all: false },
};

/**
 * The innermost conditions at fault. None if the step is unknown only because of facts that are deferred.
 * With `inFull`, an unknown condition is among them even where a false one beside it settles the answer.
 */
export function blame(at: Located, wanted: boolean, origins: Origins, inFull = false): Culprit[] {
  const { operator, children, value } = at.step;
  const unknown = value instanceof Unknown;
  const junction = JUNCTIONS[operator];

  if (junction) {
    const should = junction.parts === wanted;
    const needsAll = junction.all === wanted;
    const parts: Culprit[][] = [];
    for (let index = isLoop(operator) ? 1 : 0; index < children.length; index++) {
      const part = children[index]?.value;
      if (part instanceof Unknown ? unknown || (inFull && needsAll) : !unknown && part === !should)
        parts.push(blame(origins.child(at, index), should, origins, inFull));
    }
    // When one good part would do, the fault is the list's and not each item's, and one deferred part may yet be good.
    if (!needsAll && parts.some((culprits) => culprits.length === 0)) return [];
    const ownFault = unknown ? !children.some((step) => step.value === value) : !needsAll && isLoop(operator);
    if (parts.length > 0 && !ownFault) return parts.flat();
  }

  if (value instanceof Deferred) return [];
  const handsOn = unknown || ['if', '?:', 'use'].includes(operator);
  const source = handsOn ? children.findLastIndex((step) => step.value === value) : -1;
  // A branch that is a bare `true` or `false` says nothing, but the condition that chose it does.
  if (source > 0 && children[source]?.operator === 'literal' && typeof children[source - 1]?.value === 'boolean') {
    return blame(origins.child(at, source - 1), !children[source - 1]?.value, origins);
  }
  return source < 0 ? [{ ...at, wanted }] : blame(origins.child(at, source), wanted, origins, inFull);
}
