import type { AndOr, Case, Elif, If, Pipeline, Statement } from 'unbash';
import { type Content, concat } from '../state/content.ts';
import { type Context, deeper, type Outcome, oneOf, perhaps } from '../state/shell.ts';
import { expandText } from '../words/expand.ts';

const negates = (node: Statement['command']): boolean =>
  node.type === 'Pipeline' && node.prefixes.some((prefix) => prefix.type === 'Negation');

/** Steps that run one after another, whether or not each succeeds. */
export function sequence(statements: readonly Statement[], context: Context): Outcome {
  const { read, trail, settings } = context.shell;
  let outcome: Outcome = { sure: true };
  let { needs } = context;
  for (const [index, { command, background }] of statements.entries()) {
    trail.blur(outcome.open);
    const stopsOnFailure =
      !!settings.get('errexit') && command.type !== 'AndOr' && !context.tested && !negates(command);
    const decisive = context.decisive && !background && (stopsOnFailure || index === statements.length - 1);
    const run = () => read.node(command, { ...context, decisive, needs });
    const exited = outcome.exits;
    if (background) trail.isolate(run);
    outcome = background ? { sure: true } : run();
    outcome = { ...outcome, exits: exited || outcome.exits, open: stopsOnFailure ? undefined : outcome.open };
    if (stopsOnFailure || outcome.guards) needs = outcome.proves ?? needs;
  }
  return { ...outcome, guards: undefined };
}

export function andOr({ commands, operators }: AndOr, context: Context): Outcome {
  const { shell } = context;
  const lastOr = operators.lastIndexOf('||');
  let sofar: Outcome = { sure: true };
  for (const [index, command] of commands.entries()) {
    const { sure, open, proves } = sofar;
    if (operators[index - 1] === '||') {
      let exits: Outcome['exits'];
      const fallback = () => {
        shell.trail.blur(open);
        const outcome = shell.read.node(command, perhaps(context));
        exits = outcome.exits;
        return outcome;
      };
      const either = () => oneOf(shell, [() => ({ sure: true }), fallback]);
      if (sure) shell.trail.isolate(either);
      // After `npm test || exit`, the line goes on only if the tests passed.
      else sofar = { sure: either().sure, proves: exits ? proves : undefined, guards: exits };
      continue;
    }
    const mark = shell.trail.mark;
    const decisive = context.decisive && index > lastOr;
    const next = shell.read.node(command, {
      ...(sure ? context : perhaps(context)),
      decisive,
      needs: proves ?? context.needs,
      tested: context.tested || index < operators.length,
    });
    sofar = sure ? next : { open: open ?? mark, proves: next.proves ?? proves };
  }
  return sofar;
}

export function pipeline(node: Pipeline, context: Context): Outcome {
  const { commands, operators } = node;
  const { read, trail, settings } = context.shell;
  const negated = negates(node);
  const decisive = context.decisive && !negated;
  const [only] = commands;
  if (only && commands.length === 1) {
    const outcome = read.node(only, { ...context, decisive, tested: context.tested || negated });
    if (negated) trail.blur(outcome.open);
    return negated ? { exits: outcome.exits } : outcome;
  }

  const pipefail = !!settings.get('pipefail');
  let { stdin } = context;
  let proves: Outcome['proves'];
  for (const [index, command] of commands.entries()) {
    const last = index === operators.length;
    const output: Content[] = [];
    const emit = last ? context.emit : (content: Content) => void output.push(content);
    const outcome = trail.isolate(() =>
      read.node(command, { ...context, stdin, emit, decisive: decisive && (last || pipefail) }),
    );
    if (last || pipefail) proves ??= outcome.proves;
    stdin = concat(output);
  }
  return { proves: negated ? undefined : proves };
}

export function ifClause(node: If, context: Context): Outcome {
  const { shell } = context;
  const from = ([arm, ...others]: readonly (If | Elif)[], outer: Context): Outcome => {
    if (!arm) return node.else ? shell.read.node(node.else, outer) : { sure: true };
    const test = shell.read.node(arm.clause, { ...outer, decisive: false, tested: true });
    const inside = perhaps({ ...context, depth: deeper(outer).depth });
    return oneOf(shell, [
      () => shell.read.node(arm.then, { ...inside, needs: test.proves ?? context.needs }),
      () => {
        shell.trail.blur(test.open);
        return from(others, inside);
      },
    ]);
  };
  return from([node, ...node.elif], context);
}

export function caseClause({ word, items }: Case, context: Context): Outcome {
  const { shell } = context;
  for (const each of [word, ...items.flatMap((item) => item.pattern)]) expandText(each, context);
  const ways = items.map(
    ({ body }) =>
      () =>
        shell.read.node(body, perhaps(context)),
  );
  if (items.some(({ terminator }) => terminator === ';&' || terminator === ';;&')) {
    for (const way of ways) oneOf(shell, [way, () => ({})]);
    return {};
  }
  const complete = items.some(({ pattern }) => pattern.some(({ text }) => text === '*'));
  return oneOf(shell, complete ? ways : [...ways, () => ({ sure: true })]);
}
