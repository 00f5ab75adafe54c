import { hasOption, readArguments, valuesOf } from '../options.ts';
import { FILE_USES } from '../programs/file-uses.ts';
import { familyOf, programOf } from '../programs/names.ts';
import { isReadOnly } from '../programs/read-only.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import { asText } from '../state/content.ts';
import { kindAt, noteChange, outputOf, recordDelete, recordRead, recordWrite } from '../state/record.ts';
import { type Context, type Handler, perhaps, subshell } from '../state/shell.ts';
import { fillIn, Gapped, isKnown, Listing, listed, piecesOf, rowOf, type Text } from '../text.ts';
import { readSearch } from './find-paths.ts';

/** Whether a command keeps the content of the files that it is given. A search of the disk is then seldom worth its time. */
function onlyLooks([name = '', ...args]: readonly Text[]): boolean {
  const program = programOf(name);
  if (!isKnown(program)) return false;
  const use = rowOf(FILE_USES, familyOf(program));
  if (use)
    return use.operands === undefined && !hasOption(readArguments(args, syntaxOf(familyOf(program))), use.inPlace);
  return listed('cat echo printf basename dirname chmod chown chgrp', program) || isReadOnly(program, args);
}

/** Runs a command for some items. Each takes the place of `mark`, or else they all follow its words. */
function runFor(words: readonly Text[], items: readonly Text[], mark: string | undefined, context: Context): void {
  const { read, trail } = context.shell;
  const start = trail.mark;
  const inside = { ...perhaps(context), stdin: undefined };
  const runs =
    mark === undefined ? [[...words, ...items]] : items.map((item) => words.map((word) => fillIn(word, mark, item)));
  for (const each of runs) subshell(inside, () => read.command(each, inside));
  trail.blur(start);
}

export const find: Handler = (args, context) => {
  const search = readSearch(args, context);
  for (const action of search.actions) {
    const { name, words } = action;
    const paths = (ifNamed = false) => (ifNamed && !search.named ? [search.shape] : search.paths(action));
    if (name === '-exec' && words.length > 0) {
      const items = paths(onlyLooks(words));
      // A program that treats its operands alike is followed once for all of them, which is much quicker.
      const alike = onlyLooks(words) || listed('rm sed', words[0]);
      const batched = (action.together || alike) && words.indexOf('{}') === words.length - 1;
      runFor(batched ? words.slice(0, -1) : words, items, batched ? undefined : '{}', {
        ...context,
        wholeFolders: search.wholeFolders,
      });
    } else if (name === '-delete') {
      noteChange(context);
      // It removes a folder only once that is empty, so the files are all that can be lost.
      for (const path of paths()) if (kindAt(context, path) !== 'folder') recordDelete(context, path);
    } else if (name.startsWith('-f')) recordWrite(context, words[0] ?? '', outputOf(context));
    else
      context.emit(
        listed('-print -print0', name) ? new Listing(search.shape, paths, search.wholeFolders) : outputOf(context),
      );
  }
  return {};
};

function itemsIn(input: Text, separator: RegExp | string, looks: boolean): Text[] {
  if (input instanceof Listing) return input.items(looks);
  if (input instanceof Gapped && input.filled) return [new Gapped(input.cause, piecesOf(input), input)];
  if (!isKnown(input)) return [new Gapped(input.cause, ['', ''], { splits: true })];
  if (isKnown(separator)) return input.split(separator).filter(Boolean);
  return (input.match(separator) ?? []).map((item) => item.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
}

export const xargs: Handler = (args, context) => {
  const given = readArguments(args, syntaxOf('xargs'), true);
  const words = given.operands.length > 0 ? given.operands : ['echo'];
  const [file = '-'] = valuesOf(given, '-a --arg-file');
  const input = asText(recordRead(context, file));
  const [named] = valuesOf(given, '-I -J -i --replace');
  const mark = hasOption(given, '-I -J -i --replace') ? (isKnown(named) && named) || '{}' : undefined;
  const [delimiter] = hasOption(given, '-0 --null') ? ['\0'] : valuesOf(given, '-d --delimiter');
  const separator = isKnown(delimiter)
    ? delimiter.replace('\\n', '\n')
    : mark
      ? /\S.*/g
      : /(?:"[^"]*"|'[^']*'|\\.|\S)+/g;
  const found = itemsIn(input, separator, onlyLooks(words));
  const items = found.map((item) => (mark && item instanceof Gapped && item.splits ? new Gapped(item.cause) : item));

  const [count] = valuesOf(given, '-n --max-args');
  const size = (mark === undefined && isKnown(count) && Number(count) > 0 && Number(count)) || items.length || 1;
  const wholeFolders = input instanceof Listing ? input.wholeFolders : [];
  for (let at = 0; at === 0 || at < items.length; at += size) {
    runFor(words, items.slice(at, at + size), mark, { ...context, wholeFolders });
  }
  return {};
};
