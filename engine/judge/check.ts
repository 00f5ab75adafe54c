import { formatOf } from '../documents/formats.ts';
import { attempt, Failure } from '../failure.ts';
import { kindAt } from '../files.ts';
import { hashOf } from '../hash.ts';
import { join, lineage, within } from '../paths.ts';
import { type Report, reportOf } from '../report.ts';
import { FOLDER } from '../rules/definition.ts';
import type { Rule } from '../rules/standard.ts';
import { suggest } from '../wording.ts';
import { affectedBy } from './affected.ts';
import { aliasesOf, isIgnored, rulesFor } from './cover.ts';
import { lackOfEvidence } from './evidence.ts';
import { judge, startRun } from './judge.ts';
import { narrowed, type OnDisk, subjectsBelow, unreachable } from './project.ts';
import type { Run, Setting } from './run.ts';
import { unusedWaivers } from './waivers.ts';

/** What `check` looks at. With nothing set, that is the whole project. */
export interface Choice {
  /** Absolute paths of files and folders. */
  readonly paths?: readonly string[];
  /** The content of the one named file, which then need not exist. */
  readonly content?: string | Uint8Array;
  /** Applies this rule alone, to named files whatever its glob. */
  readonly rule?: string;
  /** Keeps only what these paths, relative to the root, can have affected. */
  readonly changed?: readonly string[];
  /** Keeps the `index`th, from 1, of `count` parts. */
  readonly shard?: { readonly index: number; readonly count: number };
  readonly allowEmpty?: boolean;
}

export function ruleNamed({ standard: { rules } }: Pick<Setting, 'standard'>, id: string): Rule {
  const rule = rules.find((candidate) => candidate.id === id);
  if (!rule)
    throw new Failure(
      `there is no rule "${id}"${suggest(
        id,
        rules.map((other) => other.id),
      )}`,
    );
  return rule;
}

function namedSubjects(run: Run, path: string, { content, allowEmpty }: Choice, only: Rule | undefined): OnDisk[] {
  const names = aliasesOf(run, path).flatMap((alias) => within(run.root, alias) ?? []);
  const [name = path] = names;
  const stat = content === undefined ? attempt(() => run.world.files.stat(path)) : { kind: 'file' };
  if (!stat || stat instanceof Failure) return [unreachable(name, stat?.message ?? 'no such file')];
  const kind = stat.kind === 'folder' ? 'folder' : 'file';
  if (only?.subject === `${kind}s` && name !== '') {
    // A name such as `draft.tmp` does not say its format, but the rule's glob may.
    const format = only.format ?? formatOf(name) ?? formatOf(only.selectors[0] ?? '');
    return [{ kind, path: name, rules: [{ ...only, format }], content }];
  }
  if (content === undefined && names.length > 0 && within(run.root, run.world.files.realPath(path)) === undefined) {
    return [unreachable(name, 'this link leads outside the project')];
  }

  const own = names.map((alias) => ({ kind, path: alias, rules: rulesFor(run, `${kind}s`, alias), content }) as const);
  const below =
    kind === 'folder' && names.length > 0 ? subjectsBelow(run, name === '' ? run.root : `${run.root}/${name}`) : [];
  const subjects = [...own.filter(({ path, rules }) => path !== '' && rules.length > 0), ...below];
  if (subjects.length > 0 || allowEmpty || name === '') return subjects;
  const nested = lineage(path).find((at) => within(run.root, at) && kindAt(run.world.files, join(at, FOLDER)));
  if (nested)
    return [
      unreachable(name, `this is in another project, ${within(run.root, nested)}`, 'Run hardgate in that folder.'),
    ];
  const why =
    names.length === 0
      ? 'it is outside the project'
      : isIgnored(run, name)
        ? 'the config ignores it'
        : 'no glob matches';
  return [
    unreachable(name, `no rule covers this ${kind}: ${why}`, 'Name a rule with --rule ID, or pass --allow-empty.'),
  ];
}

/** Judges files and folders, and makes sure that a pass rests on something. */
export function checkFiles(setting: Setting, given: Choice): Report {
  const { changed, shard, rule } = given;
  const choice = { ...given, allowEmpty: given.allowEmpty || changed !== undefined || shard !== undefined };
  const only = rule === undefined ? undefined : ruleNamed(setting, rule);
  if (only && only.subject !== 'files' && only.subject !== 'folders') {
    throw new Failure(`${only.id} is not a rule about files or folders`, 'See what it does with `hardgate try`.');
  }
  const whole = startRun(setting);
  const run = only ? narrowed(whole, (id) => id === only.id) : whole;
  const paths = [...new Set(choice.paths?.length ? choice.paths : [run.root])];

  let subjects = paths.flatMap((path) => namedSubjects(run, path, choice, only));
  if (paths.length > 1) subjects = [...new Map(subjects.map((subject) => [subject.path, subject])).values()];
  // A named path that is not there is an error whatever else is chosen.
  const missing = subjects.filter(
    ({ kind, path }) => kind === 'unreachable' && paths.some((named) => named.endsWith(path)),
  );
  if (changed) subjects = affectedBy(run, subjects, changed);
  if (shard) subjects = subjects.filter(({ path }) => hashOf(path.normalize('NFC')) % shard.count === shard.index - 1);

  const { findings, checked } = judge(run, missing.length > 0 ? [...new Set([...missing, ...subjects])] : subjects);
  const everything = paths.some((path) => aliasesOf(run, path).includes(run.root));
  const lacking = choice.allowEmpty ? [] : lackOfEvidence(run, findings, everything);
  const unused = everything && !changed && !shard && !only ? unusedWaivers(run, findings) : [];
  return reportOf([...findings, ...lacking, ...unused], checked);
}
