// The steps of a GitHub job or composite action. A state's status says whether the job has failed so far.
import { resolve } from '../../paths.ts';
import { isKnown, rowOf } from '../../shell/text.ts';
import { isList, type Mapping } from '../../value.ts';
import { type Context, deeper, hiddenGate } from '../context.ts';
import { mentionsGate, runGate } from '../gates.ts';
import { next } from '../merge.ts';
import { isFile, readSource } from '../scripts.ts';
import { launchOf, runProcess } from '../shell/shells.ts';
import { inside } from '../site.ts';
import { blame, handOver, type State, withStatus, withVariable } from '../state.ts';
import { takeStep, weightOfName } from '../steps.ts';
import { unknown } from '../values.ts';
import { interpolate, runsIf, type Standing, truthOfSetting } from './expressions.ts';
import { fieldsOf, type Part, partOf, siteIn, topOf } from './parts.ts';

/** What the steps of a job inherit. */
export interface Setup {
  /** `defaults.run`. */
  readonly defaults: Mapping;
  readonly env: Mapping;
}

/** What GitHub starts for each name of a shell. A step that names none gets `bash -e`. */
const SHELL_LINES: Readonly<Record<string, string>> = { bash: 'bash -eo pipefail', sh: 'sh -e' };

export function standingOf({ status, variables, written }: State, env: Mapping = {}): Standing {
  const known = (name: string) => {
    const [value] = variables.get(name) ??
      written.get(name.replace(/^env\./, 'ENV.')) ?? [env[name.slice('env.'.length)]];
    return isKnown(value) && !value.includes('${{') ? value : undefined;
  };
  const results = () => [...variables.keys()].filter((name) => /^needs\..*\.result$/.test(name)).map(known);
  return {
    success: status === 0,
    failure: status !== 0,
    lookUp: (name) => (name === 'needs.*.result' ? results() : known(name)),
  };
}

function withEnvironment(state: State, env: Mapping): State {
  const standing = standingOf(state);
  const variables = new Map(state.variables);
  for (const [name, value] of Object.entries(env)) {
    const text = interpolate(String(value), standing);
    variables.set(name, [text.includes('${') ? unknown(`$${name}`) : text]);
  }
  for (const [name, items] of state.written)
    if (name.startsWith('ENV.')) variables.set(name.slice('ENV.'.length), items);
  return { ...state, variables, exported: [...variables.keys()] };
}

function runScript(step: Part, setup: Setup, state: State, outer: Context): State[] {
  const { run, shell = 'bash -e', 'working-directory': folder } = { ...setup.defaults, ...step.fields };
  const env = { ...setup.env, ...fieldsOf(step.fields.env) };
  const text = interpolate(String(run), standingOf(state, env));
  const context = { ...outer, folder: resolve(outer.audit.project.root, isKnown(folder) ? folder : '.') };
  const isOneCommand = !/[\n;|&]/.test(text.trim());
  // PowerShell and cmd end with the status of their last command, as sh does.
  const launch =
    launchOf((rowOf(SHELL_LINES, String(shell)) ?? String(shell)).split(/\s+/)) ??
    (isOneCommand && /^(?:pwsh|powershell|cmd)/.test(String(shell)) ? { dialect: 'sh' as const } : undefined);
  if (!launch) {
    if (mentionsGate(context.audit.project, text))
      hiddenGate(
        context,
        `this step runs under ${shell}, which cannot be read`,
        'Add `shell: bash`, or give the gate a step of its own.',
      );
    return takeStep(weightOfName(text), state, context);
  }
  return runProcess(inside(context.site, text), launch, withEnvironment(state, env), context);
}

