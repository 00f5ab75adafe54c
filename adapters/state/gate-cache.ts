// The loaded gate, kept with a stamp of every path that loading it looked at, and used only while all are the same.
import type { Stats } from 'node:fs';
import { attempt, Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { type Gate, loadGate } from '../../engine/rules/gate.ts';
import { diskFiles, statOf } from '../disk/files.ts';
import { installed } from '../disk/install.ts';
import { ifSealed, writeSealed } from '../disk/sealed.ts';
import { projectFolder } from './folder.ts';
import { fromLines, toLines } from './gate-lines.ts';

declare const BUILD: string | undefined;

/** Names the build, since another may prepare the same rules differently. */
export const PREPARER = typeof BUILD === 'string' ? BUILD : String(process.pid);

interface Entry {
  /** The build, installation and root that it was made for. Absent if it must not be used again. */
  readonly origin?: string;
  readonly paths: readonly string[];
  readonly stamps: readonly number[];
  readonly gate: Gate;
}

/** Any write, rename or change of mode moves the change time, and no program can set that back. */
function stampOf(stat: Stats | Failure | undefined): number {
  if (!stat || stat instanceof Failure) return stat ? -1 : 0;
  return stat.ctimeMs + ((stat.ino + stat.size + stat.mtimeMs) % 1024);
}

/** A second change within one tick of the file system's clock would leave the same stamp. Some tick in whole seconds. */
const isSettled = ({ ctimeMs }: Stats) => Date.now() - ctimeMs > (ctimeMs % 10 === 0 ? 2100 : 20);

function load(root: string, origin: string): Entry {
  const disk = diskFiles();
  const stamps = new Map<string, number>();
  let settled = true;
  const stamping =
    <T>(read: (path: string) => T) =>
    (path: string): T => {
      // Stamped before it is read, so that a change in between shows as one.
      const stat = attempt(() => statOf(path));
      if (!stamps.has(path)) stamps.set(path, stampOf(stat));
      settled &&= !stat || stat instanceof Failure || isSettled(stat);
      return read(path);
    };
  const files: Files = {
    ...disk,
    stat: stamping(disk.stat),
    list: stamping(disk.list),
    realPath: stamping(disk.realPath),
    bytes: stamping(disk.bytes),
  };
  const gate = loadGate({ root, files, shipped: installed('rules') });
  // A fault may pass by itself, as running out of descriptors does.
  return {
    origin: settled && gate.problems.length === 0 ? origin : undefined,
    paths: [...stamps.keys()],
    stamps: [...stamps.values()],
    gate,
  };
}

/** Those of a gate's paths that are known not to have changed since this was last asked about the same list. */
export type Unchanged = (root: string, paths: readonly string[]) => { has(path: string): boolean } | undefined;

export interface CacheOptions {
  /** Whether a gate that had to be loaded is written to the state folder. */
  readonly store?: boolean;
  readonly unchanged?: Unchanged;
}

function isCurrent(root: string, { paths, stamps }: Entry, unchanged?: Unchanged): boolean {
  const same = unchanged?.(root, paths);
  return paths.every((path, at) => same?.has(path) || stampOf(attempt(() => statOf(path))) === stamps[at]);
}

/** What a resident process has in memory. */
const held = new Map<string, Entry | undefined>();
const MOST_HELD = 16;

export function gateAt(root: string, { store = true, unchanged }: CacheOptions = {}): Gate {
  const path = `${projectFolder(root)}/rules.cache`;
  const origin = `${PREPARER} ${installed('')} ${root}`;
  let entry = held.get(root) ?? ifSealed(path, fromLines<Entry>);
  // If the deadline cuts this short, `unchanged` must not vouch for the old entry next time.
  held.set(root, undefined);
  if (entry?.origin !== origin || !isCurrent(root, entry, unchanged)) {
    entry = load(root, origin);
    if (store && entry.origin) writeSealed(path, toLines(entry), 0o600);
  }
  if (held.size > MOST_HELD) held.clear();
  held.set(root, entry);
  return entry.gate;
}

/** The files and folders that the gate last given for `root` was read from. */
export const readsOf = (root: string): readonly string[] => held.get(root)?.paths ?? [];
