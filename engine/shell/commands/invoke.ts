import type { Command } from '../../effects.ts';
import { familyOf, programOf } from '../programs/names.ts';
import { isReadOnly } from '../programs/read-only.ts';
import { FOREIGN_SHELLS } from '../programs/wrappers.ts';
import { asText } from '../state/content.ts';
import { contentOf, noteOpaque, outputOf, pathIn } from '../state/record.ts';
import { branchIn } from '../state/repository.ts';
import { type Context, cwdOf, deeper, type Handler, type Outcome } from '../state/shell.ts';
import { isKnown, joinText, listed, maySplit, piecesOf, rowOf, type Text } from '../text.ts';
import { type Inner, unwrap } from '../unwrap.ts';
import { BUILTINS } from './builtins.ts';
import { COPIERS } from './copy.ts';
import { useFiles } from './file-use.ts';
import { find, xargs } from './finders.ts';
import { gh, git, gitDirOf, gitFolder } from './git.ts';
import { enter } from './inner.ts';
import { PRINTERS } from './printers.ts';

/** A command, part of which is known only once it has been followed. */
type Draft = { -readonly [Key in keyof Command]: Command[Key] };

const handlerOf = (program: string): Handler | undefined =>
  rowOf(BUILTINS, program) ??
  rowOf(PRINTERS, program) ??
  rowOf(COPIERS, program) ??
  rowOf({ git, gh, find, xargs }, program);

/** A script that the line itself has written is read like the rest of the line. */
function writtenScript([name = '', ...args]: readonly Text[], context: Context): Inner | undefined {
  const text = isKnown(name) && name.includes('/') ? contentOf(context, name) : undefined;
  return isKnown(text) && /^#!.*\b(?:ba|z|da)?sh\b|^(?!#!)/.test(text) ? { kind: 'script', text, args } : undefined;
}

function perform(program: Text, words: readonly Text[], context: Context): Outcome {
  const { shell } = context;
  const args = words.slice(1);
  const family = isKnown(program) ? familyOf(program) : '';
  const isInstalled = (name: string) => {
    const path = pathIn(context, `node_modules/.bin/${name}`);
    return isKnown(path) && shell.disk.kind(path) === 'file';
  };
  const inner = writtenScript(words, context) ?? unwrap(family, args, isInstalled);
  if (inner) return enter(inner, context);
  const handled = handlerOf(family)?.(args, context, family) ?? useFiles(args, context, family);
  if (handled) return handled;

  // `$SUDO rm …` runs rm whether the variable names a wrapper or is empty.
  if (maySplit(program) && isKnown(args[0]) && /^[\w./]/.test(args[0])) invoke(args, { ...context, decisive: false });
  if (listed(FOREIGN_SHELLS, family)) {
    const foreign = piecesOf(joinText([...args, asText(context.stdin ?? '')], ' ')).join(' ');
    shell.effects.add({ kind: 'unreadable', cause: `hardgate cannot read what ${family} runs`, foreign });
  }
  if (!isReadOnly(family, args)) noteOpaque(context);
  context.emit(outputOf(context));
  return {};
}

/** Records a command whose words are expanded, then follows what it is known to do. */
export function invoke(words: readonly Text[], outer: Context): Outcome {
  const context = deeper(outer);
  const { shell, text, stdin, needs, wholeFolders } = context;

  const [name = '', ...args] = words;
  const program = programOf(name);
  const cwd = program === 'git' ? gitFolder(args, cwdOf(shell)) : cwdOf(shell);
  const earlier = shell.follows.value;
  const command: Draft = {
    kind: 'command',
    program,
    args,
    cwd,
    text,
    branch: branchIn(cwd, shell, gitDirOf(program === 'git' ? args : [], cwd, shell)),
    readOnly: false,
    decisive: context.decisive && !shell.mayHaveEnded,
    ...(wholeFolders?.length && { wholeFolders }),
    ...(stdin !== undefined && { stdin: asText(stdin) }),
    ...(earlier !== undefined && { follows: earlier }),
    ...(needs && { needs }),
  };
  shell.effects.add(command);

  const changes = shell.changes;
  const outcome = perform(program, words, context);
  command.readOnly = shell.changes === changes;
  // `uv run pytest` succeeds only if `pytest` does, so what follows it can count on both.
  const wraps = outcome.proves?.text === text;
  if (wraps) command.needs = outcome.proves;
  return { ...outcome, proves: wraps ? command : (outcome.proves ?? command) };
}
