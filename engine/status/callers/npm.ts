// package.json scripts, which run under `sh` with no options.
import { parseDocuments } from '../../documents/formats.ts';
import { attempt, Failure } from '../../failure.ts';
import { lineage, resolve } from '../../paths.ts';
import { hasOption, readArguments, valuesOf } from '../../shell/options.ts';
import { subcommandNamed } from '../../shell/programs/syntaxes.ts';
import { FOLDER_OPTIONS } from '../../shell/programs/work.ts';
import { isKnown, listed, rowOf, type Text } from '../../shell/text.ts';
import { matcher } from '../../shell/words/pattern.ts';
import { isMapping, type Mapping } from '../../value.ts';
import { type Context, deeper, noteEndings, type Project } from '../context.ts';
import { next } from '../merge.ts';
import { folderOf, isFile, leadsToGate, readSource } from '../scripts.ts';
import { runProcess } from '../shell/shells.ts';
import { inside, type Source } from '../site.ts';
import { blame, handOver, type State, startState, withStatus, withVariable } from '../state.ts';
import { takeStep, weightOfName } from '../steps.ts';
import { packagesOf, selects, WORKSPACE_OPTIONS, workspacesNamed } from './workspaces.ts';

type Scripts = ReadonlyMap<string, Source>;

interface Package {
  readonly name?: unknown;
  readonly scripts: Scripts;
}

function packageIn(source: Source): Package {
  const [document] = parseDocuments(source.text, 'json');
  const { name, scripts } = isMapping(document?.value) ? document.value : ({} as Mapping);
  if (!document || !isMapping(scripts)) return { scripts: new Map() };
  const sources = Object.entries(scripts).flatMap(([key, text]) =>
    isKnown(text) ? [[key, inside({ source, ...document.locate(['scripts', key]) }, text)] as const] : [],
  );
  return { name, scripts: new Map(sources) };
}

const packages = new WeakMap<Project, Map<string, Package>>();

function packageAt(file: string, project: Project): Package {
  const read = () => {
    const found = attempt(() => packageIn(readSource(project, file)));
    return found instanceof Failure ? { scripts: new Map() } : found;
  };
  return packages.getOrInsertComputed(project, () => new Map()).getOrInsertComputed(file, read);
}

/** Runs some scripts in turn, until one fails. */
function runScripts(names: readonly string[], scripts: Scripts, first: State, context: Context): State[] {
  return names.reduce(
    (states, name) => {
      const script = scripts.get(name);
      if (!script) return states;
      const inner = deeper(context, { folder: resolve(script.file, '..') });
      return next(states, (state) =>
        state.status === 0
          ? runProcess(script, { dialect: 'sh' }, withVariable(state, 'PWD', undefined), inner)
          : [state],
      );
    },
    [withStatus(first, 0)],
  );
}

const withHooks = (name: string) => [`pre${name}`, name, `post${name}`];

export function auditPackage(source: Source, context: Context): void {
  const { scripts } = packageIn(source);
  for (const name of scripts.keys()) noteEndings(runScripts(withHooks(name), scripts, startState(), context), context);
}

function scriptsAt(folder: string, { audit: { project } }: Context): Scripts {
  const file = lineage(folder)
    .map((above) => resolve(above, 'package.json'))
    .find((path) => isFile(project, path));
  return file === undefined ? new Map() : packageAt(file, project).scripts;
}

/** The scripts of each package that the selectors may name. With none, that is every package. */
const scriptsOfAll = (selectors: readonly Text[], { audit: { project } }: Context): Scripts[] =>
  packagesOf(project).flatMap((file) => {
    const { name, scripts } = packageAt(file, project);
    return selectors.length === 0 || selectors.some((selector) => selects(selector, project, file, name))
      ? [scripts]
      : [];
  });

function hasGate(names: readonly string[], scripts: Scripts, context: Context): boolean {
  const call = names.map((name) => `${scripts.get(name)?.file} ${name}`).join();
  return leadsToGate(call, context, (inner) => runScripts(names, scripts, startState(), inner));
}

