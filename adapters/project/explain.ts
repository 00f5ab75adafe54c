import { dump } from 'js-yaml';
import { textOf } from '../../engine/documents/decode.ts';
import { attempt, Failure } from '../../engine/failure.ts';
import { checkFiles, ruleNamed } from '../../engine/judge/check.ts';
import { explanationOf } from '../../engine/judge/explain.ts';
import { factsAt } from '../../engine/judge/facts.ts';
import type { Target } from '../../engine/judge/fault.ts';
import { formatFor, targetsIn } from '../../engine/judge/file.ts';
import { folderTarget, startRun } from '../../engine/judge/judge.ts';
import type { Run } from '../../engine/judge/run.ts';
import { isConfidential, loadedSecret } from '../../engine/judge/secrets.ts';
import { parentOf, within } from '../../engine/paths.ts';
import type { Report } from '../../engine/report.ts';
import type { Rule } from '../../engine/rules/standard.ts';
import { paced, withDeadline } from '../deadline.ts';
import { givenPath } from '../disk/machine.ts';
import { enginePath } from '../disk/slashes.ts';
import { settingOf, worldOf } from '../setting.ts';
import { type InProject, locate, openStandard } from './open.ts';

export interface ExplainOptions extends InProject {
  readonly rule: string;
  /** A file or folder to evaluate the rule on. */
  readonly path?: string;
}

export interface Explanation {
  /** The rule, and with a path how each condition evaluated. */
  readonly lines: readonly string[];
  readonly report?: Report;
}

const SECONDS = 5;

function targetsAt(run: Run, rule: Rule, path: string): Target[] {
  const name = within(run.root, path) ?? path;
  if (rule.subject === 'folders') return [folderTarget(name, factsAt(run, name))];
  const read = () =>
    targetsIn(textOf(run.world.files.bytes(path)), formatFor(rule, name), name, factsAt(run, parentOf(name)));
  const targets = attempt(read);
  // The report says why the file cannot be read.
  return targets instanceof Failure ? [] : targets;
}

/** Throws a Failure if the rules are invalid or there is no such rule. */
export function explain(options: ExplainOptions): Explanation {
  const location = locate(options);
  const { definitions, standard } = openStandard(location);
  const rule = ruleNamed({ standard }, options.rule);
  const definition = definitions.rules.find((candidate) => candidate.rule.id === rule.id);
  const { examples, ...written } = definition?.rule ?? {};
  const shown = options.path === undefined && examples && !rule.sensitive ? { ...written, examples } : written;
  const lines = [
    `# ${definition?.place.file}:${definition?.place.line}`,
    ...dump(shown, { flowLevel: 3, lineWidth: 120, noRefs: true }).trimEnd().split('\n'),
  ];
  if (options.path === undefined) return { lines };

  const path = enginePath(givenPath(options.cwd), options.path);
  const setting = settingOf({ root: location.root, caseless: false }, standard, worldOf(location.files));
  const report = checkFiles({ ...setting, pace: paced() }, { paths: [path], rule: rule.id, allowEmpty: true });
  const run = startRun(setting);
  const targets = report.checked.rules > 0 ? targetsAt(run, rule, path) : [];
  const traces = withDeadline(SECONDS, () => {
    const discreet = rule.sensitive === true || (rule.subject === 'files' && isConfidential(run, { path }));
    const explained = (target: Target) => {
      // Only evaluating shows which files the rule loads.
      const shown = explanationOf(rule, target, discreet);
      return loadedSecret(run, target.facts) ? explanationOf(rule, target, true) : shown;
    };
    return targets.flatMap((target, at) => [
      '',
      `# ${target.where.file}${targets.length > 1 ? `, document ${at + 1}` : ''}`,
      ...explained(target),
    ]);
  });
  return { lines: traces instanceof Failure ? lines : [...lines, ...traces], report };
}
