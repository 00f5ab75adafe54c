import type { SyntaxNode } from 'unbash';
import { type Context, deeper } from '../context.ts';
import { siteOf } from '../site.ts';
import { byTruth, type State, withStatus } from '../state.ts';
import type { Truth } from '../values.ts';
import { isNonZero } from './arithmetic.ts';
import { testExpression } from './conditions.ts';
import { andOr, caseClause, ifClause, inBackground, pipeline, sequence } from './lists.ts';
import { countingLoop, forLoop, whileLoop } from './loops.ts';
import { redirected } from './output.ts';
import { afterCommand, subshell } from './shells.ts';
import { simpleCommand } from './simple.ts';
import { argumentScopes } from './substitutions.ts';
import { arithmetic, type Scope } from './words.ts';

/** `[[ ]]` and `(( ))`, which dash takes for commands that it cannot find. */
function bashTest(node: SyntaxNode, state: State, context: Context, test: (scope: Scope) => Truth): State[] {
  const ends = argumentScopes(node, state, context).flatMap((scope) => {
    const truth = test(scope);
    return [...byTruth(scope.state, truth), ...(context.dialect === 'sh' ? [withStatus(state, 127)] : [])];
  });
  return afterCommand(ends, context);
}

/** Every way that a piece of shell can end, from one state. */
export function walk(node: SyntaxNode, state: State, outer: Context): State[] {
  const context = deeper(outer, { site: siteOf(outer.site.source, node) });
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return sequence(node.commands, state, context);
    case 'Command':
      return afterCommand(simpleCommand(node, state, context), context);
    case 'Redirected':
      return argumentScopes(node.redirects, state, context).flatMap((scope) =>
        redirected(node.redirects, scope, (start) => walk(node.command, start, context)),
      );
    case 'AndOr':
      return andOr(node, state, context);
    case 'Pipeline':
      return pipeline(node, state, context);
    case 'If':
      return ifClause(node, state, context);
    case 'Case':
      return caseClause(node, state, context);
    case 'For':
    case 'Select':
      return forLoop(node, state, context);
    case 'While':
      return whileLoop(node, state, context);
    case 'ArithmeticFor':
      return countingLoop(node, state, context);
    case 'BraceGroup':
      return walk(node.body, state, context);
    case 'Subshell':
      return afterCommand(
        subshell(state, context, (start, inner) => walk(node.body, start, inner)),
        context,
      );
    case 'Coproc':
      return inBackground(state, context, (start, inner) => walk(node.body, start, inner));
    case 'Function': {
      const functions = new Map(state.functions).set(node.name.value, { body: node.body, source: context.site.source });
      return [withStatus({ ...state, functions }, 0)];
    }
    case 'TestCommand':
      return bashTest(node, state, context, (scope) => testExpression(node.expression, scope));
    case 'ArithmeticCommand':
      return bashTest(node, state, context, (scope) => isNonZero(arithmetic(node.expression, scope)));
    default:
      throw new Error(`${node.type} is not a command`);
  }
}
