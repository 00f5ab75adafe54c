import { Unknown } from '../../value.ts';
import { hasOption, readArguments, valuesOf } from '../options.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import { asText } from '../state/content.ts';
import { outputOf, pathIn, recordRead } from '../state/record.ts';
import { assign, type Context, cwdOf, type Handler, isArray, type Outcome, perhaps, standIn } from '../state/shell.ts';
import { isKnown, joinText, maySplit, prefixOf, type Text } from '../text.ts';
import { valueNamed } from '../words/parameters.ts';
import { assignWord } from './inner.ts';

const SURE: Outcome = { sure: true };
const SHORT_SETTINGS = { e: 'errexit', a: 'allexport' };

/** Moving to a folder that is not there yet may fail, and the line then goes on where it was. */
function moveTo(folder: Text, context: Context): Outcome {
  const { shell } = context;
  const open = shell.trail.mark;
  const path = pathIn(context, folder);
  shell.variables.set('OLDPWD', cwdOf(shell));
  shell.variables.set('PWD', path);
  return isKnown(path) && shell.disk.kind(path) === 'folder' && shell.disk.isSurelyThere(path) ? SURE : { open };
}

const cd: Handler = (args, context) => {
  const [folder] = readArguments(args, {}, true).operands;
  const target =
    folder === undefined || folder === '-' ? valueNamed(folder ? 'OLDPWD' : 'HOME', context.shell) : folder;
  return moveTo(isArray(target) ? joinText(target) : target, context);
};

const stack: Handler = ([folder, ...more], context, program) => {
  const { variables } = context.shell;
  const folders = variables.get('DIRSTACK');
  const unknown = new Unknown(`the folder after \`${context.text}\` is not known`);
  context.emit(outputOf(context));
  if (program === 'pushd' && folder !== undefined && more.length === 0 && !/^[+-]/.test(prefixOf(folder))) {
    variables.set('DIRSTACK', isArray(folders) ? [cwdOf(context.shell), ...folders] : unknown);
    return moveTo(folder, context);
  }
  const plain = program === 'popd' && folder === undefined && isArray(folders);
  variables.set('DIRSTACK', plain ? folders.slice(1) : unknown);
  variables.set('PWD', plain ? (folders[0] ?? cwdOf(context.shell)) : unknown);
  return SURE;
};

const declare: Handler = (args, context, program) => {
  const { shell, locals } = context;
  const given = readArguments(args, {}, true);
  const exported = program === 'export' || hasOption(given, '-x');
  if (given.operands.length === 0 || hasOption(given, '-p -f')) context.emit(outputOf(context));
  for (const word of given.operands) {
    const name = /^\w+/.exec(prefixOf(word))?.[0];
    if (!name) continue;
    if (locals && !locals.has(name) && program !== 'export' && program !== 'readonly' && !hasOption(given, '-g')) {
      locals.set(name, shell.variables.get(name));
      if (word === name) shell.variables.set(name, '');
    }
    if (hasOption(given, '-n -i -l -u -A')) assign(shell, name, new Unknown(`$${name} has a special type`), exported);
    else if (word !== name) assignWord(word, context, exported);
    else if (exported) shell.exported.add(name);
  }
  return SURE;
};

const readInto: Handler = (args, context, program) => {
  const given = readArguments(args, program === 'read' ? syntaxOf(program) : {});
  for (const name of [...given.operands, ...valuesOf(given, '-a'), 'REPLY', 'MAPFILE', 'OPTARG'].filter(isKnown)) {
    assign(context.shell, name, new Unknown(`$${name} is read when the line runs`));
  }
  return {};
};

const set: Handler = (args, context) => {
  const { settings, variables } = context.shell;
  if (args.length === 0) context.emit(outputOf(context));
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (!isKnown(word) || !/^[+-][a-z]+$/i.test(word)) {
      variables.set('@', args.slice(word === '--' ? at + 1 : at));
      break;
    }
    const names = Object.entries(SHORT_SETTINGS).flatMap(([letter, name]) => (word.includes(letter) ? [name] : []));
    const long = word.endsWith('o') ? args[++at] : undefined;
    for (const name of isKnown(long) ? [...names, long] : names) settings.set(name, word[0] === '-' || undefined);
  }
  return SURE;
};

const shift: Handler = ([count = '1'], { shell: { variables } }) => {
  const all = variables.get('@');
  const known = isArray(all) && !all.some(maySplit) && isKnown(count) && /^\d+$/.test(count);
  variables.set('@', known ? all.slice(Number(count)) : undefined);
  return {};
};

const unset: Handler = (args, { shell }) => {
  const given = readArguments(args, {});
  for (const name of given.operands.filter(isKnown)) {
    if (hasOption(given, '-f')) shell.functions.set(name, undefined);
    else shell.variables.set(name.replace(/\[.*/s, ''), name === 'IFS' || name.includes('[') ? undefined : '');
  }
  return SURE;
};

const source: Handler = ([file = '', ...args], context) => {
  const text = asText(recordRead(context, file));
  const { read } = context.shell;
  if (isKnown(text) || prefixOf(file).startsWith('/dev/')) return { ...read.script(text, context), exits: false };
  return read.command([pathIn(context, file), ...args], context);
};

const trap: Handler = (args, context) => {
  const [text, signal] = readArguments(args, {}, true).operands;
  const { traps, read } = context.shell;
  if (text !== undefined && text !== '-' && signal !== undefined) traps.push(() => read.script(text, perhaps(context)));
  return SURE;
};

const leave: Handler = ([status], { shell }) => {
  shell.mayHaveEnded ||= !isKnown(status) || !/^[1-9]\d?$/.test(status);
  shell.unseen.clear();
  return { exits: true };
};

const count: Handler = (args, { shell }) => {
  for (const word of args)
    for (const name of prefixOf(word).match(/[a-z_]\w*(?=\s*(?:[-+*/%]?=|\+\+|--))/gi) ?? [])
      assign(shell, name, standIn(shell, 'number'));
  return {};
};

/** The commands that change the shell itself. */
export const BUILTINS: Readonly<Record<string, Handler>> = {
  cd,
  pushd: stack,
  popd: stack,
  export: declare,
  declare,
  typeset: declare,
  local: declare,
  readonly: declare,
  read: readInto,
  mapfile: readInto,
  readarray: readInto,
  getopts: readInto,
  set,
  shift,
  unset,
  let: count,
  source,
  '.': source,
  eval: (args, context) => context.shell.read.script(joinText(args, ' '), context),
  trap,
  exit: leave,
  return: leave,
  true: () => SURE,
  ':': () => SURE,
};
