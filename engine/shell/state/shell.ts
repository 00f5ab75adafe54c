import type { SyntaxNode } from 'unbash';
import type { Command, Effect, Write } from '../../effects.ts';
import { Failure } from '../../failure.ts';
import type { World } from '../../files.ts';
import { Unknown } from '../../value.ts';
import { Either, isKnown, type Text } from '../text.ts';
import type { Content } from './content.ts';
import { Disk } from './disk.ts';
import { type Cell, latest, Table, Trail } from './trail.ts';

const MAX_OPTIONS = 8;
const MAX_STEPS = 200_000;
const MAX_DEPTH = 200;

export type Variable = Text | readonly Text[];

export interface Definition {
  readonly body: SyntaxNode;
  readonly source: string;
}

/** How a step ends. The shell's state after it is the state if it succeeded. */
export interface Outcome {
  /** It is taken to succeed. */
  readonly sure?: boolean | undefined;
  /** The shell, or the function, goes no further. */
  readonly exits?: boolean | undefined;
  /** The changes since this mark of the trail may not have happened if it failed. */
  readonly open?: number | undefined;
  /** The command that must have succeeded if it did. */
  readonly proves?: Command | undefined;
  /** Had it failed, the shell would have gone no further. */
  readonly guards?: boolean | undefined;
}

/** The ways back into the top of the reader, for the parts that find code inside a command. */
export interface Reader {
  node(node: SyntaxNode, context: Context): Outcome;
  script(text: Text, context: Context): Outcome;
  command(words: readonly Text[], context: Context): Outcome;
}

/** All that changes as a line is followed. */
export interface Shell {
  readonly world: World;
  readonly read: Reader;
  readonly effects: Set<Effect>;
  readonly trail: Trail;
  readonly disk: Disk;
  /** Shell variables. `PWD` is the working folder, `@` the parameters, and `DIRSTACK` the folders of `pushd`. */
  readonly variables: Table<Variable>;
  /** The variables that a child shell sees. */
  readonly exported: Set<string>;
  readonly functions: Table<readonly Definition[]>;
  /** The options of `set -o` that are on. */
  readonly settings: Table<true>;
  /** The branch that the line has checked out, by the top folder of the repository. */
  readonly branches: Table<Text>;
  /** The last step that could change files. */
  readonly follows: Cell<string | undefined>;
  /** The last write to each path, until something could have seen it. */
  readonly unseen: Map<string, Write>;
  /** What each link that the line may have made leads to. */
  readonly links: Map<string, string>;
  /** The words that stand in for a plain name which is known only when the line runs. */
  readonly standIns: Set<string>;
  /** The handlers of `trap`, which are read when their shell ends. */
  readonly traps: (() => void)[];
  steps: number;
  /** How many times a step could have changed files. */
  changes: number;
  /** An earlier `exit` or `return` may have ended the line. */
  mayHaveEnded: boolean;
}

/** Where in the line a step stands. */
export interface Context {
  readonly shell: Shell;
  /** The text that the nodes' positions count in. */
  readonly source: string;
  /** The command as it was written, cut to a length that suits a message. */
  readonly text: string;
  readonly depth: number;
  readonly stdin?: Content | undefined;
  /** Takes the step's standard output. */
  readonly emit: (content: Content) => void;
  readonly decisive: boolean;
  readonly needs?: Command | undefined;
  /** The step may not run, or may run many times. */
  readonly conditional?: boolean;
  /** `set -e` does not hold here, as in the condition of an `if`. */
  readonly tested?: boolean | undefined;
  /** Folders whose every entry is among the command's arguments, at once or in turn. */
  readonly wholeFolders?: readonly Text[];
  /** The loop that is sure to reach this step with its variable set to each entry of some folders. */
  readonly sweep?: { readonly variable: string; readonly folders: readonly Text[] } | undefined;
  /** The values that the running function's `local` has hidden. */
  readonly locals?: Map<string, Variable | undefined>;
}

/** Follows one program. Undefined means that these arguments make it do something that is not followed. */
export type Handler = (args: readonly Text[], context: Context, program: string) => Outcome | undefined;

function either(values: readonly (Variable | undefined)[], what: string): Text {
  const cause = `${what} depends on which earlier steps run`;
  const options = [...new Set(values.flatMap<unknown>((value) => (value instanceof Either ? value.options : [value])))];
  return options.length <= MAX_OPTIONS && options.every(isKnown) ? new Either(cause, options) : new Unknown(cause);
}

