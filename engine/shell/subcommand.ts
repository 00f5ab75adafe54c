import type { Unknown } from '../value.ts';
import { isOption, type Option, optionsAt } from './options.ts';
import { subcommandNamed, syntaxAfter, syntaxOf } from './programs/syntaxes.ts';
import { isKnown, listed, maySplit, prefixOf, type Text } from './text.ts';

export interface Subcommand {
  /** The options before it. */
  readonly options: readonly Option[];
  /** The words after it. */
  readonly rest: readonly Text[];
  /** The unresolved word that was taken for it. */
  readonly doubt?: Unknown | undefined;
}

/** Finds the words of a subcommand. A word after an option that is not in the table may be its value, or not. */
export function findSubcommand(
  program: string,
  args: readonly Text[],
  wanted: readonly string[],
): Subcommand | undefined {
  const options: Option[] = [];
  let doubt: Unknown | undefined;
  let matched = 0;
  let mayBeValue = false;
  /** Another target has been named, so an unresolved word is more likely a setting for that one. */
  let hasTarget = false;
  let at = 0;
  for (; matched < wanted.length; at++) {
    const word = args[at];
    if (word === undefined) return undefined;
    const next = wanted[matched] ?? '';
    if (word === '--' && matched > 0) return undefined;
    if (isOption(word)) {
      const syntax = matched > 0 ? syntaxAfter(program, wanted[0]) : syntaxOf(program);
      const found = word === '--' ? undefined : optionsAt(args, at, syntax);
      const last = found?.options.at(-1);
      for (const option of found?.options ?? []) options.push(option);
      at += (found?.width ?? 1) - 1;
      mayBeValue = !!last && last.value === undefined && syntax.switches !== '*' && !listed(syntax.switches, last.name);
      continue;
    }
    if (isKnown(word)) {
      if (subcommandNamed(program, word) === subcommandNamed(program, next)) matched++;
      // `cargo +nightly publish` names a toolchain first.
      else if (!mayBeValue && !word.startsWith('+')) {
        if (!syntaxOf(program).targets) return undefined;
        hasTarget ||= !word.includes('=');
      }
    } else if (
      !hasTarget &&
      !args.includes(next, at) &&
      next.startsWith(prefixOf(word)) &&
      !(mayBeValue && isKnown(args[at + 1]))
    ) {
      if (maySplit(word) && at === args.length - 1) return { options, rest: [word], doubt: word };
      doubt ??= word;
      matched++;
    }
    mayBeValue = false;
  }
  return { options, rest: args.slice(at), doubt };
}
