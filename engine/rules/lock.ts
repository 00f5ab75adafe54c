import * as validators from '#validators';
import { canonical } from '../canonical.ts';
import { baseName, join, parentOf } from '../paths.ts';
import type { Mapping } from '../value.ts';
import { type Definition, type Definitions, LOCK, namesOf, type PackUse, type Waiver } from './definition.ts';
import { readRules } from './packs.ts';
import { isOwn, type Loading, readSource } from './source.ts';
import { fitsSchema } from './validate.ts';

const VERSION = 1;

/** The standard in canonical form: JSON text by a name such as `rule G07b`, `pack git` or `ignore vendor/**`. */
export type Entries = ReadonlyMap<string, string>;

export function entriesOf({ rules, packs, ignore, gates, waivers }: Definitions): Entries {
  const entries = new Map<string, string>();
  const add = (name: string, value: unknown) => {
    // Two waivers may differ only in their reason or date.
    const text = canonical(value);
    entries.set(entries.has(name) && entries.get(name) !== text ? `${name} ${text}` : name, text);
  };
  const where = (files: readonly string[]) => (files.length > 0 ? ` for ${files.join(', ')}` : '');
  for (const { rule, schemas, scopes, shipped } of rules)
    if (!shipped) add(`rule ${rule.id}`, { rule, schemas, scopes });
  for (const pack of packs) add(`pack ${pack.name}${where(pack.files ?? [])}`, pack);
  for (const glob of ignore) add(`ignore ${glob}`, glob);
  for (const gate of gates) add(`gate ${gate}`, gate);
  for (const waiver of waivers) add(`waiver ${waiver.rule}${where(namesOf(waiver.files))}`, waiver);
  return entries;
}

/** One sorted line an entry. The blank lines let git merge changes to neighbouring entries. */
export function lockText(entries: Entries): string {
  const lines = [...entries.keys()].sort().map((name) => `${JSON.stringify(name)}: ${entries.get(name)},\n\n`);
  return `{\n${lines.join('')}"version": ${VERSION}\n}\n`;
}

/** The approved entries. Undefined if there is no lock, or if it has a problem. */
export function readLock(loading: Loading): Entries | undefined {
  const path = join(loading.root, LOCK);
  if (!loading.files.list(parentOf(path)).some(({ name }) => name === baseName(path)) || !isOwn(loading, path))
    return undefined;
  const before = loading.problems.length;
  const source = readSource(loading, path);
  if (source && fitsSchema(source, validators.lock)) {
    const { version: _, ...entries } = source.value as Mapping;
    return new Map(Object.entries(entries).map(([name, value]) => [name, canonical(value)]));
  }
  const fix = 'Restore it from version control, or have a person approve the rules again with `hardgate lock`.';
  loading.problems.push(...loading.problems.splice(before).map((problem) => ({ ...problem, fix })));
  return undefined;
}

/** The standard that a lock approves. */
export function definitionsOf(loading: Loading, entries: Entries): Definitions {
  const all = <T>(kind: string): T[] =>
    [...entries].filter(([name]) => name.startsWith(`${kind} `)).map(([, text]) => JSON.parse(text));
  // A pack that this release no longer ships already shows as a change.
  const packs = readRules(
    loading,
    [],
    all<PackUse>('pack').map((pack) => ({ ...pack, reject() {} })),
  );
  const own = all<Definition>('rule').map((definition) => ({ ...definition, place: { file: LOCK } }));
  return {
    ...packs,
    rules: [...own, ...packs.rules],
    ignore: all('ignore'),
    gates: all('gate'),
    waivers: all<Waiver>('waiver'),
  };
}

export interface Change {
  readonly name: string;
  readonly kind: 'added' | 'changed' | 'removed';
  /** A new rule or pack can only tighten. Anything else needs a person. */
  readonly needsReview: boolean;
}

export function changesBetween(before: Entries, after: Entries): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((name): Change[] => {
    if (before.get(name) === after.get(name)) return [];
    const kind = !before.has(name) ? 'added' : after.has(name) ? 'changed' : 'removed';
    return [{ name, kind, needsReview: kind !== 'added' || !/^(rule|pack) /.test(name) }];
  });
}
