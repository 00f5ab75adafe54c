// What a command works on, where its effects do not say.
import type { Command } from '../../effects.ts';
import { hasOption, readArguments, valuesOf } from '../options.ts';
import { pathOf } from '../places.ts';
import { isKnown, listed, rowOf, type Text } from '../text.ts';
import { syntaxAfter, syntaxOf } from './syntaxes.ts';

/** The options that send a program to another folder. */
export const FOLDER_OPTIONS: Readonly<Record<string, string>> = {
  npm: '-C --prefix',
  pnpm: '-C --dir',
  yarn: '--cwd',
  bun: '--cwd',
  turbo: '--cwd',
  make: '-C --directory',
  cargo: '--manifest-path',
};

export function folderWorkedIn({ program, args, cwd }: Command): Text {
  const given = readArguments(args, syntaxOf(isKnown(program) ? program : ''));
  return valuesOf(given, rowOf(FOLDER_OPTIONS, program)).reduce((from, folder) => pathOf(folder, from), cwd);
}

const REWRITING_GIT = 'pull merge rebase cherry-pick revert apply am';

/** Whether its purpose is to change source files that it picks for itself, as a formatter's or a merge's is. */
export function rewritesSources({ program, args }: Command): boolean {
  if (program !== 'git') return hasOption(readArguments(args, {}), '--write --fix');
  const [subcommand, ...rest] = readArguments(args, syntaxOf('git'), true).operands;
  const [action] = rest;
  if (subcommand === 'reset') return rest.some((word) => listed('--hard --keep --merge', word));
  // A new branch that names no start keeps the files as they are.
  if (isKnown(subcommand) && listed('switch checkout', subcommand))
    return readArguments(rest, syntaxAfter('git', subcommand)).operands.some((word) => word !== 'HEAD');
  return listed(REWRITING_GIT, subcommand) || (subcommand === 'stash' && listed('pop apply', action));
}
