import { asText } from '../state/content.ts';
import { contentOf, outputOf, pathIn } from '../state/record.ts';
import { assign, type Context, type Outcome, subshell, variablesIn } from '../state/shell.ts';
import { dropStart, isKnown, piecesOf, prefixOf, type Text } from '../text.ts';
import type { Inner } from '../unwrap.ts';

/** Applies a word such as `NAME=value`. */
export function assignWord(word: Text, { shell }: Context, exported: boolean): void {
  const name = /^\w+(?==)/.exec(prefixOf(word))?.[0];
  if (name) assign(shell, name, dropStart(word, name.length + 1), exported);
}

/** A new shell sees only the exported variables, and none of this one's settings. */
function childShell(text: Text, args: readonly Text[], inner: Inner, context: Context): Outcome {
  const { variables, exported, settings, read } = context.shell;
  for (const name of variablesIn(piecesOf(text).join(' '))) if (!exported.has(name)) variables.set(name, undefined);
  for (const name of ['errexit', 'pipefail']) settings.set(name, inner.settings?.includes(name) || undefined);
  variables.set('@', args);
  return read.script(text, context);
}

function run(inner: Inner, context: Context): Outcome {
  const { read } = context.shell;
  switch (inner.kind) {
    case 'command':
      return inner.words.length > 0 ? read.command(inner.words, context) : {};
    case 'script': {
      if (inner.text !== undefined) return childShell(inner.text, inner.args, inner, context);
      const text = asText(context.stdin ?? outputOf(context));
      return childShell(text, inner.args, inner, { ...context, stdin: undefined });
    }
    case 'file': {
      // With a folder before its name, a script that the line has written is found and read.
      const [name = '', ...args] = inner.words;
      const text = contentOf(context, name);
      if (isKnown(name) && name.startsWith('/dev/')) return childShell(asText(text), args, inner, context);
      return read.command([isKnown(text) ? pathIn(context, name) : name, ...args], context);
    }
  }
}

/** Follows what a wrapper or a shell runs. */
export function enter(inner: Inner, outer: Context): Outcome {
  const context = inner.wrapper?.hidesStatus ? { ...outer, decisive: false } : outer;
  if (inner.wrapper?.inPlace) return run(inner, context);
  const outcome = subshell(context, () => {
    if (inner.chdir !== undefined) context.shell.variables.set('PWD', pathIn(context, inner.chdir));
    for (const word of inner.assignments ?? []) assignWord(word, context, true);
    return run(inner, context);
  });
  return inner.wrapper?.hidesStatus ? {} : outcome;
}
