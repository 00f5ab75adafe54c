// Make runs each line of a recipe in a new shell, and stops at the first that fails.
import { attempt, Failure } from '../../failure.ts';
import { parentOf, resolve } from '../../paths.ts';
import { hasOption, readArguments, valuesOf } from '../../shell/options.ts';
import { isKnown, type Text } from '../../shell/text.ts';
import { type Context, deeper, doubt, hiddenGate, noteEndings } from '../context.ts';
import { mentionsGate } from '../gates.ts';
import { next } from '../merge.ts';
import { folderOf, isFile, leadsToGate, readSource } from '../scripts.ts';
import { launchOf, runProcess } from '../shell/shells.ts';
import { inside, type Site, type Source, textAt } from '../site.ts';
import { blame, handOver, type State, startState, withStatus, withVariable } from '../state.ts';
import { expand, type Macros, type Makefile, readMakefile, type Target } from './makefile.ts';

export const MAKEFILE_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

interface Build {
  readonly makefile: Makefile;
  /** Words such as `-k`, from the command line and MAKEFLAGS. */
  readonly flags: string;
  /** Each target is made once. */
  readonly made: Set<string>;
}

function load(source: Source, { audit: { project } }: Context): Makefile {
  const seen = new Set([source.file]);
  return readMakefile(source, (name) => {
    const path = resolve(parentOf(source.file), name);
    if (seen.has(path) || !isFile(project, path)) return undefined;
    seen.add(path);
    return readSource(project, path);
  });
}

/** Expands a line. A gate inside one of make's functions is dealt with here. */
function expandAt(site: Site, macros: Macros, outer: Context): string {
  const context = { ...outer, site };
  return expand(textAt(site), macros, (call) => {
    if (!/^(?:shell|foreach|if|or|and|eval)\s/.test(call) || !mentionsGate(context.audit.project, call)) return;
    if (!call.startsWith('shell'))
      return hiddenGate(context, 'make builds this command with a function', 'Write the command out.');
    const ends = runProcess(inside(site, call.slice('shell'.length)), { dialect: 'sh' }, startState(), context);
    noteEndings(
      ends.map((end) => withStatus(blame(startState(), end, 'ignored', site), 0)),
      context,
    );
  });
}

/** The shell texts of a recipe, each with whether its failure is ignored. */
function commandsOf({ recipe }: Target, macros: Macros, oneShell: boolean, context: Context) {
  const lines = recipe.flatMap((site) =>
    expandAt(site, macros, context)
      .split(/(?<!\\)\n/)
      .map((line) => ({ site, text: line.replace(/^[\s@+-]+/, ''), ignored: /^[\s@+]*-/.test(line) })),
  );
  const [first] = lines;
  if (!oneShell || !first) return lines;
  const site = { ...first.site, end: recipe.at(-1)?.end ?? first.site.end };
  return [{ ...first, site, text: lines.map(({ text }) => text).join('\n') }];
}

function runRecipe(name: string, target: Target, build: Build, first: readonly State[], context: Context): State[] {
  const { targets } = build.makefile;
  const macros = new Map([...build.makefile.macros, ...target.macros, ['@', name]]);
  const shell = expand(
    `${macros.get('SHELL') ?? 'sh'} ${macros.get('.SHELLFLAGS') ?? (targets.has('.POSIX') ? '-ec' : '-c')}`,
    macros,
  );
  // `$(shell which bash)` names its shell too.
  const launch = launchOf(
    shell.replace('${unresolved}', /\bbash\b/.test(macros.get('SHELL') ?? '') ? 'bash' : 'sh').split(/\s+/),
  );
  const ignoring = targets.get('.IGNORE')?.needs;
  const ignoresAll =
    ignoring?.length === 0 ||
    ignoring?.includes(name) ||
    /(?:^|\s)(?:-[a-z]*i|--ignore-errors)/.test(build.flags.replace(/--(?!ignore)\S+/g, ''));

  return commandsOf(target, macros, targets.has('.ONESHELL'), context).reduce<State[]>(
    (states, { site, text, ignored }) => {
      if (!launch) {
        doubt(
          { ...context, site },
          `${shell} is not a shell that can be read`,
          undefined,
          mentionsGate(context.audit.project, text),
        );
        return states;
      }
      return next(states, (state) => {
        if (state.status !== 0) return [state];
        const ends = runProcess(inside(site, text), launch, state, { ...context, site });
        return ignored || ignoresAll ? ends.map((end) => withStatus(blame(state, end, 'ignored', site), 0)) : ends;
      });
    },
    [...first],
  );
}

