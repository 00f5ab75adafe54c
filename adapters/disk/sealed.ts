// Cache files. Each carries a fixed modification time, which any later write takes away:
// that notices damage without the milliseconds that loading a checksum would cost a new process.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomic } from './atomic.ts';
import { makeFolder } from './make-folder.ts';

const SEAL_SECONDS = 1_000_000_000;

/** Undefined unless the file is there just as it was written. */
export function readSealed(path: string): Buffer | undefined {
  try {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    return stat?.isFile() && stat.mtimeMs === SEAL_SECONDS * 1000 ? fs.readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

export function writeSealed(path: string, content: string | Uint8Array, mode: number): void {
  makeFolder(dirname(path), 0o700);
  const finish = (descriptor: number) => {
    fs.fsyncSync(descriptor);
    fs.futimesSync(descriptor, SEAL_SECONDS, SEAL_SECONDS);
  };
  // Whatever is in the way, a link or a pipe included, is not written through.
  fs.rmSync(path, { force: true, recursive: true });
  writeAtomic(path, content, { mode, finish });
}
