import { compileGlob, compileTreeGlob } from '../compile-glob.ts';
import { attempt, Failure } from '../failure.ts';
import { type Glob, isPlain } from '../glob.ts';
import type { Lets } from '../logic/context.ts';
import { operationsIn } from '../logic/tree.ts';
import { baseName, join } from '../paths.ts';
import { type Finding, type Level, undecidable } from '../report.ts';
import { filingOf } from '../shell/select.ts';
import type { Mapping } from '../value.ts';
import {
  type Definition,
  type Definitions,
  namesOf,
  type Signal,
  SUBJECTS,
  type SubjectKind,
  subjectOf,
  type Waiver,
  type WrittenRule,
} from './definition.ts';
import { operationsOfRule, usesIn } from './lint.ts';
import { schemaCode } from './schema-code.ts';
import { needsFormat } from './structure.ts';

/** A rule that is ready to judge with. Like the rest of a Standard it is plain data, so that it can be cached. */
export interface Rule extends Omit<WrittenRule, SubjectKind | 'let' | 'schema' | 'requires' | 'examples'> {
  readonly let?: Lets;
  readonly subject: SubjectKind;
  readonly selectors: readonly string[];
  /** The `files` that the config gives its pack, in words. */
  readonly scope?: string;
  readonly level: Level;
  readonly requires?: readonly string[];
  /** Validating code for its JSON Schema. */
  readonly schema?: string;
  /** It reads other files than its subject. */
  readonly readsFacts?: boolean;
  /** It reads a document's keys, and its globs name the kind of file. Reading such a file as text would prove nothing. */
  readonly needsFormat?: boolean;
}

/** The rules that select their subjects by one glob, as indexes into `Standard.rules`. */
export interface Group {
  readonly glob: Glob;
  readonly rules: number[];
}

export interface Filed {
  readonly rule: number;
  readonly word?: string;
}

export type GlobKind = Exclude<SubjectKind, 'command' | 'event'>;

export interface Standard {
  readonly rules: readonly Rule[];
  readonly groups: Readonly<Record<GlobKind, readonly Group[]>>;
  /** The command rules, by each program that they name. Each comes with a word that the command must hold, if any. */
  readonly programs: Readonly<Record<string, readonly Filed[]>>;
  readonly ignore: Glob;
  readonly waivers: readonly (Waiver & { readonly glob?: Glob })[];
  readonly gates: readonly string[];
  readonly folders: readonly string[];
  readonly signals: readonly Signal[];
  /** The ids of the sensitive rules. */
  readonly sensitive: readonly string[];
  /** The commands that `passedSinceEdit` asks about. */
  readonly watched: readonly string[];
}

/** A pack rule's globs under the config's `files`. A folder, such as `deploy/**`, keeps to the pack's kinds of file. */
function scoped(own: readonly string[], scope: readonly string[]): string[] {
  const isExclusion = (glob: string) => glob.startsWith('!');
  const included = own.filter((glob) => !isExclusion(glob));
  const below = (folder: string) =>
    included.map((glob) => (folder && glob.startsWith(folder) ? glob : `${folder}**/${baseName(glob)}`));
  const globs = scope.flatMap((glob) => {
    if (isExclusion(glob)) return [glob];
    if (/(^|\/)\*\*(\/\*)?$/.test(glob)) return below(glob.slice(0, glob.lastIndexOf('**')));
    if (/(^|\/)\*$/.test(glob)) return included.map((kind) => glob.slice(0, -1) + baseName(kind));
    return isPlain(glob) ? [glob, ...below(join(glob, ''))] : [glob];
  });
  return [...new Set([...globs, ...own.filter(isExclusion)])];
}

/** Some hosts write each hyphen in an MCP tool's name as an underscore. One in brackets is a range. */
const toolSpellings = (glob: string) =>
  /^!?mcp__.*-/.test(glob) ? [glob, glob.replace(/\[[^\]]*\]|-/g, (part) => (part === '-' ? '_' : part))] : [glob];

