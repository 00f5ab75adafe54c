import type { Command as CommandNode } from 'unbash';
import { Unknown } from '../../value.ts';
import {
  assign,
  type Context,
  type Definition,
  isArray,
  type Outcome,
  oneOf,
  perhaps,
  type Variable,
} from '../state/shell.ts';
import { isKnown, joinText, listed, type Text } from '../text.ts';
import { assignedValue } from '../words/assignments.ts';
import { expandWord } from '../words/words.ts';
import { redirected } from './redirects.ts';

/** Calls a function with its own parameters and `local` variables. */
function call({ body, source }: Definition, args: readonly Text[], context: Context): Outcome {
  const { shell } = context;
  const locals = new Map<string, Variable | undefined>([['@', shell.variables.get('@')]]);
  shell.variables.set('@', args);
  const outcome = shell.read.node(body, { ...context, source, locals });
  for (const [name, value] of locals) shell.variables.set(name, value);
  return { ...outcome, exits: outcome.exits && !/\breturn\b/.test(source.slice(body.pos, body.end)) };
}

function run(words: readonly Text[], context: Context): Outcome {
  const [name, ...args] = words;
  const { shell } = context;
  const [definition, ...others] = (isKnown(name) && shell.functions.get(name)) || [];
  if (!definition) return shell.read.command(words, context);
  if (others.length === 0) return call(definition, args, context);
  return oneOf(
    shell,
    [definition, ...others].map((each) => () => call(each, args, perhaps(context))),
  );
}

/** In `for f in *; do rm -r "$f"; done`, rm is given all of the folder, one entry at a time. */
function sweptBy({ args }: CommandNode, { sweep }: Context): Text[] {
  const isEntry = (text: string) =>
    /^(?:\.\/)?\$\{?(\w+)(?::\?)?\}?\/?$/.exec(text.replaceAll('"', ''))?.[1] === sweep?.variable;
  return sweep && args.some(({ text }) => isEntry(text)) ? [...sweep.folders] : [];
}

/** Expands a simple command's words, assignments and redirects, and runs it. */
export function simpleCommand(node: CommandNode, context: Context): Outcome {
  const { shell } = context;
  const { steps } = shell;
  const wholeFolders = sweptBy(node, context);
  const name = node.name ? expandWord(node.name, context) : [];
  const declared = new Map<string, Variable>();
  const args = node.args.flatMap((arg) => {
    if (arg.type === 'Word') return expandWord(arg, context, wholeFolders);
    const value = assignedValue(arg, context);
    if (!isArray(value) || !listed('declare typeset local export readonly', name[0])) {
      return [joinText([arg.name, '=', isArray(value) ? new Unknown(`${arg.text} is not known`) : value])];
    }
    declared.set(arg.name, value);
    return [arg.name];
  });
  const words = [...name, ...args];

  return redirected(node.redirects, context, (inside) => {
    const hidden = new Map<string, Variable | undefined>();
    for (const prefix of node.prefix) {
      if (prefix.type !== 'Assignment') continue;
      if (!hidden.has(prefix.name)) hidden.set(prefix.name, shell.variables.get(prefix.name));
      assign(shell, prefix.name, assignedValue(prefix, context), words.length > 0);
    }
    if (words.length === 0) {
      // `$(< file)` prints the file.
      if (node.prefix.length === 1 && node.redirects[0]?.operator === '<') inside.emit(inside.stdin ?? '');
      return { sure: shell.steps === steps || /="?\$\(mktemp\b/.test(context.text) };
    }
    const outcome = run(words, { ...inside, wholeFolders });
    for (const [variable, value] of [...hidden, ...declared]) shell.variables.set(variable, value);
    return outcome;
  });
}
