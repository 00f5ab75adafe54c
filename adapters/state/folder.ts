import * as fs from 'node:fs';
import { hashOf } from '../../engine/hash.ts';
import { baseName, parentOf } from '../../engine/paths.ts';
import { codeOf, readFlags } from '../disk/files.ts';
import { stateFolder } from '../disk/machine.ts';
import { makeFolder } from '../disk/make-folder.ts';

/** State only ever saves work or tells of it, so trouble with it changes no verdict. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A file name that is safe whatever the text, and tells a person which it stands for. */
export const nameFor = (text: string): string =>
  `${baseName(text)
    .replace(/[^\w-]/g, '_')
    .slice(0, 40)}-${hashOf(text).toString(36)}`;

export const projectFolder = (root: string): string => `${stateFolder()}/projects/${nameFor(root)}`;

export const sessionFolder = (session: string): string => `${stateFolder()}/sessions/${nameFor(session)}`;

/**
 * Adds one JSON line, in a single write so that parallel calls do not mix, and returns the file's size.
 * Each line starts with a line feed, so that one cut short by a crash does not spoil the next.
 */
export function appendLine(path: string, entry: object): number {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NONBLOCK } = fs.constants;
  const open = () => fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
  let descriptor: number;
  try {
    descriptor = open();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    makeFolder(parentOf(path), 0o700);
    descriptor = open();
  }
  try {
    fs.writeSync(descriptor, `\n${JSON.stringify(entry)}`);
    return fs.fstatSync(descriptor).size;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The JSON objects in a text of lines. A line that is not one is skipped. */
export function entriesIn<T>(text: string): T[] {
  return text.split('\n').flatMap((line) => (line.startsWith('{') && quietly((): T => JSON.parse(line))) || []);
}

/** The entries in a file's last `length` bytes, oldest first. None if it is unreadable, or lacks the `needed` field. */
export function lastEntries<T>(path: string, length: number, needed?: keyof T & string): T[] {
  const text = quietly(() => {
    const descriptor = fs.openSync(path, readFlags());
    try {
      const { size } = fs.fstatSync(descriptor);
      const buffer = Buffer.allocUnsafe(Math.min(size, length));
      return buffer.toString('utf8', 0, fs.readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
    } finally {
      fs.closeSync(descriptor);
    }
  });
  return text && (!needed || text.includes(`"${needed}":`)) ? entriesIn(text) : [];
}

const KEPT_DAYS = { sessions: 14, projects: 90 };

/** Removes the journals of old runs, and what is kept for projects that have not been used for long. */
export function removeOldState(): void {
  for (const [kind, days] of Object.entries(KEPT_DAYS)) {
    const parent = `${stateFolder()}/${kind}`;
    const isOld = (path: string) => Date.now() - fs.lstatSync(path).mtimeMs > days * 86_400_000;
    for (const name of quietly(() => fs.readdirSync(parent)) ?? []) {
      const folder = `${parent}/${name}`;
      quietly(() => {
        if (isOld(folder) && fs.readdirSync(folder).every((file) => isOld(`${folder}/${file}`)))
          fs.rmSync(folder, { recursive: true });
      });
    }
  }
}
