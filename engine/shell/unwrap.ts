import { hasOption, readArguments, valuesOf } from './options.ts';
import { RESPELT, RUN_BY_NAME, RUNNERS, SHELL_SYNTAX, SHELLS, WRAPPERS, type Wrapper } from './programs/wrappers.ts';
import { findSubcommand } from './subcommand.ts';
import { isKnown, joinText, listed, prefixOf, rowOf, type Text } from './text.ts';

/** What a wrapper or a shell runs. */
export type Inner = (
  | { readonly kind: 'command'; readonly words: readonly Text[] }
  /** With no `text`, the script is the standard input. */
  | { readonly kind: 'script'; readonly text?: Text | undefined; readonly args: readonly Text[] }
  /** A shell is given a script file, which `words` names first. */
  | { readonly kind: 'file'; readonly words: readonly Text[] }
) & {
  readonly wrapper?: Wrapper;
  readonly chdir?: Text | undefined;
  /** Words such as `NAME=value`. */
  readonly assignments?: readonly Text[];
  /** The options of `set -o` that a shell starts with. */
  readonly settings?: readonly Text[];
};

function insideShell(args: readonly Text[]): Inner | undefined {
  const given = readArguments(args, SHELL_SYNTAX, true);
  if (hasOption(given, '-n --version --help')) return undefined;
  const settings = [...valuesOf(given, '-o'), ...(hasOption(given, '-e') ? ['errexit'] : [])];
  const [first, ...rest] = given.operands;
  if (hasOption(given, '-c')) return { kind: 'script', text: first ?? '', args: rest.slice(1), settings };
  if (hasOption(given, '-s')) return { kind: 'script', args: given.operands, settings };
  if (first === undefined || first === '-') return { kind: 'script', args: rest, settings };
  return { kind: 'file', words: given.operands, settings };
}

function insideWrapper(wrapper: Wrapper, args: readonly Text[]): Inner | undefined {
  const { takes } = wrapper;
  const module = args.findIndex((arg) => isKnown(arg) && wrapper.module?.test(arg));
  const given = readArguments(module < 0 ? args : args.slice(0, module), wrapper, takes !== 'afterDashes');
  if (hasOption(given, wrapper.unless) || hasOption(given, '--help --version')) return undefined;
  if (module >= 0) {
    const attached = wrapper.module?.exec(prefixOf(args[module] ?? ''))?.[1];
    const named = [...(attached ? [attached] : []), ...args.slice(module + 1)];
    const words = given.operands.length > 0 ? [...given.operands, ...args.slice(module)] : named;
    return { kind: 'command', words, wrapper };
  }

  const chdir = valuesOf(given, wrapper.chdir).at(-1);
  let words = given.operands.slice(takes === 'afterDashes' ? (given.dashes ?? args.length) : (wrapper.skips ?? 0));
  const [script = listed(wrapper.script, words[0]) ? words[1] : undefined] = valuesOf(given, wrapper.script);
  if (script !== undefined) return { kind: 'script', text: script, args: [], wrapper, chdir };
  if (words[0] === '--' || (takes === 'assignments' && words[0] === '-')) words = words.slice(1);

  const start = takes === 'assignments' ? words.findIndex((word) => !/^\w+=/.test(prefixOf(word))) : 0;
  const [name, ...rest] = start < 0 ? [] : words.slice(start);
  if (name === undefined || name === '-') return undefined;
  if (takes === 'text') return { kind: 'script', text: joinText(words, ' '), args: [], wrapper };
  const program = takes === 'package' && isKnown(name) ? name.replace(/(?<=.)(?:@|==)[^/]*$/, '') : name;
  const inner = [
    program,
    ...(takes === 'package' && rest[0] === '--' && rowOf(WRAPPERS, program)?.takes !== 'afterDashes'
      ? rest.slice(1)
      : rest),
  ];
  return { kind: 'command', words: inner, wrapper, chdir, assignments: words.slice(0, start) };
}

/** What a command runs in its turn, if it is one that does. `isInstalled` says whether a package offers a program. */
export function unwrap(
  program: string,
  args: readonly Text[],
  isInstalled: (name: string) => boolean = () => false,
): Inner | undefined {
  if (listed(SHELLS, program)) return insideShell(args);
  const { words: usual, after = args[0], drops = 0 } = rowOf(RESPELT, program) ?? {};
  if (usual && args[0] === after) return { kind: 'command', words: [...usual.split(' '), ...args.slice(drops)] };
  const direct = rowOf(WRAPPERS, program);
  if (direct) return insideWrapper(direct, args);
  for (const [subcommand, wrapper] of Object.entries(rowOf(RUNNERS, program) ?? {})) {
    const found = findSubcommand(program, args, subcommand.split(' '));
    if (found && !found.doubt) return insideWrapper(wrapper, found.rest);
  }
  if (!listed(RUN_BY_NAME, program)) return undefined;
  const words = args[0] === 'run' ? args.slice(1) : args;
  const [name] = words;
  return isKnown(name) && (name === 'hardgate' || isInstalled(name)) ? { kind: 'command', words } : undefined;
}
