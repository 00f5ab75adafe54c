import { fileNamedBy } from '../../glob.ts';
import { type Arguments, hasOption, readArguments, valuesOf } from '../options.ts';
import { FILE_USES, type FileUse } from '../programs/file-uses.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import {
  contentOf,
  kindAt,
  noteChange,
  noteOpaque,
  outputOf,
  recordInside,
  recordRead,
  recordWrite,
} from '../state/record.ts';
import type { Context, Handler } from '../state/shell.ts';
import { Gapped, isKnown, Listing, listed, rowOf, type Text } from '../text.ts';
import { isSpared } from './spared.ts';

/** What is left of the input after a filter, if it was plain names or the paths from `find`. */
function filtered({ stdin, shell }: Context, program: string): Text | undefined {
  if (isKnown(stdin)) return shell.standIns.has(stdin.trim()) ? stdin : undefined;
  if (!(stdin instanceof Gapped && stdin.filled) || !listed('grep head tail sort uniq', program)) return undefined;
  return stdin instanceof Listing && listed('sort uniq', program)
    ? stdin
    : new Gapped(stdin.cause, stdin.pieces, stdin);
}

/** The operands that are files, and the programs or patterns that are not. */
function sortOperands(given: Arguments, use: FileUse): { files: readonly Text[]; scripts: readonly Text[] } {
  // BSD's `sed -i ''` gives the suffix of the backup as a word of its own.
  const [first] = given.operands;
  const skips = (first === '' && hasOption(given, use.inPlace)) || listed(use.subcommands, first);
  const operands = given.operands.slice(skips ? 1 : (use.skips ?? 0));
  if (use.patternUnless === undefined || hasOption(given, use.patternUnless)) {
    return { files: operands, scripts: valuesOf(given, use.patternUnless) };
  }
  return { files: operands.slice(1), scripts: operands.slice(0, 1) };
}

/** `tar xf a.tar` is `tar -xf a.tar`. */
const withDash = (args: readonly Text[]): readonly Text[] =>
  args.map((arg, at) => (at === 0 && isKnown(arg) && !arg.startsWith('-') ? `-${arg}` : arg));

/** Follows a program by its row in the table of file uses. */
export const useFiles: Handler = (args, context, program) => {
  const use = rowOf(FILE_USES, program);
  if (!use) return undefined;
  const given = readArguments(program === 'tar' ? withDash(args) : args, syntaxOf(program));
  const { files, scripts } = sortOperands(given, use);
  const rewrites = (use.operands === 'write' || hasOption(given, use.inPlace)) && !hasOption(given, use.dryRun);
  const output = outputOf(context);

  const inputs = rewrites || use.operands === 'ignore' ? [] : files.slice(0, use.operands === 'inOut' ? 1 : undefined);
  const attached = valuesOf(given, use.readsAt).flatMap(
    (value) => (isKnown(value) && /^(?:[^=]*=)?@([^;]+)/.exec(value)?.[1]) || [],
  );
  const globs = hasOption(given, use.summarises) ? [] : valuesOf(given, use.searches);
  const searched = globs.flatMap((glob) => (isKnown(glob) && fileNamedBy(glob)) || []);
  for (const file of [...inputs, ...valuesOf(given, use.reads), ...attached, ...searched]) recordRead(context, file);

  const { active } = use;
  const fills = use.fillsWith === undefined || hasOption(given, use.fillsWith);
  for (const folder of fills ? valuesOf(given, use.fills) : []) recordInside(context, folder);
  if (use.opaque || (active && scripts.some((script) => !isKnown(script) || active.test(script)))) noteOpaque(context);
  const [backup] = valuesOf(given, program === 'awk' ? '' : use.inPlace);
  if (rewrites) noteChange(context);
  for (const file of rewrites ? files.filter((operand) => kindAt(context, operand) !== 'folder') : []) {
    if (isKnown(backup) && backup !== '' && isKnown(file))
      recordWrite(context, file + backup, contentOf(context, file));
    if (!(program === 'sed' && !hasOption(given, '-n -f --quiet --silent --file') && isSpared(file, scripts, context)))
      recordWrite(context, file, output, true);
  }
  for (const file of [...valuesOf(given, use.writes), ...(use.operands === 'inOut' ? files.slice(1) : [])]) {
    if (file !== '-') recordWrite(context, file, output);
  }
  context.emit((use.filters && inputs.length === 0 && filtered(context, program)) || output);
  return {};
};
