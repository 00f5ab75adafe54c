import { baseName, isAbsolute, join, parentOf } from '../../paths.ts';
import { hasOption, readArguments, valuesOf } from '../options.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import { type Content, concat } from '../state/content.ts';
import { kindAt, outputOf, pathIn, recordAppend, recordRead, recordWrite } from '../state/record.ts';
import { assign, type Context, cwdOf, type Handler, type Outcome, standIn } from '../state/shell.ts';
import { Gapped, isKnown, joinText, Listing, listed, maySplit, piecesOf, rowOf, type Text } from '../text.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '0': '\0' };

/** Text with its backslash escapes read. The rarer ones differ between shells, so they make it unknown. */
function unescaped(text: Text, context: Context, known = ESCAPES): Text {
  const pieces = piecesOf(text);
  if (pieces.some((piece) => /\\(?:[abcefvxuUE1-7]|0\d)/.test(piece.replaceAll('\\\\', '')))) return outputOf(context);
  const read = pieces.map((piece) => piece.replace(/\\(.)/g, (all, letter: string) => rowOf(known, letter) ?? all));
  return isKnown(text) ? read.join('') : new Gapped(text.cause, read);
}

function echoed(args: readonly Text[], context: Context): Text {
  const start = args.findIndex((arg) => !isKnown(arg) || !/^-[neE]+$/.test(arg));
  const flags = (start < 0 ? args : args.slice(0, start)).join('');
  const text = joinText(start < 0 ? [] : args.slice(start), ' ');
  return joinText([/e[^E]*$/.test(flags) ? unescaped(text, context) : text, flags.includes('n') ? '' : '\n']);
}

function formatted([format = '', ...args]: readonly Text[], context: Context): Text {
  if (!isKnown(format) || args.some(maySplit)) return outputOf(context);
  const escapes = { ...ESCAPES, '"': '"', "'": "'" };
  const output: Text[] = [];
  let next = 0;
  do {
    for (const [index, piece] of format.split(/(%[-+ #\d.*]*.?)/s).entries()) {
      if (index % 2 === 0 || piece === '%%') {
        output.push(index % 2 === 0 ? unescaped(piece, context, escapes) : '%');
        continue;
      }
      const arg = args[next++] ?? '';
      const asItIs = piece === '%s' || (piece === '%d' && isKnown(arg) && /^(?:0|-?[1-9]\d*)$/.test(arg));
      if (piece === '%b') output.push(unescaped(arg, context));
      else output.push(asItIs ? arg : outputOf(context));
    }
  } while (next > 0 && next < args.length);
  return joinText(output);
}

/** A program that changes nothing, and whose output can be told. */
const printing =
  (print: (args: readonly Text[], context: Context, program: string) => Content): Handler =>
  (args, context, program) => {
    context.emit(print(args, context, program));
    return { sure: true };
  };

const line = (text: Text): Text => joinText([text, '\n']);

/** A program that prints a path made from its operands. */
const naming = (name: (path: string, context: Context, suffix: string) => Text): Handler =>
  printing((args, context) => {
    const given = readArguments(args, {});
    const [path, suffix = ''] = given.operands;
    const plain = given.options.every(({ name }) => name === '-f');
    return plain && isKnown(path) && isKnown(suffix)
      ? line(name(path.replace(/(?<=[^/])\/$/, ''), context, suffix))
      : outputOf(context);
  });

const plainName: Handler = (_, context, program) => {
  context.emit(line(standIn(context.shell, program)));
  return {};
};

const printf: Handler = (args, context) => {
  const [first, name, ...rest] = args;
  if (first === '-v' && isKnown(name)) assign(context.shell, name, formatted(rest, context));
  else context.emit(formatted(first === '--' ? args.slice(1) : args, context));
  return { sure: true };
};

const cat: Handler = (args, context) => {
  const { options, operands } = readArguments(args, {});
  const contents = (operands.length > 0 ? operands : ['-']).map((operand) => recordRead(context, operand));
  context.emit(options.length > 0 ? outputOf(context) : concat(contents));
  return {};
};

const tee: Handler = (args, context, program) => {
  const given = readArguments(args, {});
  const input = context.stdin ?? outputOf(context);
  const record = hasOption(given, '-a --append') ? recordAppend : recordWrite;
  for (const operand of given.operands) record(context, operand, input);
  if (program === 'tee') context.emit(input);
  return {};
};

/** `ls -d a b` and `ls *.log` print their operands, in some order. */
const ls: Handler = (args, context) => {
  const given = readArguments(args, {});
  const { operands, options } = given;
  const isName = (operand: Text) =>
    isKnown(operand) &&
    /^\.?[^/.\s]\S*$/.test(operand) &&
    !operand.includes('..') &&
    (hasOption(given, '-d') || kindAt(context, operand) !== 'folder');
  const output = outputOf(context);
  const plain =
    operands.length > 0 && operands.every(isName) && options.every(({ name }) => listed('-d -1 -t -r', name));
  context.emit(
    plain ? new Listing(new Gapped(output.cause, ['./', ''], { filled: true }), () => [...operands]) : output,
  );
  return {};
};

const mktemp: Handler = (args, context) => {
  const { shell } = context;
  const given = readArguments(args, syntaxOf('mktemp'));
  const [template] = given.operands;
  const [temporary = '/tmp'] = shell.world.temporary;
  const inPlace = isKnown(template) && (isAbsolute(template) || !hasOption(given, '-t -p --tmpdir'));
  const folder = pathIn(context, inPlace ? parentOf(template) : (valuesOf(given, '-p --tmpdir')[0] ?? temporary));
  const name = `tmp.${standIn(shell, 'random')}${shell.steps}`;
  const path = join(isKnown(folder) ? folder : temporary, name);
  shell.disk.put(path, hasOption(given, '-d --directory') ? { kind: 'folder' } : { kind: 'file', content: '' });
  context.emit(line(path));
  return { sure: true };
};

/** The programs whose output the line itself decides, or which print a plain name. */
export const PRINTERS: Readonly<Record<string, Handler>> = {
  echo: printing(echoed),
  printf,
  cat,
  tee,
  sponge: tee,
  ls,
  mktemp,
  pwd: printing((_, { shell }) => line(cwdOf(shell))),
  dirname: naming((path) => parentOf(path) || '.'),
  basename: naming((path, _, suffix) =>
    baseName(suffix && path.endsWith(suffix) ? path.slice(0, -suffix.length) : path),
  ),
  realpath: naming((path, context) => pathIn(context, path)),
  which: located,
  command: (args, context) => (args[0] === '-v' ? located(args.slice(1), context) : undefined),
  date: plainName,
  whoami: plainName,
  hostname: plainName,
  uname: plainName,
  id: plainName,
  nproc: plainName,
  seq: plainName,
  uuidgen: plainName,
};

/** `$(which git)` names git, in a folder that does not matter. */
function located([name = '', ...more]: readonly Text[], context: Context): Outcome {
  const folder = `/${standIn(context.shell, 'path')}/`;
  context.emit(more.length > 0 ? outputOf(context) : line(joinText([folder, name])));
  return {};
}
