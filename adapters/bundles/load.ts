// Loads the build's bundles through V8's code cache, which spares a new process from parsing and compiling them.
import * as fs from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { stateFolder } from '../disk/machine.ts';
import { readSealed, writeSealed } from '../disk/sealed.ts';

/** Set by the build. V8 itself checks a cache only against the length of its source. */
declare const BUILD: string;

const FOLDER = `${import.meta.dirname}/bundles`;
const loaded = new Map<string, unknown>();

function compile(filename: string, source: string, cacheName: string): Script {
  // Beside the bundle if that can be written, as in a project's node_modules.
  const places = [() => `${FOLDER}/${cacheName}`, () => `${stateFolder()}/code/${cacheName}`];
  for (const place of places) {
    const cachedData = readSealed(place());
    const script = cachedData && new Script(source, { filename, cachedData });
    if (script && !script.cachedDataRejected) return script;
  }
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  const cache = script.createCachedData();
  places.some((place, at) => writeSealed(place(), cache, at === 0 ? 0o644 : 0o600));
  return script;
}

export function loadBundle(name: string): unknown {
  if (!loaded.has(name)) {
    const filename = `${FOLDER}/${name}.js`;
    const cacheName = `${name}-${BUILD}-${process.version}-${process.arch}.cache`;
    const define = compile(filename, fs.readFileSync(filename, 'utf8'), cacheName).runInThisContext();
    define((provided: unknown) => loaded.set(name, provided), require, FOLDER, loadBundle);
  }
  return loaded.get(name);
}