export function newShell(cwd: string, world: World, read: Reader): Shell {
  const trail = new Trail();
  const variables = new Table<Variable>(trail, (values, name) =>
    either(values, name === 'PWD' ? 'the working folder' : `$${name}`),
  );
  variables.set('PWD', cwd);
  variables.set('HOME', world.home);
  variables.set('TMPDIR', world.temporary[0]);
  variables.set('DIRSTACK', []);
  return {
    world,
    read,
    effects: new Set(),
    trail,
    disk: new Disk(world.files, trail),
    variables,
    exported: new Set(['PWD', 'HOME', 'TMPDIR']),
    functions: new Table(trail, (values) => [...new Set(values.flatMap((value) => value ?? []))]),
    settings: new Table<true>(trail, () => undefined),
    branches: new Table<Text>(trail, (values) => either(values, 'the branch'), true),
    follows: { value: undefined, lasting: true, merge: latest },
    unseen: new Map(),
    links: new Map(),
    standIns: new Set(),
    traps: [],
    steps: 0,
    changes: 0,
    mayHaveEnded: false,
  };
}

export const isArray = (value: Variable | undefined): value is readonly Text[] => Array.isArray(value);

export function cwdOf({ variables }: Shell): Text {
  const cwd = variables.get('PWD');
  return cwd === undefined || isArray(cwd) ? new Unknown('the working folder is not known') : cwd;
}

export function assign(shell: Shell, name: string, value: Variable | undefined, exported = false): void {
  shell.variables.set(name, value);
  if (exported || shell.settings.get('allexport')) shell.exported.add(name);
}

/** The names that follow a `$` in shell text. */
export const variablesIn = (source: string): string[] => (source.includes('$') && source.match(/(?<=\$\{?)\w+/g)) || [];

/** A word for a plain name, such as a date: it is no option and holds no wildcard. */
export function standIn(shell: Shell, name: string, word = `‹${name}›`): string {
  shell.standIns.add(word);
  return word;
}

export const hasStandIn = (shell: Shell, text: Text): boolean =>
  isKnown(text) && [...shell.standIns].some((word) => text.includes(word));

/** The context of a step that may not run: what it prints is then not known. */
export const perhaps = (context: Context): Context => ({
  ...context,
  decisive: false,
  conditional: true,
  sweep: undefined,
  emit: (content) => context.emit(content === '' ? '' : new Unknown('it depends on which steps run')),
});

/** Follows each of several ways, of which one is taken. A way that exits leaves no trace on what comes after. */
export function oneOf(shell: Shell, ways: readonly (() => Outcome)[]): Outcome {
  const mark = shell.trail.mark;
  const ends = ways.map((way) => {
    const outcome = way();
    shell.trail.blur(outcome.open);
    return { ...outcome, changes: shell.trail.undo(mark) };
  });
  shell.trail.merge(
    ends.map(({ exits, changes }) => (exits ? new Map([...changes].filter(([cell]) => cell.lasting)) : changes)),
  );
  const going = ends.filter((end) => !end.exits);
  for (const { changes } of going.length === 1 ? going : []) {
    for (const [cell, value] of changes) if (!cell.lasting) shell.trail.set(cell, value);
  }
  return { sure: ends.every((end) => end.sure), exits: going.length === 0 };
}

/** Runs a step in a shell of its own, whose folder, variables and `exit` do not reach this one. */
export function subshell({ shell }: Context, run: () => Outcome): Outcome {
  const { mayHaveEnded, traps } = shell;
  const outerTraps = traps.length;
  const outcome = shell.trail.isolate(() => {
    const inner = run();
    shell.trail.blur(inner.open);
    for (const handler of traps.splice(outerTraps)) handler();
    return inner;
  });
  shell.mayHaveEnded = mayHaveEnded;
  return { sure: outcome.sure && !outcome.exits, proves: outcome.proves };
}

/** Counts a step against the limits, and gives the context for what is inside it. */
export function deeper(context: Context): Context {
  if (++context.shell.steps > MAX_STEPS) throw new Failure(`it takes more than ${MAX_STEPS} steps to follow`);
  if (context.depth >= MAX_DEPTH) throw new Failure(`it is nested more than ${MAX_DEPTH} deep`);
  return { ...context, depth: context.depth + 1 };
}
