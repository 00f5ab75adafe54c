// The standard as people write it. The JSON Schemas vouch for these shapes.
import type { Format } from '../documents/document.ts';
import type { Logic } from '../logic/context.ts';
import type { Level } from '../report.ts';
import type { Mapping, Value } from '../value.ts';

export type Names = string | readonly string[];

export const namesOf = (names: Names | undefined | null): readonly string[] =>
  typeof names === 'string' ? [names] : (names ?? []);

export const SUBJECTS = ['files', 'folders', 'command', 'writes', 'reads', 'tool', 'event'] as const;
export type SubjectKind = (typeof SUBJECTS)[number];

export interface WrittenRule extends Readonly<Partial<Record<SubjectKind, Names>>> {
  readonly id: string;
  readonly title?: string;
  readonly when?: Logic;
  readonly each?: Logic;
  readonly let?: Mapping;
  readonly assert?: Logic;
  readonly schema?: Value;
  readonly requires?: Names;
  readonly level?: Level;
  readonly format?: Format;
  readonly onWrite?: 'always' | 'known' | 'never';
  readonly optional?: boolean;
  readonly sensitive?: boolean;
  readonly message?: string;
  readonly fix?: string;
  readonly examples?: Readonly<Partial<Record<'pass' | 'block' | 'undecidable', readonly Value[]>>>;
}

export const subjectOf = (rule: WrittenRule): SubjectKind => SUBJECTS.find((kind) => kind in rule) ?? 'files';

/** JSON Schemas by URL. The first is the rule's own, and the rest are those it refers to. */
export type Schemas = readonly (readonly [url: string, schema: Value])[];

export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

/** A rule with all that it depends on: the shared `let` expressions that it uses, and its schemas. */
export interface Definition {
  readonly rule: WrittenRule;
  readonly schemas?: Schemas;
  /** The `files` of each use of its pack; null for a use without. */
  readonly scopes?: readonly (readonly string[] | null)[];
  /** It comes with hardgate, so the lock names its pack and not its text. */
  readonly shipped?: boolean;
  readonly place: Place;
}

export interface Signal {
  readonly signal: string;
  readonly matches: Names;
  readonly remedy: string;
  readonly examples?: readonly string[];
}

export interface Waiver {
  readonly rule: string;
  readonly files?: Names;
  readonly reason: string;
  readonly until: string;
}

export interface PackUse {
  readonly name: string;
  readonly files?: readonly string[];
}

/** Everything that a project's standard says. */
export interface Definitions {
  readonly rules: readonly Definition[];
  readonly signals: readonly Signal[];
  /** The shipped packs in use, by the config's word or another pack's. */
  readonly packs: readonly PackUse[];
  /** Where the other packs' rule files are. */
  readonly folders: readonly string[];
  readonly ignore: readonly string[];
  readonly gates: readonly string[];
  readonly waivers: readonly Waiver[];
}

export const FOLDER = '.hardgate';
export const RULES = `${FOLDER}/rules`;
export const CONFIG = `${FOLDER}/config.yaml`;
export const LOCK = `${FOLDER}/lock.json`;

/** The ids of the rules that guard hardgate itself start with this. They are always on, and cannot be waived. */
export const BUILT_IN = 'hardgate/';
