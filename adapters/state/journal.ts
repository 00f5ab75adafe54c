// What an agent's run has done so far: edited paths, command names, outcomes and error signals.
import * as fs from 'node:fs';
import { statOf } from '../disk/files.ts';
import { makeFolder } from '../disk/make-folder.ts';
import { appendLine, lastEntries, quietly, sessionFolder } from './folder.ts';

export interface JournalEntry {
  readonly time: number;
  /** The host's id for the call. With two installs, each call is noted twice. */
  readonly id?: string;
  /** Absolute paths. */
  readonly edited?: readonly string[];
  /** The roots of other projects in which a command ran that could change files. */
  readonly visited?: readonly string[];
  /** Each a program's name with a hash of its leading words. */
  readonly commands?: readonly string[];
  readonly succeeded?: boolean;
  readonly signal?: string;
  /** Of the commands that `passedSinceEdit` asks about, those that passed after the call's last edit and those that did not. */
  readonly passed?: readonly string[];
  readonly failed?: readonly string[];
  /** For each project in which one passed, a hash of its file names, so that a deletion or a move shows. */
  readonly files?: Readonly<Record<string, number>>;
}

const journalPath = (session: string) => `${sessionFolder(session)}/journal.jsonl`;

export function note(session: string, entry: JournalEntry): void {
  quietly(() => appendLine(journalPath(session), entry));
}

/** The entries in the journal's last `length` bytes, newest first, each call once. */
export function recentEntries(session: string, length: number, needed?: keyof JournalEntry): JournalEntry[] {
  const entries = lastEntries<JournalEntry>(journalPath(session), length, needed).reverse();
  return [...new Map(entries.map((entry, at) => [entry.id ?? at, entry])).values()];
}

/** When the run began, by the disk's clock. Undefined if that was never noted. */
export const startOf = (session: string): number | undefined =>
  quietly(() => statOf(`${sessionFolder(session)}/started`)?.mtimeMs);

/** Notes that the run has begun, unless it had already. True if it is new. */
export function begin(session: string): boolean {
  const path = `${sessionFolder(session)}/started`;
  if (fs.existsSync(path)) return false;
  const made = quietly(() => {
    makeFolder(sessionFolder(session), 0o700);
    fs.writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
    return true;
  });
  return made === true;
}
