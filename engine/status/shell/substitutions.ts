import type { ParsedScript, SyntaxNode } from 'unbash';
import { isKnown } from '../../shell/text.ts';
import { type Context, doubt } from '../context.ts';
import { merged } from '../merge.ts';
import { inside, siteOf } from '../site.ts';
import { blame, type State, withOption } from '../state.ts';
import { unknown } from '../values.ts';
import { subshell } from './shells.ts';
import { type Scope, scopeOf } from './words.ts';

type Substitution = SyntaxNode & { readonly script: ParsedScript | undefined; readonly text: string };

/** The fields through which a command, word or expression holds words. */
const FIELDS =
  'name prefix suffix redirects parts value elements index operation operand pattern replacement offset length ' +
  'target body expression left right operands test consequent alternate';

const MAX_SCOPES = 32;
const found = new WeakMap<object, Substitution[]>();

function substitutionsIn(node: unknown): Substitution[] {
  if (typeof node !== 'object' || node === null) return [];
  if (Array.isArray(node)) return node.flatMap(substitutionsIn);
  return found.getOrInsertComputed(node, () => {
    if ('script' in node) return [node as Substitution];
    const below = FIELDS.split(' ').flatMap((field) => substitutionsIn(Reflect.get(node, field)));
    return [...new Set(below)];
  });
}

function substitute(node: Substitution, scope: Scope): Scope[] {
  const { state, context } = scope;
  const { script } = node;
  const site = siteOf(context.site.source, node);
  if (!script || script.errors?.length) {
    doubt({ ...context, site }, 'this substitution does not parse as shell', 'Correct the syntax.');
    return [scope];
  }
  // bash clears -e in a command substitution. dash keeps it, even where the outer command is tested.
  const isPlain = context.dialect === 'sh';
  const isProcess = node.type === 'ProcessSubstitution';
  const keeps = isPlain || isProcess || state.options.includes('inherit_errexit');
  const source = script.source === undefined ? site.source : inside(site, script.source);
  const start = { ...(keeps ? state : withOption(state, 'errexit', false)), printed: '' };
  const within = { ...context, site: { ...site, source }, tested: context.tested && !isPlain };
  return subshell(start, within, (first, inner) => context.audit.walk(script, first, inner)).map((after) => {
    const { refusal, passed, printed, written, status } = isProcess ? blame(state, after, 'substitution', site) : after;
    const output = isKnown(printed) && !isProcess ? printed.replace(/\n+$/, '') : unknown(node.text, isProcess);
    return {
      context,
      state: { ...state, refusal, passed, written },
      outputs: new Map(scope.outputs).set(node, output),
      substituted: isProcess ? scope.substituted : status,
    };
  });
}

/** Keeps the number of ways bounded in a command with many substitutions, by forgetting their outputs. */
function bounded(scopes: Scope[], context: Context): Scope[] {
  if (scopes.length <= MAX_SCOPES) return scopes;
  return [...new Set(scopes.map(({ substituted }) => substituted))].flatMap((substituted) =>
    merged(scopes.filter((scope) => scope.substituted === substituted).map(({ state }) => state)).map((state) => ({
      ...scopeOf(state, context),
      substituted,
    })),
  );
}

/** Runs the substitutions in some words, and gives each way that the words can then be expanded. */
export const scopesOf = (words: unknown, state: State, context: Context): Scope[] =>
  substitutionsIn(words).reduce(
    (scopes, node) =>
      bounded(
        scopes.flatMap((scope) => substitute(node, scope)),
        context,
      ),
    [scopeOf(state, context)],
  );

/** The same, for words whose substitutions' statuses nobody sees. */
export function argumentScopes(words: unknown, state: State, context: Context): Scope[] {
  return scopesOf(words, state, context).map((scope) => ({
    ...scope,
    state: blame(state, scope.state, 'substitution', context.site),
  }));
}
