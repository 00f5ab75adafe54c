import type { Unknown } from '../value.ts';
import { dropStart, isKnown, listed, maySplit, prefixOf, type Text } from './text.ts';

/** How a program reads its arguments. Each list is names with spaces between them. */
export interface Syntax {
  /** Options that take a value. */
  readonly values?: string;
  /** Options that take two values: `jq --arg name value`. */
  readonly pairs?: string;
  /** Short options whose value, if any, is in the same word: `sed -i.bak`. */
  readonly attached?: string;
  /** Options known to take no value. `*` says that all the others take none. */
  readonly switches?: string;
  /** Long options that may be cut short. */
  readonly long?: string;
  /** The operand that is meant when none is given. */
  readonly implied?: string;
  /** It runs each of its operands, so any of them counts as its subcommand: `make build deploy`. */
  readonly targets?: boolean;
  /** One dash starts a whole name, not a bundle: `find -name`. */
  readonly unbundled?: boolean;
  /** `--name` is also `-name`, and is given in both spellings. */
  readonly eitherDashes?: boolean;
}

export interface Option {
  readonly name: string;
  readonly value?: Text | undefined;
}

export interface Arguments {
  readonly options: readonly Option[];
  readonly operands: readonly Text[];
  /** Unresolved words that could be options. */
  readonly unsure: readonly Unknown[];
  /** How many operands stand before `--`, if it is there. */
  readonly dashes?: number | undefined;
}

export const isOption = (word: Text): boolean => word !== '-' && prefixOf(word).startsWith('-');

const mayBeOption = (word: Text): word is Unknown =>
  !isKnown(word) && (maySplit(word) || prefixOf(word) === '' || isOption(word));

function spelledOut(name: string, syntax: Syntax): string {
  const fitting = syntax.long?.split(' ').filter((long) => long.startsWith(name)) ?? [];
  return (fitting.length === 1 && fitting[0]) || name;
}

/** The options in the word at `at`, and how many words they take up. Undefined if their names are not all known. */
function optionsAsWritten(
  args: readonly Text[],
  at: number,
  syntax: Syntax,
): { options: Option[]; width: number } | undefined {
  const word = args[at] ?? '';
  const start = prefixOf(word);
  const withNext = (before: Option[], name: string) => ({
    options: [...before, { name, value: args[at + 1] }],
    width: 2,
  });

  if (start.startsWith('--') || syntax.unbundled || listed(syntax.values, start.length > 2 ? start : undefined)) {
    const equals = start.indexOf('=');
    const name = spelledOut(equals < 0 ? start : start.slice(0, equals), syntax);
    if (equals >= 0) return { options: [{ name, value: dropStart(word, equals + 1) }], width: 1 };
    if (!isKnown(word)) return undefined;
    if (listed(syntax.pairs, name)) return { options: [{ name, value: args[at + 2] }], width: 3 };
    return listed(syntax.values, name) ? withNext([], name) : { options: [{ name }], width: 1 };
  }

  const options: Option[] = [];
  for (let index = 1; index < start.length; index++) {
    const name = `-${start[index]}`;
    const takesValue = listed(syntax.values, name);
    const rest = dropStart(word, index + 1);
    if (takesValue && rest === '') return withNext(options, name);
    if (start[index + 1] === '=') return { options: [...options, { name, value: dropStart(rest, 1) }], width: 1 };
    if (takesValue || listed(syntax.attached, name)) return { options: [...options, { name, value: rest }], width: 1 };
    options.push({ name });
  }
  return isKnown(word) ? { options, width: 1 } : undefined;
}

export const optionsAt: typeof optionsAsWritten = (args, at, syntax) => {
  const found = optionsAsWritten(args, at, syntax);
  const [option] = syntax.eitherDashes && found ? found.options : [];
  if (option?.name.startsWith('--')) found?.options.push({ ...option, name: option.name.slice(1) });
  return found;
};

/** With `leading`, the first operand ends the options, as it does for a program that runs another. */
export function readArguments(args: readonly Text[], syntax: Syntax, leading = false): Arguments {
  const options: Option[] = [];
  const operands: Text[] = [];
  const unsure: Unknown[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (word === '--') {
      return { options, operands: operands.concat(args.slice(at + 1)), unsure, dashes: operands.length };
    }
    if (!isOption(word)) {
      if (leading) return { options, operands: args.slice(at), unsure };
      operands.push(word);
      if (mayBeOption(word)) unsure.push(word);
      continue;
    }
    const found = optionsAt(args, at, syntax);
    for (const option of found?.options ?? []) options.push(option);
    at += (found?.width ?? 1) - 1;
    const last = args[at] ?? '';
    if (!isKnown(last) && (!found || maySplit(last))) unsure.push(last);
  }
  return { options, operands, unsure };
}

export const hasOption = ({ options }: Arguments, names: string | undefined): boolean =>
  options.some((option) => listed(names, option.name));

export const valuesOf = ({ options }: Arguments, names: string | undefined): Text[] =>
  options.flatMap(({ name, value }) => (value !== undefined && listed(names, name) ? [value] : []));
