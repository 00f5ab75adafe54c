import type { Command } from 'unbash';
import { listed } from '../../shell/text.ts';
import type { Context } from '../context.ts';
import { textAt } from '../site.ts';
import { blame, type State, withStatus, withVariable } from '../state.ts';
import { spelling } from '../values.ts';
import { inBackground } from './lists.ts';
import { redirected, stdinOf } from './output.ts';
import { argumentScopes, scopesOf } from './substitutions.ts';
import { assign, fieldsOf, type Scope } from './words.ts';

const DECLARERS = 'local declare typeset export readonly';
const JSON_DENIAL = /permissionDecision\W+(?:deny|ask)|decision\W+(?:block|deny)/;

function declare(node: Command, scope: Scope): State {
  const name = node.name?.value;
  const flags = node.args.map(({ text }) => (text.startsWith('-') ? text : '')).join('');
  const isLocal = listed('local declare typeset', name) && !flags.includes('g');
  for (const word of node.args) {
    const [variable] = /^\w+/.exec(word.type === 'Word' ? word.value : word.name) ?? [];
    if (!variable) continue;
    const { shadowed, variables, exported } = scope.state;
    if (isLocal && !shadowed.has(variable))
      scope.state = { ...scope.state, shadowed: new Map(shadowed).set(variable, variables.get(variable)) };
    if ((name === 'export' || flags.includes('x')) && !exported.includes(variable))
      scope.state = { ...scope.state, exported: [...exported, variable] };
    if (word.type === 'Assignment') assign(word, scope);
    else if (word.value.includes('=')) scope.state = withVariable(scope.state, variable, undefined);
    else if (name === 'local') scope.state = withVariable(scope.state, variable, []);
  }
  return withStatus(scope.state, 0);
}

function invoke(node: Command, scope: Scope): State[] {
  const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) => fieldsOf(word, scope));
  const context = { ...scope.context, stdin: stdinOf(node.redirects, scope) };
  const before = scope.state;
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  for (const assignment of assignments) assign(assignment, scope);
  const names = assignments.map(({ name }) => name);
  if (names.length > 0) scope.state = { ...scope.state, exported: [...before.exported, ...names] };
  // A hook may also refuse by printing JSON, and then exits 0.
  if (context.audit.hook && JSON_DENIAL.test(textAt(context.site) + spelling(context.stdin ?? '')))
    scope.state = { ...scope.state, refusal: undefined };

  const run = (state: State, inner: Context) => context.audit.runCommand(words, state, inner);
  const isDetached = context.dialect === 'sh' && node.redirects.some(({ operator }) => operator.startsWith('&>'));
  const ends = redirected(node.redirects, scope, (state) =>
    isDetached ? inBackground(state, context, run, 'plainRedirect') : run(state, context),
  );
  return ends.map((end) =>
    names.reduce(
      (state, name) => ({ ...withVariable(state, name, before.variables.get(name)), exported: before.exported }),
      end,
    ),
  );
}

export function simpleCommand(node: Command, state: State, context: Context): State[] {
  if (!node.name) {
    return scopesOf(node, state, context).map((scope) => {
      for (const item of node.prefix) if (item.type === 'Assignment') assign(item, scope);
      const after = withStatus(scope.state, scope.substituted ?? 0);
      return after.status === 0 ? blame(state, after, 'substitution', context.site) : after;
    });
  }
  const declares = listed(DECLARERS, node.name.value);
  return argumentScopes(node, state, context).flatMap((scope) =>
    declares ? [declare(node, scope)] : invoke(node, scope),
  );
}
