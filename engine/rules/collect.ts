import * as validators from '#validators';
import { attempt, Failure } from '../failure.ts';
import { kindAt } from '../files.ts';
import { regexOf } from '../logic/regex.ts';
import { join } from '../paths.ts';
import type { Mapping, Value } from '../value.ts';
import { type Definition, type Names, namesOf, type PackUse, type Signal, type WrittenRule } from './definition.ts';
import { lintPatterns, lintRule, operationsOfLets, rejectFailure } from './lint.ts';
import { schemasOf } from './schema-files.ts';
import { isOwn, type Loading, readSources, rejectFile, type Source } from './source.ts';
import { fitsSchema } from './validate.ts';

/** What one set of rule files says: the project's own, or a pack's. */
export interface Collection {
  readonly rules: Definition[];
  readonly signals: Signal[];
  readonly includes: PackRequest[];
  /** The expressions that its rules share, with those of the packs that it includes. */
  lets: Mapping;
}

export interface PackRequest extends PackUse {
  readonly reject: (message: string) => void;
}

const MAX_DEPTH = 16;
const NOT_A_RULE = /^\.|~$|\.md$/i;

/** The rule files in a folder and below it. Any other file is a problem, since a misnamed rule must not vanish. */
export function ruleFilesIn(loading: Loading, folder: string, skip?: RegExp, depth = 0): string[] {
  const entries = attempt(() => {
    if (depth > MAX_DEPTH) throw new Failure(`rule folders nest more than ${MAX_DEPTH} deep; is a link looping?`);
    return loading.files.list(folder);
  });
  if (entries instanceof Failure) rejectFile(loading, folder, entries);
  return (entries instanceof Failure ? [] : entries).flatMap(({ name, kind }) => {
    const path = join(folder, name);
    if (NOT_A_RULE.test(name) || skip?.test(name) || (kind === 'link' && !isOwn(loading, path))) return [];
    if ((kind === 'link' ? kindAt(loading.files, path) : kind) === 'folder')
      return ruleFilesIn(loading, path, undefined, depth + 1);
    if (/\.(ya?ml|json)$/i.test(name)) return [path];
    const fix = 'Rename it to end in .yaml, .yml or .json, or move it out of the rules folder.';
    rejectFile(loading, path, { message: 'this is not a rule file', fix });
    return [];
  });
}

function validSources(loading: Loading, path: string): Source[] {
  const sources = readSources(loading, path);
  if (sources?.length === 0)
    rejectFile(loading, path, { message: 'the file holds no rule', fix: 'Write one, or delete the file.' });
  return (sources ?? []).filter((source) => fitsSchema(source, validators.rule));
}

/** The documents that a rule file may hold. */
type Written = WrittenRule | Signal | { readonly include: Names } | { readonly let: Mapping };

export function collect(
  loading: Loading,
  paths: readonly string[],
  letsOf: (pack: PackRequest) => Mapping,
): Collection {
  const collection: Collection = { rules: [], signals: [], includes: [], lets: {} };
  const shared = new Map<string, Value>();
  const rules: [Source, WrittenRule][] = [];

  for (const source of paths.flatMap((path) => validSources(loading, path))) {
    const written = source.value as Written;
    const before = loading.problems.length;
    if ('id' in written) rules.push([source, written]);
    else if ('include' in written) {
      const reject = (message: string) => source.reject(message, ['include']);
      collection.includes.push(...namesOf(written.include).map((name) => ({ name, reject })));
    } else if ('signal' in written) {
      for (const pattern of namesOf(written.matches)) rejectFailure(source, ['matches'], () => regexOf(pattern));
      if (loading.problems.length === before) collection.signals.push(written);
    } else {
      lintPatterns(source, operationsOfLets(written.let));
      for (const [name, logic] of Object.entries(written.let)) {
        if (shared.has(name)) source.reject(`"${name}" is already shared`, ['let', name], 'key');
        shared.set(name, logic);
      }
    }
  }

  collection.lets = Object.fromEntries([
    ...collection.includes.flatMap((pack) => Object.entries(letsOf(pack))),
    ...shared,
  ]);
  for (const [source, written] of rules) {
    const before = loading.problems.length;
    const rule = lintRule(source, written, collection.lets);
    const schemas = rule.schema === undefined ? undefined : schemasOf(loading, source, rule.schema);
    if (loading.problems.length === before) collection.rules.push({ rule, schemas, place: source.place() });
  }
  return collection;
}
