import type { AndOr, Case, If, Pipeline, Statement, SyntaxNode } from 'unbash';
import type { Context } from '../context.ts';
import { merged, next } from '../merge.ts';
import { type Site, siteOf, textAt } from '../site.ts';
import { blame, type LossKind, type State, withStatus, withVariable } from '../state.ts';
import { any } from '../values.ts';
import { matches } from './conditions.ts';
import { afterCommand, subshell } from './shells.ts';
import { argumentScopes } from './substitutions.ts';
import { patternOf, textOf } from './words.ts';

/** A job's process id is made to carry its status, which `wait` reads back. */
export const JOB = 'job-';

export function inBackground(
  state: State,
  context: Context,
  run: (state: State, context: Context) => State[],
  kind: LossKind = 'background',
): State[] {
  return subshell(state, context, run).map((after) =>
    withStatus(withVariable(blame(state, after, kind, context.site), '!', [JOB + after.status]), 0),
  );
}

/** Why the statement after a failed one runs. */
function whyItGoesOn({ command }: Statement, following: Statement, state: State, context: Context): LossKind {
  if (textAt(siteOf(context.site.source, following)).includes('$?')) return 'misread';
  if (!state.options.includes('errexit')) return 'sequence';
  return command.type === 'AndOr' ? 'and' : 'suspended';
}

const READS_STATUS = /\$\{?\?|PIPESTATUS|\b(?:exit|return)\s*(?:$|[;)}&|#])|\beval\b|^\.\s|^source\s/m;

/** What runs first in a statement, which alone can see the status before it. */
function headOf(node: SyntaxNode): SyntaxNode {
  if (node.type === 'If' || node.type === 'While') return headOf(node.clause);
  if (node.type === 'BraceGroup' || node.type === 'Subshell') return headOf(node.body);
  if (node.type === 'Statement') return headOf(node.command);
  const [first] = node.type === 'AndOr' || node.type === 'CompoundList' ? node.commands : [];
  return first ? headOf(first) : node;
}

/** States that differ only in a status that nothing will read are one. Without this, nesting multiplies them. */
function entering(statement: Statement, states: State[], context: Context): State[] {
  const { source } = context.site;
  const reads = (state: State, at: Site, depth = 0): boolean =>
    READS_STATUS.test(textAt(at)) ||
    (textAt(at).match(/[\w:.-]+/g) ?? []).some((word) => {
      const called = state.functions.get(word);
      return called && (depth > 2 || reads(state, siteOf(called.source, headOf(called.body)), depth + 1));
    });
  const head = siteOf(source, headOf(statement));
  return states.length < 2 ? states : next(states, (state) => [reads(state, head) ? state : withStatus(state, 0)]);
}

export function sequence(statements: readonly Statement[], first: State, context: Context): State[] {
  const { walk } = context.audit;
  if (statements.length === 0) return [withStatus(first, 0)];
  return statements.reduce(
    (states, statement, index) =>
      next(entering(statement, states, context), (state) => {
        const site = siteOf(context.site.source, statement.command);
        const run = (start: State, inner: Context) => walk(statement.command, start, inner);
        if (statement.background) return inBackground(state, { ...context, site }, run);
        const following = statements[index + 1];
        return run(state, context).map((after) =>
          following && !after.leaving && after.refusal
            ? blame(state, after, whyItGoesOn(statement, following, after, context), site)
            : after,
        );
      }),
    [first],
  );
}

export function andOr({ commands, operators }: AndOr, first: State, context: Context): State[] {
  return commands.reduce(
    (states, command, index) =>
      next(states, (state) => {
        const operator = operators[index - 1];
        if (operator && (operator === '&&') !== (state.status === 0)) return [state];
        const tested = context.tested || index < commands.length - 1;
        const site = siteOf(context.site.source, command);
        return context.audit
          .walk(command, state, { ...context, tested })
          .map((after) =>
            state.refusal && operator === '||' && after.status === 0 ? blame(first, after, 'or', site) : after,
          );
      }),
    [first],
  );
}

function stagesOf({ commands }: Pipeline, first: State, context: Context): State[] {
  const { walk } = context.audit;
  const ends = commands.reduce<State[]>(
    (states, command, index) =>
      next(states, (state) => {
        const isLast = index === commands.length - 1;
        const start = {
          ...state,
          status: first.status,
          stages: first.stages,
          printed: isLast ? first.printed : undefined,
        };
        const run = (begun: State, inner: Context) => walk(command, begun, inner);
        const results =
          isLast && first.options.includes('lastpipe') ? run(start, context) : subshell(start, context, run);
        return results.map((after) => ({ ...after, stages: [...state.stages, after.status] }));
      }),
    [{ ...first, stages: [] }],
  );
  return ends.map((end) => {
    const status = first.options.includes('pipefail') ? (end.stages.findLast(Boolean) ?? 0) : end.status;
    const kind = context.dialect === 'sh' ? 'plainPipe' : 'pipe';
    const hides = !first.options.includes('pipefail') && end.stages.slice(0, -1).some(Boolean);
    return { ...(hides ? blame(first, end, kind, context.site) : end), status };
  });
}

export function pipeline(node: Pipeline, state: State, outer: Context): State[] {
  const negations = node.prefixes.filter(({ type }) => type === 'Negation').length;
  const context = negations > 0 ? { ...outer, tested: true } : outer;
  const [only] = node.commands;
  const ends =
    only && node.commands.length === 1
      ? context.audit.walk(only, state, context)
      : afterCommand(stagesOf(node, state, context), context);
  if (negations % 2 === 0) return ends;
  return next(ends, (end) => [
    { ...(outer.tested ? end : blame(state, end, 'negation', outer.site)), status: Number(end.status === 0) },
  ]);
}

export function ifClause(node: If, first: State, context: Context): State[] {
  const { walk } = context.audit;
  const done: State[] = [];
  let open = [first];
  for (const branch of [node, ...node.elif]) {
    const tried = next(open, (state) => walk(branch.clause, state, { ...context, tested: true })).map((state) =>
      blame(first, state, 'branch', context.site),
    );
    const taken = (state: State) => state.status === 0 || state.leaving !== undefined;
    done.push(...next(tried.filter(taken), (state) => walk(branch.then, state, context)));
    open = tried.filter((state) => !taken(state));
  }
  return merged([
    ...done,
    ...next(open, (state) => (node.else ? walk(node.else, state, context) : [withStatus(state, 0)])),
  ]);
}

export function caseClause(node: Case, first: State, context: Context): State[] {
  return argumentScopes(node.word, first, context).flatMap((scope) => {
    const subject = textOf(node.word, scope);
    const done: State[] = [];
    let open = [scope.state];
    let falling: State[] = [];
    for (const { pattern, body, terminator } of node.items) {
      const truth = any(pattern.map((word) => matches(subject, patternOf(word, scope))));
      const ends = next([...falling, ...(truth === false ? [] : open)], (state) =>
        context.audit.walk(body, state, context),
      );
      open = [...(truth ? [] : open), ...(terminator === ';;&' ? ends : [])];
      falling = terminator === ';&' ? ends : [];
      if (terminator !== ';&' && terminator !== ';;&') done.push(...ends);
    }
    return merged([...done, ...falling, ...next(open, (state) => [withStatus(state, 0)])]);
  });
}
