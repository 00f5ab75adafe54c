import type { Command } from '../effects.ts';
import type { World } from '../files.ts';
import { type Mapping, Unknown } from '../value.ts';
import { type Arguments, type Option, readArguments } from './options.ts';
import { familyOf, programOf } from './programs/names.ts';
import { spellings } from './programs/spellings.ts';
import { subcommandNamed, syntaxAfter, syntaxOf } from './programs/syntaxes.ts';
import { findSubcommand } from './subcommand.ts';
import { isKnown } from './text.ts';
import { viewOf } from './view.ts';

export interface Selection {
  /** What `var` reads. */
  readonly view: Mapping;
  /** Set when it is unknown whether the selector names this command. */
  readonly doubt?: Unknown;
}

interface Selector {
  /** A program, or `*`. */
  readonly named: string;
  /** The words of its subcommand. */
  readonly wanted: readonly string[];
  readonly options: readonly Option[];
}

/** A long line meets each selector once for each of its commands. */
const selectors = new Map<string, Selector>();

function readSelector(selector: string): Selector {
  const [first = '', ...words] = selector.trim().split(/\s+/);
  const named = String(programOf(first));
  const leading = readArguments(words, syntaxOf(familyOf(named)), true);
  const rest = leading.operands.map(String);
  const { operands, options } = readArguments(rest, syntaxAfter(familyOf(named), rest[0]));
  return { named, wanted: operands.map(String), options: [...leading.options, ...options] };
}

/** A selector's program, and the one word of its subcommand that is in every spelling of it. */
export function filingOf(selector: string): { program: string; word?: string } {
  const { named, wanted } = readSelector(selector);
  const [last, ...others] = named === '*' ? [] : spellings(familyOf(named), wanted).map((words) => words.at(-1));
  if (others.some((word) => word !== last)) return { program: named };
  return { program: named, word: last && subcommandNamed(familyOf(named), last) };
}

/** The command's words as `filingOf` gives them. Undefined if it could hold any word. */
export function wordsOf({ program, args }: Command): string[] | undefined {
  if (!isKnown(program) || !args.every(isKnown)) return undefined;
  const family = familyOf(program);
  return args.map((word) => subcommandNamed(family, word));
}

/** Whether the command has the option, with the selector's value if that gives one. Otherwise the word that could be it. */
function carries({ options, unsure }: Arguments, { name, value }: Option): boolean | Unknown {
  const values = options.filter((option) => option.name === name).map((option) => option.value);
  if (value === undefined ? values.length > 0 : values.includes(value)) return true;
  if (values.includes(undefined))
    return new Unknown(`hardgate does not know the value of ${name}; write ${name}=VALUE`);
  return values.find((given) => given instanceof Unknown) ?? unsure[0] ?? false;
}

/** How a rule whose `command` is `selector` sees this command. Undefined if the rule is not about it. */
export function selectCommand(selector: string, command: Command, root: string, world: World): Selection | undefined {
  const actual = command.program;
  const { named, wanted, options } = selectors.getOrInsertComputed(selector, readSelector);
  const isAny = named === '*';
  if (!isAny && (isKnown(actual) ? actual !== named && familyOf(actual) !== named : wanted.length === 0)) {
    return undefined;
  }
  const meant = isAny ? actual : named;
  const program = isKnown(meant) ? familyOf(meant) : '';

  for (const spelling of spellings(program, wanted)) {
    const found = findSubcommand(program, command.args, spelling);
    if (!found || (found.doubt && !isKnown(actual))) continue;
    const syntax = syntaxAfter(program, spelling[0]);
    const after = readArguments(found.rest, syntax);
    const operands = after.operands.length === 0 && syntax.implied ? [syntax.implied] : after.operands;
    const all = { ...after, operands, options: [...found.options, ...after.options] };
    const lacking = options.map((option) => carries(all, option)).filter((answer) => answer !== true);
    if (lacking.includes(false)) continue;
    const doubt = isAny || isKnown(actual) ? (found.doubt ?? lacking[0]) : actual;
    return { view: viewOf(command, all, root, world), ...(doubt && { doubt }) };
  }
  return undefined;
}
