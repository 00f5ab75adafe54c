// The jobs of a GitHub workflow. A refusal in one job is followed into those that need it.
import { Failure } from '../../failure.ts';
import { resolve } from '../../paths.ts';
import { isKnown } from '../../shell/text.ts';
import { type Context, deeper, noteEndings, noteEscape, rehearse } from '../context.ts';
import { runGate } from '../gates.ts';
import { next } from '../merge.ts';
import { isFile, leadsToGate, readSource } from '../scripts.ts';
import type { Source } from '../site.ts';
import { blame, type State, startState, withStatus } from '../state.ts';
import { takeStep, weightOfName } from '../steps.ts';
import { type Items, unknown } from '../values.ts';
import { interpolate, runsIf, truthOfSetting } from './expressions.ts';
import { despite, runSteps, standingOf } from './job-steps.ts';
import { type Part, partOf, siteIn, topOf } from './parts.ts';

const needsOf = ({ fields }: Part): string[] => [fields.needs].flat().filter(isKnown);

/** Each job with all those that it waits for, in an order in which they can run. */
function ancestry(jobs: Part): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  const visit = (name: string, way: readonly string[]): Set<string> => {
    if (way.includes(name)) throw new Failure(`the job ${name} needs itself`);
    if (!Object.hasOwn(jobs.fields, name)) throw new Failure(`the job ${way.at(-1)} needs ${name}, which is not there`);
    const above =
      found.get(name) ?? new Set(needsOf(partOf(jobs, name)).flatMap((need) => [need, ...visit(need, [...way, name])]));
    found.set(name, above);
    return above;
  };
  for (const name of Object.keys(jobs.fields)) visit(name, []);
  return found;
}

function callWorkflow(job: Part, state: State, outer: Context): State[] {
  const context = deeper(outer, { site: siteIn(job, 'uses') });
  const { project } = context.audit;
  const [name = ''] = String(job.fields.uses).split('@');
  const file = resolve(project.root, name);
  const isGate =
    name.startsWith('./') &&
    isFile(project, file) &&
    leadsToGate(file, context, (inner) => auditWorkflow(readSource(project, file), inner));
  const ends = isGate ? runGate([unknown(name)], [1], state, context) : [state];
  const weight = weightOfName(name.replace(/.*\//, ''));
  return next(ends, (end) =>
    end.status !== 0 || (isGate && weight !== 'shipping') ? [end] : takeStep(weight, end, context),
  );
}

function runBody(job: Part, top: Part, state: State, context: Context): State[] {
  if (job.fields.uses) return callWorkflow(job, state, context);
  const inherited = (...keys: string[]) =>
    Object.assign({}, ...[top, job].map((part) => keys.reduce(partOf, part).fields));
  const usual = job.fields.container ? 'sh' : /windows/i.test(String(job.fields['runs-on'])) ? 'pwsh' : undefined;
  const defaults = { shell: usual, ...inherited('defaults', 'run') };
  return runSteps(job, { defaults, env: inherited('env') }, state, context);
}

/** Runs a job if its `if` lets it. In the states, `jobs.NAME.result` says how it ended, and the status how the run has. */
function runJob(name: string, top: Part, state: State, context: Context): State[] {
  const job = partOf(partOf(top, 'jobs'), name);
  const needs = needsOf(job);
  const given = new Map<string, Items>(needs.map((need) => [`needs.${need}.result`, ['success']]));
  for (const [key, items] of state.variables)
    if (needs.includes(key.split('.')[1] ?? '')) given.set(key.replace(/^jobs/, 'needs'), items);
  const start = { ...state, variables: given };
  // A failure anywhere up the chain skips the job, even past one that ran regardless.
  const success = state.status === 0 && needs.every((need) => given.get(`needs.${need}.result`)?.[0] === 'success');
  const standing = { ...standingOf(start), success };
  const ended = (end: State, result: string): State => {
    const variables = new Map(state.variables).set(`jobs.${name}.result`, [result]);
    for (const [key, written] of Object.entries(partOf(job, 'outputs').fields)) {
      const text = result === 'skipped' ? '' : interpolate(String(written), standingOf(end));
      if (!text.includes('${')) variables.set(`jobs.${name}.outputs.${key}`, [text]);
    }
    return { ...withStatus(end, result === 'failure' ? 1 : state.status), variables, written: state.written };
  };

  const runs = runsIf(job.fields.if, standing);
  const isSpared = truthOfSetting(job.fields['continue-on-error'] ?? false, standing) !== false;
  const ends = runs === false ? [] : runBody(job, top, withStatus(despite(start, job), 0), context);
  return [
    ...(runs ? [] : [ended(state, 'skipped')]),
    ...ends.map((end) => {
      if (end.status === 0) return ended(end, 'success');
      return isSpared
        ? ended(blame(state, end, 'continueOnError', siteIn(job, 'continue-on-error')), 'success')
        : ended(end, 'failure');
    }),
  ];
}

export function auditWorkflow(source: Source, context: Context): void {
  const top = topOf(source);
  if (top.fields.runs) {
    noteEndings(runSteps(partOf(top, 'runs'), { defaults: {}, env: {} }, startState(), context), context);
    return;
  }
  if (!top.fields.jobs) throw new Failure('it is neither a GitHub workflow nor an action');
  const jobs = partOf(top, 'jobs');
  const above = ancestry(jobs);
  const alone = new Map(
    [...above.keys()].map((name) => [
      name,
      rehearse(context, (inner) => runBody(partOf(jobs, name), top, startState(), inner)),
    ]),
  );
  const isGated = (name: string) => alone.get(name)?.gates.size;

  for (const [name, { doubts }] of alone) {
    if (!isGated(name)) {
      for (const [key, found] of doubts) if (found.hidesGate) context.notes.doubts.set(key, found);
      continue;
    }
    const own = runJob(name, top, startState(), context);
    const later = [...above].filter(([, needed]) => needed.has(name)).map(([other]) => other);
    // A later job's own gate has its turn in this loop.
    const follow = (states: State[], other: string) =>
      next(states, (state) => runJob(other, top, state, context).filter((end) => state.refusal || !end.refusal));
    noteEndings(later.reduce(follow, own), context);

    for (const [other, needed] of above) {
      const [step] = alone.get(other)?.shipping.values() ?? [];
      if (!step || [other, ...needed].some(isGated)) continue;
      const loss = {
        kind: 'needs',
        site: siteIn(jobs, other),
        detail: [...needsOf(partOf(jobs, other)), name].join(', '),
      } as const;
      for (const { refusal, status } of own)
        if (refusal && status !== 0) noteEscape(context, { refusal: { ...refusal, loss }, step });
    }
  }
}
