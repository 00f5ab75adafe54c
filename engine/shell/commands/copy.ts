import { baseName, parentOf } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { type Arguments, hasOption, readArguments, valuesOf } from '../options.ts';
import { pathOf } from '../places.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import {
  contentOf,
  kindAt,
  noteChange,
  noteOpaque,
  outputOf,
  pathIn,
  recordDelete,
  recordFolder,
  recordInside,
  recordRead,
  recordTouch,
  recordTree,
  recordWrite,
} from '../state/record.ts';
import type { Context, Handler } from '../state/shell.ts';
import { dropStart, isKnown, joinText, prefixOf, suffixOf, type Text } from '../text.ts';

const isRemote = (operand: Text): boolean => /^[^/]{2,}:/.test(prefixOf(operand));

/** The last name in a path. It is `.` for `dir/.`, so that the folder's contents are meant. */
function lastName(path: Text): Text {
  const end = suffixOf(path).replace(/\/+$/, '');
  return isKnown(path) || end.includes('/') ? baseName(end) : new Unknown(path.cause);
}

/** Each source of a copy, with the path that it gets. */
function destinations(given: Arguments, context: Context, program: string): [Text, Text][] {
  const [folder] = program === 'rsync' ? [] : valuesOf(given, '-t --target-directory');
  const lone = program === 'ln' && given.operands.length === 1;
  const sources = folder !== undefined || lone ? given.operands : given.operands.slice(0, -1);
  const target = folder ?? (lone ? '.' : (given.operands.at(-1) ?? ''));
  const intoFolder =
    !hasOption(given, '--no-target-directory') &&
    (program === 'rsync' || !hasOption(given, '-T')) &&
    (folder !== undefined || sources.length > 1 || kindAt(context, target) === 'folder');
  return sources.map((source) => {
    const isFolder = kindAt(context, source) === 'folder';
    if (program === 'rsync' && suffixOf(source).endsWith('/')) return [source, target];
    const inside = intoFolder || (isFolder ? program === 'rsync' : suffixOf(target).endsWith('/'));
    const name = hasOption(given, '--parents') ? source : lastName(source);
    return [source, inside ? joinText([target, '/', name]) : target];
  });
}

/** `cp`, `mv` and the others that give a file a second name. */
export const copy: Handler = (args, context, program) => {
  const given = readArguments(args, syntaxOf(program));
  const remote = program === 'rsync' || program === 'scp';
  if (program === 'install' && hasOption(given, '-d --directory')) return makeFolders(args, context, program);
  if (program === 'rsync' && hasOption(given, '-n --dry-run')) return {};
  const symbolic = program === 'ln' && hasOption(given, '-s --symbolic');
  const whole = program === 'mv' || hasOption(given, '-r -R -a --recursive --archive');
  const { links } = context.shell;
  const spares =
    program !== 'ln' &&
    (hasOption(given, '-n --no-clobber --ignore-existing') || valuesOf(given, '--update').includes('none'));
  const mirrors = given.options.some(({ name }) => /^--del(?:ete(?:-\w+)?)?$/.test(name));
  // Which files a filtered rsync copies or removes is not followed.
  const filtered = given.options.some(({ name }) =>
    /^--(?:exclude|include|filter|files-from|ignore-existing)/.test(name),
  );

  for (const [named, target] of destinations(given, context, program)) {
    const link = pathIn(context, target);
    const source = symbolic && isKnown(link) ? pathOf(named, parentOf(link)) : named;
    const from = pathIn(context, source);
    if (from === link) continue;
    const isFolder = isKnown(from) && kindAt(context, from) === 'folder';
    const reads = program !== 'mv' && program !== 'ln' && !(remote && isRemote(source));
    const content = reads ? recordRead(context, source) : contentOf(context, source);
    if (spares && kindAt(context, target) === 'file') continue;
    if (isKnown(link) && (program === 'ln' || program === 'mv')) links.delete(link);
    if (remote && isRemote(target)) noteOpaque(context);
    else if (isFolder ? filtered : kindAt(context, target) === 'folder') recordInside(context, target);
    else if (!isFolder || program === 'ln') recordWrite(context, target, content);
    else if (whole) {
      if (mirrors && kindAt(context, target)) recordDelete(context, target);
      recordTree(context, from, target);
    }
    if (program === 'ln' && isKnown(link) && isKnown(from)) links.set(link, links.get(from) ?? from);
    if (program === 'mv' || hasOption(given, '--remove-source-files')) recordDelete(context, source);
  }
  context.emit(remote || hasOption(given, '-v --verbose') ? outputOf(context) : '');
  return {};
};

export const remove: Handler = (args, context, program) => {
  const given = readArguments(args, syntaxOf(program));
  const recursive = program === 'rm' && (hasOption(given, '-r -R --recursive') || given.unsure.length > 0);
  for (const operand of given.operands) {
    const path = pathIn(context, operand);
    const kind = kindAt(context, path);
    const emptied = isKnown(path) && kind === 'folder' && !recursive && context.shell.disk.list(path).length === 0;
    if (kind === 'folder' ? recursive || emptied : program !== 'rmdir') recordDelete(context, operand);
    else noteChange(context);
  }
  return { sure: hasOption(given, '-f --force') };
};

const makeFolders: Handler = (args, context, program) => {
  const given = readArguments(args, syntaxOf(program));
  const sure = hasOption(given, '-p --parents') || !given.operands.some((operand) => kindAt(context, operand));
  for (const operand of given.operands) recordFolder(context, operand);
  return { sure };
};

const touch: Handler = (args, context, program) => {
  const given = readArguments(args, program === 'touch' ? syntaxOf(program) : {});
  // The mode in `chmod -x file` looks like an option.
  const skipsMode = program !== 'touch' && !given.options.some(({ name }) => /^-[rwx]$|^--reference$/.test(name));
  const creates = program === 'touch' && !hasOption(given, '-c --no-create');
  for (const operand of given.operands.slice(Number(skipsMode))) recordTouch(context, operand, creates);
  return { sure: true };
};

const truncate: Handler = (args, context) => {
  const given = readArguments(args, syntaxOf('truncate'));
  const content = valuesOf(given, '-s --size')[0] === '0' ? '' : outputOf(context);
  for (const operand of given.operands) recordWrite(context, operand, content);
  return {};
};

const dd: Handler = (args, context) => {
  const [from, to] = ['if=', 'of='].map((key) => args.findLast((arg) => prefixOf(arg).startsWith(key)));
  const input = recordRead(context, from === undefined ? '-' : dropStart(from, 3));
  const content = args.every((arg) => /^(?:if|of|bs|status)=/.test(prefixOf(arg))) ? input : outputOf(context);
  if (to === undefined) context.emit(content);
  else recordWrite(context, dropStart(to, 3), content);
  return {};
};

/** The programs that copy, move, make and remove files. */
export const COPIERS: Readonly<Record<string, Handler>> = {
  cp: copy,
  mv: copy,
  ln: copy,
  install: copy,
  rsync: copy,
  scp: copy,
  rm: remove,
  rmdir: remove,
  unlink: remove,
  rimraf: (args, context) => remove(['-r', ...args], context, 'rm'),
  trash: (args, context) => remove(['-r', ...args], context, 'rm'),
  mkdir: makeFolders,
  touch,
  chmod: touch,
  chown: touch,
  chgrp: touch,
  truncate,
  dd,
};
