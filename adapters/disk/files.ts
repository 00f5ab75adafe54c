import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { MAX_FILE_BYTES, pastLimit } from '../../engine/documents/limits.ts';
import { Failure } from '../../engine/failure.ts';
import type { Entry, Files } from '../../engine/files.ts';
import { baseName, join, parentOf } from '../../engine/paths.ts';
import { imageFact } from '../images/image.ts';
import { enginePath } from './slashes.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go in a circle',
  ESPIPE: 'it is not a regular file',
  ENXIO: 'it is not a regular file',
  ENAMETOOLONG: 'the name is too long',
  ERR_INVALID_ARG_VALUE: 'it is not a valid path',
};

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

function worded(error: unknown): unknown {
  const code = codeOf(error);
  return code ? new Failure(CAUSES[code] ?? `it cannot be read (${code})`) : error;
}

/** Runs a file system call, and words its error. */
export function onDisk<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw worded(error);
  }
}

/** Opening a named pipe without O_NONBLOCK waits for a writer. */
export const readFlags = (): number => fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;

function withFile<T>(path: string, work: (descriptor: number) => T): T {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, readFlags());
    return work(descriptor);
  } catch (error) {
    throw worded(error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function sizeOf(descriptor: number): number {
  const stat = fs.fstatSync(descriptor);
  if (!stat.isFile()) throw new Failure(stat.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  return stat.size;
}

/** A read stops short of the file's end only at a packet or page of the file system, and none is as small as this. */
const LEAST_PACKET = 4000;

/** Fills the buffer, past `start`, from a position in the file. Returns how many bytes the file had for it. */
function fill(descriptor: number, buffer: Uint8Array, position = 0, start = 0): number {
  let length = 0;
  for (
    let got = 1;
    got > 0 && (length === 0 || length >= LEAST_PACKET) && start + length < buffer.length;
    length += got
  ) {
    got = fs.readSync(descriptor, buffer, start + length, buffer.length - start - length, position + length);
  }
  return length;
}

const SMALL = 1 << 16;

/** Small files are read one after another into shared blocks. */
let block = new Uint8Array(0);
let used = 0;

function readAll(descriptor: number): Uint8Array {
  if (block.length - used < SMALL) [block, used] = [Buffer.allocUnsafeSlow(4 * SMALL), 0];
  // Most files are small, and asking for their size costs as much as reading them. A pipe fails on a read by position.
  const length = fill(descriptor, block, 0, used);
  if (length > 0 && used + length < block.length) {
    used += length;
    return new Uint8Array(block.buffer, used - length, length);
  }
  const size = sizeOf(descriptor);
  if (size > MAX_FILE_BYTES) throw pastLimit(MAX_FILE_BYTES, 'bytes');
  return readStart(descriptor, size);
}

function readStart(descriptor: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(Math.min(length, sizeOf(descriptor)));
  return buffer.subarray(0, fill(descriptor, buffer));
}

const bytes = (path: string, length?: number) =>
  withFile(path, length === undefined ? readAll : (descriptor) => readStart(descriptor, length));

function sha256(descriptor: number): string {
  const [hash, size, part] = [createHash('sha256'), sizeOf(descriptor), Buffer.allocUnsafe(SMALL)];
  for (let at = 0; at < size; at += SMALL) hash.update(part.subarray(0, fill(descriptor, part, at)));
  return hash.digest('hex');
}

const IF_THERE = { throwIfNoEntry: false } as const;

/** Follows links. Undefined when nothing is there. */
export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, IF_THERE);
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw worded(error);
  }
}

function realPath(path: string): string {
  if (statOf(path))
    return enginePath(
      '/',
      onDisk(() => fs.realpathSync.native(path)),
    );
  if (parentOf(path) === path) return path;
  const folder = realPath(parentOf(path));
  const own = join(folder, baseName(path));
  // Writing through a dangling link makes the file that it names.
  const isLink = statOf(folder)?.isDirectory() && onDisk(() => fs.lstatSync(own, IF_THERE))?.isSymbolicLink();
  return isLink
    ? realPath(
        enginePath(
          folder,
          onDisk(() => fs.readlinkSync(own)),
        ),
      )
    : own;
}

const entryOf = (entry: fs.Dirent): Entry => ({
  name: entry.name,
  kind: entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'other',
});

export const byName = (a: Entry, b: Entry): number => (a.name < b.name ? -1 : 1);

/** The real disk. Make one for each run: it holds on to the last image, whose facts are asked for one by one. */
export function diskFiles(): Files {
  let last: { path: string; bytes: Uint8Array } | undefined;
  return {
    stat(path) {
      const stat = statOf(path);
      return stat && { kind: stat.isFile() ? 'file' : stat.isDirectory() ? 'folder' : 'other', size: stat.size };
    },
    list: (folder) =>
      onDisk(() => fs.readdirSync(folder, { withFileTypes: true }))
        .map(entryOf)
        .sort(byName),
    bytes,
    realPath,
    sha256: (path) => withFile(path, sha256),
    image(path, fact) {
      if (last?.path !== path) last = { path, bytes: bytes(path) };
      return imageFact(path, last.bytes, fact);
    },
  };
}