/** Runs a script in each package where it leads to a gate, until it fails in one. Undefined if there is none. */
function callScript(
  names: readonly string[],
  among: readonly Scripts[],
  first: State,
  context: Context,
): State[] | undefined {
  const callIn = (scripts: Scripts, state: State) =>
    runScripts(names, scripts, state, context).map((end) =>
      handOver(state, { ...end, variables: state.variables }, context.site),
    );
  const [head, ...rest] = among.filter((scripts) => hasGate(names, scripts, context));
  return (
    head &&
    rest.reduce(
      (states, scripts) => next(states, (state) => (state.status === 0 ? callIn(scripts, state) : [state])),
      callIn(head, first),
    )
  );
}

/** Yarn's ways to name workspaces, as options. */
function withoutYarnWords(args: readonly Text[]): readonly Text[] {
  if (args[0] === 'workspace') return ['--workspace', ...args.slice(1)];
  return args[0] === 'workspaces' ? ['--workspaces', ...args.slice(1).filter((word) => word !== 'foreach')] : args;
}

const manager = (program: string) => (args: readonly Text[], state: State, context: Context) => {
  // The others let a script be named without `run`.
  const byName = program !== 'npm';
  const folderOptions = rowOf(FOLDER_OPTIONS, program) ?? '';
  const syntax = { values: `${folderOptions} ${WORKSPACE_OPTIONS} --loglevel`, unbundled: true };
  const given = readArguments(program === 'yarn' ? withoutYarnWords(args) : args, syntax);
  const [word, second] = given.operands;
  const first = isKnown(word) && !byName ? subcommandNamed('npm', word) : word;
  const name = listed('run run-script', first) ? second : byName || listed('test start', first) ? first : undefined;
  if (!isKnown(name)) return undefined;

  const [folder = '.'] = valuesOf(given, folderOptions);
  const own = scriptsAt(resolve(folderOf(state, context), isKnown(folder) ? folder : '.'), context);
  const isAnywhere = !isKnown(folder) || state.variables.get('PWD')?.some((path) => !isKnown(path));
  const selectors = workspacesNamed(program, given) ?? (isAnywhere && !own.has(name) ? [] : undefined);
  const named = (selectors ? scriptsOfAll(selectors, context) : []).filter((scripts) => scripts.has(name));
  const names = hasOption(given, '--ignore-scripts') ? [name] : withHooks(name);
  return callScript(names, named.length === 0 && own.has(name) ? [own] : named, state, context);
};

/** npm-run-all and its short forms. */
const runAll = (parallel: boolean) => (args: readonly Text[], first: State, context: Context) => {
  const scripts = scriptsAt(folderOf(first, context), context);
  const goesOn = parallel || args.some((word) => listed('-p --parallel -c --continue-on-error', word));
  const names = args.filter(isKnown).flatMap((pattern) => [...scripts.keys()].filter(matcher(pattern)));
  return names.reduce(
    (states, name) =>
      next(states, (state) => {
        if (state.status !== 0 && !goesOn) return [state];
        const start = blame(first, state, 'keepGoing', context.site);
        const ends =
          callScript(withHooks(name), [scripts], start, context) ?? takeStep(weightOfName(name), start, context);
        return ends.map((end) => withStatus(end, state.status || end.status));
      }),
    [withStatus(first, 0)],
  );
};

/** `node --run NAME` runs no pre and post scripts. */
const node = (args: readonly Text[], state: State, context: Context) =>
  args[0] === '--run' ? manager('node')([...args.slice(1, 2), '--ignore-scripts'], state, context) : undefined;

export const PACKAGE_RUNNERS = {
  node,
  turbo: manager('turbo'),
  npm: manager('npm'),
  pnpm: manager('pnpm'),
  yarn: manager('yarn'),
  bun: manager('bun'),
  'npm-run-all': runAll(false),
  'run-s': runAll(false),
  'run-p': runAll(true),
};
