// package.json scripts, which run under `sh` with no options.
import { parseDocuments } from '../../documents/formats.ts';
import { attempt, Failure } from '../../failure.ts';
import { lineage, resolve } from '../../paths.ts';
import { hasOption, readArguments, valuesOf } from '../../shell/options.ts';
import { subcommandNamed } from '../../shell/programs/syntaxes.ts';
import { FOLDER_OPTIONS } from '../../shell/programs/work.ts';
import { isKnown, listed, rowOf, type Text } from '../../shell/text.ts';
import { matcher } from '../../shell/words/pattern.ts';
import { isMapping } from '../../value.ts';
import { type Context, deeper, noteEndings } from '../context.ts';
import { next } from '../merge.ts';
import { folderOf, isFile, leadsToGate, readSource } from '../scripts.ts';
import { runProcess } from '../shell/shells.ts';
import { inside, type Source } from '../site.ts';
import { blame, handOver, type State, startState, withStatus, withVariable } from '../state.ts';
import { takeStep, weightOfName } from '../steps.ts';

type Scripts = ReadonlyMap<string, Source>;

function scriptsIn(source: Source): Scripts {
  const [document] = parseDocuments(source.text, 'json');
  const scripts = isMapping(document?.value) ? document.value.scripts : undefined;
  if (!document || !isMapping(scripts)) return new Map();
  return new Map(
    Object.entries(scripts).flatMap(([name, text]) =>
      isKnown(text) ? [[name, inside({ source, ...document.locate(['scripts', name]) }, text)]] : [],
    ),
  );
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
  const scripts = scriptsIn(source);
  for (const name of scripts.keys()) noteEndings(runScripts(withHooks(name), scripts, startState(), context), context);
}

function scriptsAt(folder: string, { audit: { project } }: Context): Scripts {
  const file = lineage(folder)
    .map((above) => resolve(above, 'package.json'))
    .find((path) => isFile(project, path));
  const scripts = file === undefined ? undefined : attempt(() => scriptsIn(readSource(project, file)));
  return scripts instanceof Failure || !scripts ? new Map() : scripts;
}

/** Undefined if the script leads to no gate. */
function callScript(names: readonly string[], scripts: Scripts, state: State, context: Context): State[] | undefined {
  const call = names.map((name) => `${scripts.get(name)?.file} ${name}`).join();
  if (!leadsToGate(call, context, (inner) => runScripts(names, scripts, startState(), inner))) return undefined;
  return runScripts(names, scripts, state, context).map((end) =>
    handOver(state, { ...end, variables: state.variables }, context.site),
  );
}

const manager = (program: string) => (args: readonly Text[], state: State, context: Context) => {
  // The others let a script be named without `run`.
  const byName = program !== 'npm';
  const folderOptions = rowOf(FOLDER_OPTIONS, program) ?? '';
  const given = readArguments(args, { values: `${folderOptions} -w --workspace --filter --loglevel` });
  const [word, second] = given.operands;
  const first = isKnown(word) && !byName ? subcommandNamed('npm', word) : word;
  const name = listed('run run-script', first) ? second : byName || listed('test start', first) ? first : undefined;
  const [folder = '.'] = valuesOf(given, folderOptions);
  if (!isKnown(name) || !isKnown(folder)) return undefined;
  const scripts = scriptsAt(resolve(folderOf(state, context), folder), context);
  if (!scripts.has(name)) return undefined;
  return callScript(hasOption(given, '--ignore-scripts') ? [name] : withHooks(name), scripts, state, context);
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
          callScript(withHooks(name), scripts, start, context) ?? takeStep(weightOfName(name), start, context);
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
