// What JSON Schema cannot say about a rule.

import { compileGlob } from '../compile-glob.ts';
import { attempt, Failure } from '../failure.ts';
import type { Logic } from '../logic/context.ts';
import { keysOf } from '../logic/path.ts';
import { regexOf } from '../logic/regex.ts';
import { isLiteral, type Operation, operationsIn } from '../logic/tree.ts';
import type { Mapping, Path, Value } from '../value.ts';
import { show, suggest } from '../wording.ts';
import { type Names, namesOf, subjectOf, type WrittenRule } from './definition.ts';
import type { Source } from './source.ts';
import { placeholdersIn } from './template.ts';

/** Returns whether the work went through. */
export function rejectFailure(source: Source, path: Path, work: () => unknown): boolean {
  const result = attempt(work);
  if (result instanceof Failure) source.reject(result.message, path);
  return !(result instanceof Failure);
}

/** Rejects globs that can never match. Only `writes` and `reads` globs may reach outside the project. */
export function lintGlobs(source: Source, path: Path, names: Names, mayLeave = false): boolean {
  return rejectFailure(source, path, () => {
    const { include, exclude } = compileGlob(namesOf(names));
    if (include.length === 0) throw new Failure('these globs only exclude, so they match nothing; add "**"');
    for (const { text } of [...include, ...exclude]) {
      if (text.split('/').includes('..') || (!mayLeave && /^~?\//.test(text))) {
        throw new Failure(`the glob "${text}" must be relative to the project's root, and stay inside it`);
      }
      if (/\\\w|\w\\\*/.test(text)) throw new Failure(`the glob "${text}" must use / between folders`);
    }
  });
}

const PATH_OPERATORS = ['var', 'root', 'exists'];

/** A path in JSONPath's style would always be absent, and so pass wherever absence does. */
function lintPath(source: Source, path: Path, written: Logic | undefined): void {
  const index = /(?<=\w)\[(\d+|\*)\](?=\.|$)/g;
  if (typeof written === 'string' && written.includes('.') && index.test(written))
    source.reject(`a path has no brackets; write ${show(written.replace(index, '.$1'))}`, path);
}

/** A selector's words are matched as they stand, so these would select nothing. */
function lintCommands(source: Source, names: Names): void {
  for (const selector of namesOf(names).filter((name) => /[()]|.\*|^\*\S/.test(name))) {
    const message = `${show(selector)} is not a command. Give a program and its first words, such as "kubectl delete"; what follows them may be anything`;
    source.reject(message, ['command']);
  }
}

export function lintPatterns(source: Source, operations: readonly Operation[]): void {
  for (const { name, args, path } of operations) {
    const [first, pattern] = args;
    if (PATH_OPERATORS.includes(name)) lintPath(source, path, first);
    if (typeof pattern !== 'string') continue;
    if (name === 'matches' && pattern.includes('\b'))
      source.reject('this regex holds a backspace, which is what \\b means in double quotes; use single quotes', [
        ...path,
        1,
      ]);
    if (name === 'matches') rejectFailure(source, [...path, 1], () => regexOf(pattern));
    if (name === 'glob') rejectFailure(source, [...path, 1], () => compileGlob([pattern]));
  }
}

export const operationsOfLets = (lets: Mapping = {}): Operation[] =>
  Object.entries(lets).flatMap(([name, logic]) => operationsIn(logic, ['let', name]));

export const operationsOfRule = (rule: Pick<WrittenRule, 'when' | 'each' | 'assert' | 'let'>): Operation[] => [
  ...(['when', 'each', 'assert'] as const).flatMap((key) => operationsIn(rule[key] ?? null, [key])),
  ...operationsOfLets(rule.let),
];

/** The `let` names that the operations read, and where. */
export const usesIn = (operations: readonly Operation[]): { name: string; path: Path }[] =>
  operations
    .filter(({ name }) => name === 'use')
    .map(({ args, path }) => ({ name: keysOf(String(args[0]))[0] ?? '', path }));

/** The rule's own `let` expressions, with the shared ones that it uses. Rejects unknown names and cycles. */
function letsOf(source: Source, rule: WrittenRule, shared: Mapping): Mapping {
  const available: Mapping = { ...shared, ...rule.let };
  const used = new Map<string, Value>();
  const follow = (name: string, trail: readonly string[], at: Path): void => {
    if (trail.includes(name)) source.reject(`"${name}" depends on itself: ${[...trail, name].join(' → ')}`, at);
    else if (!Object.hasOwn(available, name))
      source.reject(`no let is named "${name}"${suggest(name, Object.keys(available))}`, at);
    else if (!used.has(name)) {
      followUses(operationsIn(available[name] as Logic, ['let', name]), [...trail, name]);
      used.set(name, available[name] as Logic);
    }
  };
  const followUses = (operations: readonly Operation[], trail: readonly string[]) => {
    for (const { name, path } of usesIn(operations)) follow(name, trail, path);
  };
  followUses(operationsOfRule(rule), []);
  for (const name of Object.keys(rule.let ?? {})) follow(name, [], ['let', name]);
  for (const [name = ''] of placeholdersIn(`${rule.message} ${rule.fix}`)) {
    if (Object.hasOwn(available, name)) follow(name, [], ['message']);
  }
  return Object.fromEntries(used);
}

/** Notes the rule's faults, and gives it the shared expressions that it uses. */
export function lintRule(source: Source, rule: WrittenRule, shared: Mapping): WrittenRule {
  const subject = subjectOf(rule);
  if (subject !== 'command' && subject !== 'event') {
    lintGlobs(source, [subject], rule[subject] ?? [], subject === 'writes' || subject === 'reads');
  }
  if (subject === 'command') lintCommands(source, rule.command ?? []);
  for (const key of ['when', 'assert'] as const) {
    const logic = rule[key] === undefined ? true : rule[key];
    if (typeof logic !== 'boolean' && isLiteral(logic))
      source.reject(`"${key}" takes logic, true or false, but is ${show(logic)}`, [key]);
  }
  lintPatterns(source, operationsOfRule(rule));
  const lets = letsOf(source, rule, shared);
  return Object.keys(lets).length > 0 ? { ...rule, let: lets } : rule;
}
