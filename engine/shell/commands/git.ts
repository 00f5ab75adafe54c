import { baseName } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { type Arguments, hasOption, readArguments, valuesOf } from '../options.ts';
import { pathOf } from '../places.ts';
import { BOOKKEEPING, LISTING, LOOKING, NAMING, READING, SUMMARISING } from '../programs/git-commands.ts';
import { syntaxAfter, syntaxOf } from '../programs/syntaxes.ts';
import {
  kindAt,
  noteChange,
  noteOpaque,
  outputOf,
  pathIn,
  recordInside,
  recordRead,
  recordWrite,
} from '../state/record.ts';
import { branchIn, hasBranch, repositoryAt, switchBranch } from '../state/repository.ts';
import {
  assign,
  type Context,
  cwdOf,
  type Handler,
  isArray,
  perhaps,
  type Shell,
  standIn,
  subshell,
} from '../state/shell.ts';
import { isKnown, joinText, listed, rowOf, suffixOf, type Text } from '../text.ts';
import { copy, remove } from './copy.ts';
import { enter } from './inner.ts';
import { expandPathspec } from './pathspec.ts';

const CREATING = '-b -B -c -C --create --force-create --orphan';

/** Where git runs, after its `-C` options. */
export const gitFolder = (args: readonly Text[], cwd: Text): Text =>
  valuesOf(readArguments(args, syntaxOf('git'), true), '-C').reduce((from, folder) => pathOf(folder, from), cwd);

/** The repository that `--git-dir` or `GIT_DIR` names in place of the one around `cwd`. */
export function gitDirOf(args: readonly Text[], cwd: Text, { variables, exported }: Shell): Text | undefined {
  const option = valuesOf(readArguments(args, syntaxOf('git'), true), '--git-dir').at(-1);
  const named = option ?? (exported.has('GIT_DIR') ? variables.get('GIT_DIR') : undefined);
  return !named || isArray(named) ? undefined : pathOf(named, cwd);
}

function setBranch(name: Text, { shell }: Context): void {
  switchBranch(name, cwdOf(shell), shell, gitDirOf([], cwdOf(shell), shell));
}

function restore(words: readonly Text[], context: Context): void {
  for (const { paths, searched } of words.map((word) => expandPathspec(word, context))) {
    for (const path of paths) {
      if (isKnown(path) && path.startsWith(':')) noteOpaque(context);
      else if (kindAt(context, path) === 'folder') recordInside(context, path);
      else recordWrite(context, path, outputOf(context));
    }
    if (searched !== undefined) recordInside(context, searched);
  }
}

/** The files whose content a subcommand prints, from the working tree or as `HEAD:path`. */
function filesShown(subcommand: string, given: Arguments, context: Context): Text[] {
  const { operands } = given;
  const patches = given.options.some(({ name }) => /^(?:-[puU]|--unified|--patch.*)$/.test(name));
  const summarises = !patches && subcommand !== 'blame' && (subcommand === 'log' || hasOption(given, SUMMARISING));
  const named = listed(READING, subcommand) && !summarises ? operands.slice(subcommand === 'grep' ? 1 : 0) : [];
  const cwd = cwdOf(context.shell);
  const stored = (listed('show cat-file', subcommand) ? operands : []).flatMap((operand) => {
    const path = isKnown(operand) && /^[^:]*:(.+)/.exec(operand)?.[1];
    if (!path) return [];
    return /^\.\.?\//.test(path) ? path : pathOf(path, repositoryAt(cwd, context.shell.world.files)?.top ?? cwd);
  });
  return [...named.filter((operand) => kindAt(context, operand) === 'file'), ...stored];
}

/** The paths that `git checkout` restores. With none, it changes the branch. */
function pathsOfCheckout({ operands, dashes }: Arguments, context: Context): readonly Text[] {
  const { files } = context.shell.world;
  const [name] = operands;
  const repository = repositoryAt(cwdOf(context.shell), files);
  const isBranch = isKnown(name) && repository && hasBranch(repository, name, files);
  return operands.slice(dashes ?? (name !== undefined && !isBranch && kindAt(context, name) ? 0 : 1));
}

