import { attempt, Failure } from './failure.ts';

export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface Stat {
  readonly kind: Exclude<EntryKind, 'link'>;
  readonly size: number;
}

export type ImageFact = 'format' | 'width' | 'height' | 'flatness';

/** The engine's only way to the disk. Paths are absolute. A method that cannot answer throws a Failure. */
export interface Files {
  /** Follows links. Undefined when nothing is there. */
  stat(path: string): Stat | undefined;
  /** Sorted by name. */
  list(folder: string): readonly Entry[];
  /** A whole regular file, or with `length` only its start. */
  bytes(path: string, length?: number): Uint8Array;
  /** The path with every link resolved. Its last steps need not exist. */
  realPath(path: string): string;
  sha256(path: string): string;
  image(path: string, fact: ImageFact): string | number;
}

/** What the engine knows of the machine. */
export interface World {
  readonly files: Files;
  readonly home: string;
  /** The folders that hold temporary files. The first is where `mktemp` makes them. */
  readonly temporary: readonly string[];
}

/** What is at the path. Undefined if nothing is, or if that cannot be told. */
export function kindAt(files: Files, path: string): Stat['kind'] | undefined {
  const stat = attempt(() => files.stat(path));
  return stat instanceof Failure ? undefined : stat?.kind;
}
