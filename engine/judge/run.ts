import type { World } from '../files.ts';
import type { Finding } from '../report.ts';
import type { Standard } from '../rules/standard.ts';
import type { Value } from '../value.ts';

/** Works through items. An implementation may abandon one that takes too long, and calls `overrun` with it instead. */
export type Pace = <T>(items: readonly T[], work: (item: T) => void, overrun: (item: T, cause: string) => void) => void;

export type Anchor = readonly [name: string, folder: string];

/** One standard, and the place and time in which it is applied. */
export interface Setting {
  readonly root: string;
  readonly caseless: boolean;
  readonly standard: Standard;
  /** The standard that this one is a part of, if it has been narrowed. */
  readonly whole?: Standard;
  readonly world: World;
  /** As 2027-06-30, for waivers. */
  readonly today: () => string;
  /** Folders that `writes` and `reads` globs can start from, by names such as `$state`. */
  readonly anchors?: readonly Anchor[];
  /** Answers from the journal, in an agent's run only. `copy` is the root of the worktree that it is about. */
  readonly passedSinceEdit?: (command: string, copy?: string) => Value;
  readonly pace?: Pace;
}

/** What was looked at. A pass needs it as evidence. */
export interface Tally {
  files: number;
  documents: number;
  skipped: number;
  /** The ids of the rules that selected a subject. */
  readonly selected: Set<string>;
  /** Whether a rule got past its `when`. */
  applied: boolean;
}

export const newTally = (): Tally => ({ files: 0, documents: 0, skipped: 0, selected: new Set(), applied: false });

/** One judging. Whatever it reads from the disk beyond its subjects, it reads once. */
export interface Run extends Setting {
  readonly tally: Tally;
  /** No finding may show a value. */
  readonly discreet?: boolean;
  readonly known: Map<string, Value>;
  /** What keeps a file or folder rule from passing over the whole project. */
  readonly against: (id: string) => readonly Finding[];
}
