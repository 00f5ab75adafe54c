// Cache files. Each carries a fixed modification time, which any later write takes away:
// that notices damage without the milliseconds that loading a checksum would cost a new process.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomic } from './atomic.ts';
import { makeFolder } from './make-folder.ts';

const SEAL_SECONDS = 1_000_000_000;

/** What `use` makes of the file's bytes, if it is there just as it was written. */
export function ifSealed<T>(path: string, use: (bytes: Buffer) => T): T | undefined {
  try {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    return stat?.mtimeMs === SEAL_SECONDS * 1000 ? use(fs.readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** The value that `storeValue` left at the path, if it is there just as it was written. */
export const storedValue = <T>(path: string): T | undefined =>
  ifSealed(path, (bytes): T => JSON.parse(bytes.toString()));

/** Returns whether it could be stored. */
export const storeValue = (path: string, value: unknown): boolean => writeSealed(path, JSON.stringify(value), 0o600);

export function writeSealed(path: string, content: string | Uint8Array, mode: number): boolean {
  const finish = (descriptor: number) => {
    fs.fsyncSync(descriptor);
    fs.futimesSync(descriptor, SEAL_SECONDS, SEAL_SECONDS);
  };
  try {
    makeFolder(dirname(path), 0o700);
    // Whatever is in the way, a link or a pipe included, is not written through.
    if (fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) fs.rmSync(path, { recursive: true });
    writeAtomic(path, content, { mode, finish });
    return true;
  } catch {
    return false;
  }
}
