import type { Unknown } from './value.ts';

/** One thing that a tool call would do. Shell lines and file tools come down to the same effects. */
export type Effect = Command | Write | Delete | CopyTree | Read | Unreadable;

/** Stands in a path for names that cannot be told. Only a wildcard matches it. */
export const UNNAMED = '‹files›';

/** Stands in a file's content for text that cannot be told. */
export const UNTOLD = '\ufffc';

/** A command that a shell line would run. A wrapper and the command inside it are one effect each. */
export interface Command {
  readonly kind: 'command';
  /** The base name. */
  readonly program: string | Unknown;
  readonly args: readonly (string | Unknown)[];
  readonly cwd: string | Unknown;
  /** Folders whose every entry is among the arguments, through a word such as `dist/*`. */
  readonly wholeFolders?: readonly (string | Unknown)[];
  /** The command as it was written, for messages. */
  readonly text: string;
  /** What it is fed, if the line says so. */
  readonly stdin?: string | Unknown;
  /** The git branch that will be checked out where it runs. */
  branch(): string | Unknown;
  /** It is known to change no file. */
  readonly readOnly: boolean;
  /** The text of an earlier step in the line that could change files. */
  readonly follows?: string;
  /** The nearest earlier command that must have succeeded for this one to run. */
  readonly needs?: Command;
  /** The line can succeed only if this command ran and succeeded. */
  readonly decisive: boolean;
}

export interface Write {
  readonly kind: 'write';
  readonly path: string;
  /** The whole file as it will be. It is asked for only when a rule covers the file. */
  content(): string | Uint8Array | Unknown;
  /** As much of the content as the call spells out, with `UNTOLD` for the rest. */
  spelled?(): string;
  /** The files on the disk that the content is copied from. */
  readonly sources?: readonly string[];
  /** An edit or an append, which keeps the rest of the file. */
  readonly partial: boolean;
}

/** Removes a path, with all that is below it. */
export interface Delete {
  readonly kind: 'delete';
  readonly path: string;
}

/** Makes the folder `path`, and in it everything that is in the folder `from`, if given. */
export interface CopyTree {
  readonly kind: 'tree';
  readonly path: string;
  readonly from?: string;
}

export interface Read {
  readonly kind: 'read';
  readonly path: string;
}

/** Text that would be run, but whose effects could not be worked out. */
export interface Unreadable {
  readonly kind: 'unreadable';
  readonly cause: string;
  readonly fix?: string;
  /** Given for a shell that hardgate does not read: the text then matters only if it mentions what a rule names. */
  readonly foreign?: string;
}
