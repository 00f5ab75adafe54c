import { parse, type SyntaxNode } from 'unbash';
import { Failure } from '../../failure.ts';
import type { Content } from '../state/content.ts';
import { noteOpaque, outputOf } from '../state/record.ts';
import { type Context, deeper, type Outcome, oneOf, subshell, variablesIn } from '../state/shell.ts';
import { Either, isKnown, piecesOf, type Text } from '../text.ts';
import { expandBelow } from '../words/expand.ts';
import { andOr, caseClause, ifClause, pipeline, sequence } from './lists.ts';
import { countingLoop, forLoop, whileLoop } from './loops.ts';
import { redirected } from './redirects.ts';
import { simpleCommand } from './simple.ts';

const MAX_QUOTED = 200;
const MAX_RUNS = 32;

/** A step's text as messages show it: the start of its first line. */
function quoted(written: string): string {
  if (written.length <= MAX_QUOTED && !written.includes('\n')) return written;
  const [line] = written
    .slice(0, MAX_QUOTED)
    .replace(/\\\n\s*/g, '')
    .split('\n');
  return `${line}${written.length > MAX_QUOTED || /[^\\]\n/.test(written) ? '…' : ''}`;
}

/** Runs a step once for each value that the working folder, or a variable that it names, may have. */
function forEachValue(node: SyntaxNode, outer: Context, run: (context: Context) => Outcome, runs = 1): Outcome {
  const { shell } = outer;
  const written = outer.source.slice(node.pos, node.end);
  const context = { ...outer, text: quoted(written) };
  for (const name of ['PWD', ...variablesIn(written)]) {
    const value = shell.variables.get(name);
    if (!(value instanceof Either) || runs > MAX_RUNS) continue;
    const printed = new Set<Content>();
    const inside = { ...deeper(outer), conditional: true, emit: (content: Content) => void printed.add(content) };
    let proves: Outcome['proves'];
    const ways = value.options.map((option) => () => {
      shell.variables.set(name, option);
      const outcome = forEachValue(node, inside, run, runs * value.options.length);
      proves = outcome.proves;
      return outcome;
    });
    const outcome = oneOf(shell, ways);
    for (const content of printed) outer.emit(printed.size === 1 ? content : value);
    return { ...outcome, proves };
  }
  return run(context);
}

export function walk(node: SyntaxNode, outer: Context): Outcome {
  const context = deeper(outer);
  const { trail, functions } = context.shell;
  switch (node.type) {
    case 'Script': {
      const [error] = node.errors ?? [];
      if (error) throw new Failure(`it does not parse: ${error.message}`, 'Correct the syntax of the line.');
      return sequence(node.commands, { ...context, source: node.source ?? context.source });
    }
    case 'CompoundList':
      return sequence(node.commands, context);
    case 'Command':
      return forEachValue(node, context, (inside) => simpleCommand(node, inside));
    case 'Redirected':
      return forEachValue(node, context, (each) =>
        redirected(node.redirects, each, (inside) => walk(node.command, inside)),
      );
    case 'AndOr':
      return andOr(node, context);
    case 'Pipeline':
      return pipeline(node, context);
    case 'If':
      return ifClause(node, context);
    case 'Case':
      return caseClause(node, context);
    case 'For':
    case 'Select':
      return forLoop(node, context);
    case 'While':
      return whileLoop(node, context);
    case 'ArithmeticFor':
      return countingLoop(node, context);
    case 'BraceGroup':
      return walk(node.body, context);
    case 'Subshell':
      return subshell(context, () => walk(node.body, context));
    case 'Coproc':
      trail.isolate(() => walk(node.body, { ...context, decisive: false, stdin: undefined, emit: () => {} }));
      return {};
    case 'Function':
      functions.set(node.name.value, [{ body: node.body, source: context.source }]);
      return { sure: true };
    default:
      expandBelow(node, context);
      return {};
  }
}

/** Follows text that a shell is given to run. Each gap in it is read as a variable that is not set. */
export function walkScript(text: Text, context: Context): Outcome {
  const source = piecesOf(text).join('${unresolved}');
  const script = parse(source);
  if (isKnown(text)) return walk(script, { ...context, source });
  if (!script.errors?.length && source.trim() !== '${unresolved}')
    walk(script, { ...context, source, decisive: false });
  noteOpaque(context);
  context.emit(outputOf(context));
  return {};
}
