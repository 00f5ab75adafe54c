// Keeping the number of states small.
import { keyOf } from './site.ts';
import type { State, Variables } from './state.ts';
import { keyOfItems, keyOfText, unknown, widen } from './values.ts';

/** How many states on one course are kept apart. Variables matter most once they may hold a refusal. */
const MAX_ALIKE = { refused: 8, other: 2 };
const variableKeys = new WeakMap<Variables, string>();

const keyOfVariables = (variables: Variables): string =>
  variableKeys.getOrInsertComputed(variables, () =>
    [...variables]
      .map(([name, items]) => name + keyOfItems(items))
      .sort()
      .join('\n'),
  );

/** Equal for states that differ in their values at most. */
export const courseOf = (state: State): string =>
  [
    state.status,
    state.stages,
    state.leaving?.by,
    state.leaving?.levels,
    state.refusal && [state.refusal.code, keyOf(state.refusal.site), state.refusal.loss?.kind, state.refusal.retry],
    state.pinned,
    state.options,
    [...state.functions.values()].map(({ body }) => body.pos),
    state.traps.EXIT?.text,
    state.traps.ERR?.text,
  ].join('|');

const valuesOf = ({ variables, written, printed = '' }: State): string =>
  [keyOfVariables(variables), keyOfVariables(written), keyOfText(printed)].join('|');

export const identityOf = (state: State): string => courseOf(state) + valuesOf(state) + state.passed;

function joinedVariables(a: Variables, b: Variables): Variables {
  const valueIn = (variables: Variables, name: string) => variables.get(name) ?? [unknown(`$${name}`)];
  const names = [...new Set([...a.keys(), ...b.keys()])];
  return a === b ? a : new Map(names.map((name) => [name, widen(name, valueIn(a, name), valueIn(b, name))]));
}

/** One state that covers two on the same course. */
export const joined = (a: State, b: State): State => ({
  ...a,
  passed: a.passed || b.passed,
  variables: joinedVariables(a.variables, b.variables),
  written: joinedVariables(a.written, b.written),
  printed: a.printed === b.printed ? a.printed : unknown('its output'),
});

/** Drops repeats, and gives up the detail of variables where there are too many combinations of them. */
export function merged(states: readonly State[]): State[] {
  if (states.length < 2) return [...states];
  const courses = new Map<string, Map<string, State>>();
  for (const state of states) {
    const alike = courses.getOrInsertComputed(courseOf(state), () => new Map<string, State>());
    const values = valuesOf(state);
    // A state that has passed shows all that one that has not would.
    if (!alike.get(values)?.passed) alike.set(values, state);
  }
  return [...courses.values()].flatMap((group) => {
    const alike = [...group.values()];
    return alike.length > MAX_ALIKE[alike[0]?.refusal ? 'refused' : 'other'] ? [alike.reduce(joined)] : alike;
  });
}

/** Takes the next step in each state that is not unwinding. */
export const next = (states: readonly State[], step: (state: State) => readonly State[]): State[] => [
  ...states.filter(({ leaving }) => leaving),
  ...merged(states.flatMap((state) => (state.leaving ? [] : step(state)))),
];
