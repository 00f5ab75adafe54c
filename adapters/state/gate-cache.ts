// The loaded gate, kept with everything that loading it read. It is used only after reading all of that again
// has given the same, so it cannot be stale; what it saves is parsing, validating and compiling.
import * as fs from 'node:fs';
import { attempt, Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { type Gate, loadGate } from '../../engine/rules/gate.ts';
import { diskFiles, readFlags } from '../disk/files.ts';
import { installed } from '../disk/install.ts';
import { readSealed, writeSealed } from '../disk/sealed.ts';
import { projectFolder, quietly } from './folder.ts';

/** Set by the build. Another build may load the same rules differently. */
declare const BUILD: string | undefined;

type Method = 'stat' | 'list' | 'realPath' | 'bytes';

interface Cached {
  readonly origin: string;
  readonly reads: readonly (readonly [Method, string])[];
  readonly gate: Gate;
}

/** `seen` holds what each read gave, each followed by a NUL. */
type Entry = Cached & { readonly seen: string };

function textOfBytes(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = buffer.toString();
  // Decoding loses what is not UTF-8.
  return text.includes('\ufffd') ? buffer.toString('base64') : text;
}

function describe(result: unknown): string {
  if (result instanceof Failure) return `failed: ${result.message}`;
  return result instanceof Uint8Array ? textOfBytes(result) : (JSON.stringify(result) ?? '');
}

function isCurrent({ reads, seen }: Entry, files: Files): boolean {
  const options = { encoding: 'utf8', flag: readFlags() as unknown as string } as const;
  let at = 0;
  const skips = (text: string | undefined) => {
    const isNext = text !== undefined && seen.slice(at, at + text.length) === text && seen[at + text.length] === '\0';
    if (isNext) at += text.length + 1;
    return isNext;
  };
  return reads.every(
    ([method, path]) =>
      // This form of readFileSync is one native call, which for many small files is twice as fast.
      (method === 'bytes' && skips(quietly(() => fs.readFileSync(path, options)))) ||
      skips(describe(attempt(() => files[method](path)))),
  );
}

function load(root: string, origin: string, disk: Files): Entry {
  const reads: [Method, string][] = [];
  let seen = '';
  const recorded =
    <T>(method: Method, read: (path: string) => T) =>
    (path: string): T => {
      const result = attempt(() => read(path));
      reads.push([method, path]);
      seen += `${describe(result)}\0`;
      if (result instanceof Failure) throw result;
      return result;
    };
  const files: Files = {
    ...disk,
    stat: recorded('stat', disk.stat),
    list: recorded('list', disk.list),
    realPath: recorded('realPath', disk.realPath),
    bytes: recorded('bytes', disk.bytes),
  };
  const gate = loadGate({ root, files, shipped: installed('rules') });
  return { origin, reads, gate, seen };
}

function stored(path: string): Entry | undefined {
  const bytes = readSealed(path);
  const split = bytes?.indexOf(10) ?? -1;
  return (
    bytes &&
    quietly(() => ({
      ...(JSON.parse(bytes.toString('utf8', 0, split)) as Cached),
      seen: bytes.toString('utf8', split + 1),
    }))
  );
}

/** What a resident process has in memory. */
const held = new Map<string, Entry>();
const MOST_HELD = 16;

export function gateAt(root: string, { store = true } = {}): Gate {
  const disk = diskFiles();
  const path = `${projectFolder(root)}/rules.cache`;
  const origin = [typeof BUILD === 'string' ? BUILD : process.pid, installed(''), root].join(' ');
  let entry = held.get(root) ?? stored(path);
  if (entry?.origin !== origin || !isCurrent(entry, disk)) {
    entry = load(root, origin, disk);
    const { seen, ...cached } = entry;
    if (store) quietly(() => writeSealed(path, `${JSON.stringify(cached)}\n${seen}`, 0o600));
  }
  if (held.size >= MOST_HELD) held.clear();
  held.set(root, entry);
  return entry.gate;
}

/** The files and folders that the gate last given for `root` was read from. */
export const readsOf = (root: string): string[] =>
  (held.get(root)?.reads ?? []).filter(([method]) => method === 'bytes' || method === 'list').map(([, path]) => path);