/** `slots` numbers each distinct expression, together with those that it uses. */
function slotted(lets: Mapping, slots: Map<string, number>): Lets {
  const own = new Map<string, number>();
  const slotOf = (name: string): number =>
    own.getOrInsertComputed(name, () => {
      const logic = lets[name] ?? null;
      return slots.getOrInsertComputed(
        JSON.stringify([logic, usesIn(operationsIn(logic)).map((use) => slotOf(use.name))]),
        () => slots.size,
      );
    });
  return Object.fromEntries(Object.entries(lets).map(([name, logic]) => [name, { logic, slot: slotOf(name) }]));
}

function prepareRule(definition: Definition, slots: Map<string, number>): Rule {
  const { rule, schemas, scopes } = definition;
  const subject = subjectOf(rule);
  const dropped: readonly string[] = [...SUBJECTS, 'examples', '$schema'];
  return {
    ...(Object.fromEntries(Object.entries(rule).filter(([key]) => !dropped.includes(key))) as Pick<Rule, 'id'>),
    subject,
    selectors: namesOf(rule[subject]),
    scope: subject === 'files' && scopes?.every(Boolean) ? scopes.flat().join(', ') : undefined,
    level: rule.level ?? 'block',
    let: rule.let && slotted(rule.let, slots),
    requires: rule.requires === undefined ? undefined : namesOf(rule.requires),
    schema: schemas && schemaCode(schemas, typeof rule.schema !== 'string'),
    readsFacts: operationsOfRule(rule).some(({ name }) => ['file', 'image', 'load'].includes(name)) || undefined,
    needsFormat: needsFormat(definition) || undefined,
  };
}

/** Compiles what needs a library: globs and schemas. A rule whose schema is invalid is left out, and noted. */
export function prepare(definitions: Definitions, problems: Finding[]): Standard {
  const rules: Rule[] = [];
  const groups: Record<GlobKind, Group[]> = { files: [], folders: [], writes: [], reads: [], tool: [] };
  const known = new Map<string, Group>();
  const programs = new Map<string, Filed[]>();
  const slots = new Map<string, number>();

  for (const definition of definitions.rules) {
    const rule = attempt(() => prepareRule(definition, slots));
    if (rule instanceof Failure) {
      problems.push(undecidable(rule.message, { rule: definition.rule.id, ...definition.place }));
      continue;
    }
    const { subject, selectors } = rule;
    const index = rules.push(rule) - 1;
    for (const { program, word } of subject === 'command' ? selectors.map(filingOf) : [])
      programs.getOrInsert(program, []).push({ rule: index, word });
    if (subject === 'command' || subject === 'event') continue;
    const own = subject === 'tool' ? selectors.flatMap(toolSpellings) : selectors;
    for (const scope of (subject === 'files' && definition.scopes) || [null]) {
      const patterns = scope ? scoped(own, scope) : own;
      const group = known.getOrInsertComputed(JSON.stringify([subject, patterns]), () => {
        const compile = subject === 'writes' || subject === 'reads' ? compileTreeGlob : compileGlob;
        const made = { glob: compile(patterns), rules: [] };
        groups[subject].push(made);
        return made;
      });
      group.rules.push(index);
    }
  }

  const watched = definitions.rules
    .flatMap(({ rule }) => operationsOfRule(rule))
    .filter(({ name }) => name === 'passedSinceEdit');
  return {
    rules,
    groups,
    programs: Object.fromEntries(programs),
    ignore: compileTreeGlob(definitions.ignore),
    waivers: definitions.waivers.map((waiver) => ({
      ...waiver,
      glob: waiver.files ? compileTreeGlob(namesOf(waiver.files)) : undefined,
    })),
    gates: definitions.gates,
    folders: definitions.folders,
    signals: definitions.signals.map(({ examples: _, ...signal }) => signal),
    sensitive: rules.filter(({ sensitive }) => sensitive).map(({ id }) => id),
    watched: [...new Set(watched.map(({ args }) => String(args[0])))],
  };
}