function branchAfter(given: Arguments, context: Context): Text | undefined {
  const [name] = given.operands;
  if (hasOption(given, '-d --detach')) return 'HEAD';
  if (!isKnown(name)) return name;
  if (/^-$|@\{/.test(name) || context.shell.standIns.has(name)) {
    return new Unknown(`the branch after \`${context.text}\` is not known; name it`);
  }
  if (name === 'HEAD') return undefined;
  return hasOption(given, '-t --track') ? name.slice(name.indexOf('/') + 1) : name;
}

/** `git checkout` and `git switch`. */
function checkOut(subcommand: string, given: Arguments, context: Context): void {
  const [created] = valuesOf(given, CREATING);
  const paths = subcommand === 'checkout' && created === undefined ? pathsOfCheckout(given, context) : [];
  restore(paths, context);
  if (paths.length > 0) return;
  if (given.operands.length > 0) noteOpaque(context);
  const branch = created ?? branchAfter(given, context);
  if (branch !== undefined) setBranch(branch, context);
}

/** Whether a change of branch looks set to fail: the new one is there already, or the one named is not. */
function mayFail(subcommand: string, given: Arguments, { shell }: Context): boolean {
  const { files } = shell.world;
  const repository = listed('switch checkout', subcommand) && repositoryAt(cwdOf(shell), files);
  if (!repository) return false;
  const [created] = valuesOf(given, '-b -c --create');
  const earlier = shell.follows.value;
  // The step before may have deleted the one, or fetched the other.
  if (isKnown(created)) return hasBranch(repository, created, files, false) && !earlier?.includes(created);
  const [name] = subcommand === 'switch' && given.options.length === 0 ? given.operands : [];
  return isKnown(name) && name !== '-' && earlier === undefined && !hasBranch(repository, name, files);
}

function looks(subcommand: string, given: Arguments, args: readonly Text[]): boolean {
  if (listed(LOOKING, subcommand)) return !hasOption(given, '--output');
  if (subcommand === 'stash') return listed('list show', args[0]);
  const words = rowOf(LISTING, subcommand);
  if (words === undefined || hasOption(given, '-d -D -u --delete --set-upstream-to --unset-upstream --unset'))
    return false;
  return (
    given.operands.length <= Number(listed('config symbolic-ref', subcommand)) || args.some((arg) => listed(words, arg))
  );
}

function printed(subcommand: string, given: Arguments, context: Context): Text {
  const { shell } = context;
  const cwd = cwdOf(shell);
  if (hasOption(given, '--show-toplevel')) return repositoryAt(cwd, shell.world.files)?.top ?? outputOf(context);
  if (hasOption(given, '--show-current') || (hasOption(given, '--abbrev-ref') && given.operands[0] === 'HEAD')) {
    const branch = branchIn(cwd, shell, gitDirOf([], cwd, shell))();
    if (isKnown(branch)) return branch;
  }
  const hashes =
    subcommand === 'log' &&
    valuesOf(given, '--format --pretty').some((value) => listed('%H %h format:%H format:%h', value));
  const paths = given.options.some(({ name }) => /^--(?:show-(?:cdup|prefix)|.*git-)/.test(name));
  return hashes || (listed(NAMING, subcommand) && !paths) ? standIn(shell, 'ref') : outputOf(context);
}

function change(subcommand: string, given: Arguments, args: readonly Text[], context: Context): void {
  const { operands } = given;
  (listed(`${BOOKKEEPING} rm mv restore checkout switch`, subcommand) ? noteChange : noteOpaque)(context);
  // `git add` takes a file as it is now, whatever is appended later.
  context.shell.unseen.clear();
  if (listed('rm mv', subcommand) && hasOption(given, '-n --dry-run --cached')) return;
  if (subcommand === 'rm')
    remove(
      args.flatMap((word) => expandPathspec(word, context).paths),
      context,
      'rm',
    );
  else if (subcommand === 'mv') copy(args, context, 'mv');
  else if (subcommand === 'checkout' || subcommand === 'switch') checkOut(subcommand, given, context);
  else if (subcommand === 'restore') {
    if (!hasOption(given, '-S --staged') || hasOption(given, '-W --worktree')) restore(operands, context);
  } else if (subcommand === 'branch' && hasOption(given, '-m -M --move') && operands.length === 1) {
    setBranch(operands[0] ?? '', context);
  } else if (subcommand === 'init' && operands.length === 0 && !kindAt(context, '.git')) {
    const [name] = valuesOf(given, '-b --initial-branch');
    const cwd = cwdOf(context.shell);
    if (name !== undefined && isKnown(cwd)) context.shell.branches.set(cwd, name);
  } else if (subcommand === 'rebase') {
    for (const script of valuesOf(given, '-x --exec'))
      enter({ kind: 'script', text: script, args: [] }, perhaps(context));
  } else if (subcommand === 'worktree' && operands[0] === 'add') {
    const folder = pathIn(context, operands[1] ?? '');
    const name = valuesOf(given, CREATING)[0] ?? operands[2] ?? baseName(suffixOf(folder));
    if (isKnown(folder)) context.shell.branches.set(folder, name);
  }
}

export const git: Handler = (all, context) => {
  const { shell } = context;
  const [subcommand = 'help', ...args] = readArguments(all, syntaxOf('git'), true).operands;
  if (!isKnown(subcommand)) return undefined;
  const given = readArguments(args, syntaxAfter('git', subcommand));
  const start = shell.trail.mark;
  let open: number | undefined;
  subshell(context, () => {
    shell.variables.set('PWD', gitFolder(all, cwdOf(shell)));
    const gitDir = gitDirOf(all, cwdOf(shell), shell);
    if (gitDir !== undefined) assign(shell, 'GIT_DIR', gitDir, true);
    for (const file of filesShown(subcommand, given, context)) recordRead(context, file);
    if (mayFail(subcommand, given, context)) open = start;
    const looking = looks(subcommand, given, args);
    if (!looking) change(subcommand, given, args, context);
    context.emit(looking ? joinText([printed(subcommand, given, context), '\n']) : outputOf(context));
    return {};
  });
  return { open };
};

/** `gh pr checkout` moves to a branch whose name the line does not give. */
export const gh: Handler = ([first, second], context) => {
  if (first === 'pr' && second === 'checkout') setBranch(standIn(context.shell, 'branch'), context);
  return undefined;
};
