import type { Effect } from '../effects.ts';
import type { Finding } from '../report.ts';
import type { Rule } from '../rules/standard.ts';
import type { Value } from '../value.ts';

/** What a door hands to the judge. */
export type Subject = FileSubject | FolderSubject | CallSubject | StopSubject | Unreachable;

interface Covered {
  /** Relative to the root, if it is inside. */
  readonly path: string;
  readonly rules: readonly Rule[];
  /** The path may lead through a link. */
  readonly linked?: boolean;
}

export interface FileSubject extends Covered {
  readonly kind: 'file';
  /** In place of what is on the disk. */
  readonly content?: string | Uint8Array;
}

export interface FolderSubject extends Covered {
  readonly kind: 'folder';
}

export interface CallSubject {
  readonly kind: 'call';
  /** Absent when only some effects of the call concern this project. */
  readonly tool?: { readonly name: string; readonly aliases?: readonly string[]; readonly input: Value };
  readonly effects: readonly Effect[];
}

export interface StopSubject {
  readonly kind: 'stop';
  readonly changed: readonly string[];
}

/** A path that rules cover, or may, but that cannot be looked at. */
export interface Unreachable {
  readonly kind: 'unreachable';
  readonly path: string;
  readonly finding: Finding;
}