function makeAll(names: readonly string[], build: Build, first: readonly State[], context: Context): State[] {
  // With -k or -j, one prerequisite does not wait for another to succeed.
  const goesOn =
    /(?:^|\s)(?:-[a-z]*[kj]|--keep-going|--jobs)/.test(build.flags) && !build.makefile.targets.has('.NOTPARALLEL');
  return names.reduce<State[]>(
    (states, name) => {
      const target = build.makefile.targets.get(name);
      if (!target || build.made.has(name)) return states;
      build.made.add(name);
      const make = (from: readonly State[], own: Build) => {
        const inner = deeper(context, { site: target.site });
        return runRecipe(name, target, own, makeAll(target.needs, own, from, inner), inner);
      };
      const failed = states.filter(({ status }) => status !== 0);
      const waits = target.needs.some((need) => build.made.has(need));
      if (!goesOn || waits || failed.length === 0) return make(states, build);
      const regardless = failed.map((state) => withStatus(blame(startState(), state, 'keepGoing', context.site), 0));
      const stillFailed = make(regardless, { ...build, made: new Set(build.made) }).map((end) => withStatus(end, 2));
      return [
        ...stillFailed,
        ...make(
          states.filter(({ status }) => status === 0),
          build,
        ),
      ];
    },
    [...first],
  );
}

function makeGoals(
  goals: readonly string[],
  makefile: Makefile,
  flags: string,
  state: State,
  context: Context,
): State[] {
  const build = { makefile, flags: `${flags} ${makefile.macros.get('MAKEFLAGS') ?? ''}`, made: new Set<string>() };
  return makeAll(goals, build, [withStatus(withVariable(state, 'PWD', undefined), 0)], context);
}

export function auditMakefile(source: Source, context: Context): void {
  const makefile = load(source, context);
  for (const site of makefile.eager) expandAt(site, makefile.macros, context);
  for (const name of makefile.targets.keys()) {
    if (!/^\.[A-Z_]+$/.test(name)) noteEndings(makeGoals([name], makefile, '', startState(), context), context);
  }
}

/** The command `make`. Undefined if it leads to no gate. */
export function runMake(args: readonly Text[], state: State, outer: Context): State[] | undefined {
  const { project } = outer.audit;
  const given = readArguments(args, { values: '-C -f --directory --file', attached: '-j' });
  const folder = valuesOf(given, '-C --directory').filter(isKnown).reduce(resolve, folderOf(state, outer));
  const file = [...valuesOf(given, '-f --file').filter(isKnown), ...MAKEFILE_NAMES]
    .map((name) => resolve(folder, name))
    .find((path) => isFile(project, path));
  const makefile = file === undefined ? undefined : attempt(() => load(readSource(project, file), outer));
  if (!makefile || makefile instanceof Failure || hasOption(given, '-n --dry-run')) return undefined;

  const named = given.operands.filter(isKnown).filter((word) => !word.includes('='));
  const usual =
    makefile.macros.get('.DEFAULT_GOAL') ?? [...makefile.targets.keys()].find((name) => !name.startsWith('.'));
  const flags = given.options.map(({ name }) => name).join(' ');
  const follow = (from: State, context: Context) =>
    makeGoals(named.length > 0 ? named : [usual ?? ''], makefile, flags, from, { ...context, folder });
  if (!leadsToGate(`${file} ${named}`, outer, (context) => follow(startState(), context))) return undefined;
  return follow(state, outer).map((end) =>
    handOver(state, { ...withStatus(end, end.status && 2), variables: state.variables }, outer.site),
  );
}