function runAction(step: Part, state: State, context: Context): State[] {
  const { project } = context.audit;
  const [name = ''] = String(step.fields.uses).split('@');
  if (/(?:^|\/)hardgate(?:-action)?(?:\/|$)/i.test(name)) return runGate([unknown(name)], [1, 2], state, context);
  const file = ['action.yml', 'action.yaml']
    .map((base) => resolve(project.root, `${name}/${base}`))
    .find((path) => name.startsWith('./') && isFile(project, path));
  const runs = file === undefined ? undefined : partOf(topOf(readSource(project, file)), 'runs');
  if (runs?.fields.steps)
    return runSteps(runs, { defaults: {}, env: {} }, withStatus(state, 0), context).map((end) =>
      handOver(state, end, context.site),
    );
  const given = fieldsOf(step.fields.with);
  // It sums up the jobs that its own job needs, as a required check does.
  if (name === 're-actors/alls-green' && !given['allowed-failures']) {
    const results = [standingOf(state).lookUp('needs.*.result')].flat();
    return [withStatus(state, Number(results.includes('failure')))];
  }
  if (
    Object.values(given).some((value) => isKnown(value) && /\bhardgate\s+(?:check|run|test|diff)\b/.test(value)) &&
    weightOfName(name) !== 'harmless'
  )
    hiddenGate(context, `what ${name} does with the gate's status is not known`, 'Run the gate in a `run` step.');
  const onlyBuilds = name === 'docker/build-push-action' && !given.push;
  return takeStep(onlyBuilds ? 'harmless' : weightOfName(name), state, context);
}

/** Records how a step ended, for later expressions. */
function concluded(step: Part, before: State, after: State, outcome: string, conclusion = outcome): State {
  const { id } = step.fields;
  const written = new Map([...after.written].filter(([name]) => !name.startsWith('OUTPUT.')));
  const state = {
    ...withStatus(after, conclusion === 'failure' ? 1 : before.status),
    variables: before.variables,
    written,
  };
  if (!isKnown(id)) return state;
  const outputs = [...after.written].filter(([name]) => name.startsWith('OUTPUT.'));
  return [['outcome', [outcome]] as const, ['conclusion', [conclusion]] as const, ...outputs].reduce<State>(
    (last, [name, items]) => withVariable(last, `steps.${id}.${name.replace('OUTPUT', 'outputs')}`, items),
    state,
  );
}

/** Blames an `if` that lets something run although an earlier gate has failed. */
export const despite = (state: State, part: Part): State =>
  state.status === 0 || !state.refusal
    ? state
    : { ...state, refusal: { ...state.refusal, loss: { kind: 'condition', site: siteIn(part, 'if') } } };

function runStep(step: Part, setup: Setup, state: State, outer: Context): State[] {
  const { fields } = step;
  const standing = standingOf(state, setup.env);
  const runs = runsIf(fields.if, standing);
  const skipped = runs ? [] : [concluded(step, state, state, 'skipped')];
  if (runs === false) return skipped;

  const context = deeper(outer, { site: siteIn(step, 'run' in fields ? 'run' : 'uses') });
  const start = despite(state, step);
  const ends = 'run' in fields ? runScript(step, setup, start, context) : runAction(step, start, context);
  const isSpared = truthOfSetting(fields['continue-on-error'] ?? false, standing) !== false;
  return skipped.concat(
    ends.map((end) => {
      if (end.status === 0) return concluded(step, state, end, 'success');
      if (!isSpared) return concluded(step, state, end, 'failure');
      const spared = blame(
        state,
        handOver(state, end, end.refusal?.site ?? context.site),
        'continueOnError',
        siteIn(step, 'continue-on-error'),
      );
      return concluded(step, state, spared, 'failure', 'success');
    }),
  );
}

export function runSteps(owner: Part, setup: Setup, first: State, context: Context): State[] {
  const { steps } = owner.fields;
  return (isList(steps) ? steps : []).reduce<State[]>(
    (states, fields, index) => {
      const step = { ...owner, path: [...owner.path, 'steps', index], fields: fieldsOf(fields) };
      return next(states, (state) => runStep(step, setup, state, context));
    },
    [first],
  );
}
