import type { ArithmeticFor, For, Select, While } from 'unbash';
import { Unknown } from '../../value.ts';
import { asText } from '../state/content.ts';
import { assign, type Context, hasStandIn, isArray, type Outcome, perhaps } from '../state/shell.ts';
import { Either, Gapped, isKnown, Listing, maySplit, piecesOf, type Text } from '../text.ts';
import { expandBelow } from '../words/expand.ts';
import { valueNamed } from '../words/parameters.ts';
import { expandWord } from '../words/words.ts';

const MAX_ROUNDS = 4;

/** Follows a body that runs any number of times, until a further round would start from nothing new. */
function repeat(context: Context, round: (context: Context) => void): Outcome {
  const { trail } = context.shell;
  for (let count = 1; count <= MAX_ROUNDS; count++) {
    const mark = trail.mark;
    const wasClean = context.shell.follows.value === undefined;
    round(perhaps(context));
    trail.blur(mark);
    let settled = !wasClean || context.shell.follows.value === undefined;
    for (const [cell, value] of trail.undo(mark)) {
      const grew = !cell.lasting && optionsOf(cell.value) !== optionsOf(value);
      settled &&= !grew;
      trail.set(cell, grew && count > 1 && value instanceof Unknown ? new Unknown(value.cause) : value);
    }
    if (settled) break;
  }
  return {};
}

/** How many values a cell may have, where zero means any. */
function optionsOf(value: unknown): number {
  if (value instanceof Either) return value.options.length;
  return value === undefined || value instanceof Unknown ? 0 : 1;
}

function each(name: string, items: readonly Text[], node: For | Select | While, context: Context): Outcome {
  const { shell } = context;
  const mark = shell.trail.mark;
  const leavesEarly = /\b(?:break|continue|return|exit)\b/.test(context.source.slice(node.pos, node.end));
  const exact = node.type !== 'Select' && !leavesEarly;
  for (const item of items) {
    const round = (inside: Context) => {
      assign(shell, name, maySplit(item) && !isKnown(item) ? new Gapped(item.cause, piecesOf(item)) : item);
      shell.trail.blur(shell.read.node(node.body, inside).open);
    };
    const start = shell.trail.mark;
    if (!isKnown(item) || hasStandIn(shell, item)) repeat(context, round);
    else round(exact ? { ...context, decisive: false } : perhaps(context));
    if (!exact) shell.trail.blur(start);
  }
  return { open: exact ? undefined : mark };
}

export function forLoop(node: For | Select, context: Context): Outcome {
  const all = valueNamed('@', context.shell);
  const folders: Text[] = [];
  const items = node.wordlist?.flatMap((word) => expandWord(word, context, folders)) ?? (isArray(all) ? all : [all]);
  const variable = node.name.value;
  return each(variable, items, node, folders.length > 0 ? { ...context, sweep: { variable, folders } } : context);
}

export function whileLoop(node: While, context: Context): Outcome {
  const { read, trail } = context.shell;
  const clause = context.source.slice(node.clause.pos, node.clause.end);
  const name = /^(?:IFS=(?:''|"")? +)?read +(?:-r +|-r?d *(?:''|""|\$'\\0') +)*(\w+)[\s;]*$/.exec(clause)?.[1];
  const input = asText(context.stdin ?? new Unknown('it comes from outside the line'));
  if (
    node.kind === 'while' &&
    name &&
    (input instanceof Listing || (isKnown(input) && !/\\|^[ \t]|[ \t]$/m.test(input)))
  ) {
    const rest = { ...context, stdin: new Unknown('the loop reads it too') };
    read.node(node.clause, perhaps(rest));
    return each(name, isKnown(input) ? input.split(/[\n\0]/).slice(0, -1) : input.items(), node, rest);
  }
  return repeat(context, (inside) => {
    trail.blur(read.node(node.clause, { ...inside, tested: true }).open);
    read.node(node.body, inside);
  });
}

export function countingLoop(node: ArithmeticFor, context: Context): Outcome {
  for (const part of [node.initialize, node.test, node.update]) if (part) expandBelow(part, context);
  return repeat(context, (inside) => void context.shell.read.node(node.body, inside));
}
