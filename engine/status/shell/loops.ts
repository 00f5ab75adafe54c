import type { ArithmeticFor, CompoundList, For, Select, While } from 'unbash';
import { maySplit, type Text } from '../../shell/text.ts';
import type { Context } from '../context.ts';
import { courseOf, identityOf, joined, merged, next } from '../merge.ts';
import { blame, byTruth, type State, withStatus } from '../state.ts';
import { anyWords, spelling, unknown } from '../values.ts';
import { isNonZero } from './arithmetic.ts';
import { argumentScopes } from './substitutions.ts';
import { arithmetic, fieldsOf, scopeOf, withAssigned } from './words.ts';

/** The rounds that are followed exactly. After them, a variable that keeps changing is known only roughly. */
const EXACT_ROUNDS = 3;

/** Sorts the ends of one round: those that leave the loop go to `done`, and the rest are returned. */
function goingOn(ends: readonly State[], done: State[]): State[] {
  return ends.flatMap((state) => {
    const { by, levels = 1 } = state.leaving ?? {};
    if (!by) return [state];
    if (by === 'exit' || by === 'return') done.push(state);
    else if (levels > 1) done.push({ ...state, leaving: { by, levels: levels - 1 } });
    else if (by === 'break') done.push({ ...state, leaving: undefined });
    else return [{ ...state, leaving: undefined }];
    return [];
  });
}

const round = (body: CompoundList, state: State, context: Context): State[] =>
  context.audit.walk(body, state, context).map((end) => (end.leaving ? end : blame(state, end, 'loop', context.site)));

export function forLoop(node: For | Select, first: State, context: Context): State[] {
  return argumentScopes(node.wordlist, first, context).flatMap((scope) => {
    const given = node.wordlist?.flatMap((word) => fieldsOf(word, scope)) ??
      first.variables.get('@') ?? [anyWords('$@')];
    const done: State[] = [];
    const once = (states: State[], item: Text) =>
      goingOn(
        next(states, (state) => round(node.body, withAssigned(state, node.name.value, [item], context), context)),
        done,
      );
    let open = [withStatus(scope.state, 0)];
    for (const item of node.type === 'Select' ? [anyWords('a choice')] : given) {
      if (!maySplit(item)) open = once(open, item);
      else {
        // Two rounds show whatever one item's outcome can do to another's.
        const one = once(open, unknown(spelling(item), true));
        open = merged([...open, ...one, ...once(one, unknown(spelling(item), true))]);
      }
    }
    return merged([...done, ...open]);
  });
}

/** Repeats until no new state turns up. `test` gives the status 0 to go on. */
function repeat(first: State, test: (state: State) => State[], body: (state: State) => State[]): State[] {
  const done: State[] = [];
  const seen = new Set<string>();
  const covering = new Map<string, State>();
  const widened = (state: State) => {
    const wide = joined(covering.get(courseOf(state)) ?? state, state);
    covering.set(courseOf(state), wide);
    return wide;
  };
  let open = [withStatus(first, 0)];
  for (let rounds = 0; open.length > 0; rounds++) {
    const fresh = (rounds < EXACT_ROUNDS ? open : open.map(widened)).filter((state) => !seen.has(identityOf(state)));
    for (const state of fresh) seen.add(identityOf(state));
    const ends = next(fresh, (state) =>
      next(test(state), (tested) =>
        tested.status === 0 ? body(tested) : [{ ...withStatus(tested, state.status), leaving: { by: 'break' } }],
      ),
    );
    open = goingOn(ends, done);
  }
  return merged(done);
}

export function whileLoop({ kind, clause, body }: While, first: State, context: Context): State[] {
  const test = (state: State) =>
    next(context.audit.walk(clause, state, { ...context, tested: true }), (end) => [
      { ...blame(state, end, 'branch', context.site), status: Number((end.status === 0) !== (kind === 'while')) },
    ]);
  return repeat(first, test, (state) => round(body, state, context));
}

export function countingLoop(node: ArithmeticFor, first: State, context: Context): State[] {
  const evaluate = (expression: ArithmeticFor['test'], state: State) => {
    const scope = scopeOf(state, context);
    const truth = expression ? isNonZero(arithmetic(expression, scope)) : true;
    return { truth, state: scope.state };
  };
  return repeat(
    evaluate(node.initialize, first).state,
    (before) => {
      const { state, truth } = evaluate(node.test, before);
      return byTruth(state, truth);
    },
    (state) => round(node.body, state, context).map((end) => evaluate(node.update, end).state),
  );
}
