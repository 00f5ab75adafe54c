// Loads the build's bundles through V8's code cache, which spares a new process from parsing and compiling them.
import * as fs from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { hashOf } from '../../engine/hash.ts';
import { stateFolder } from '../disk/machine.ts';
import { ifSealed, writeSealed } from '../disk/sealed.ts';

/** Set by the build. V8 itself checks a cache only against the length of its source. */
declare const BUILD: string;

const FOLDER = `${import.meta.dirname}/bundles`;

/** Beside the bundle if that can be written, as it can in a project's node_modules. */
const CACHE_FOLDERS = [() => FOLDER, () => `${stateFolder()}/code`];

const loaded = new Map<string, unknown>();

/** V8 takes a cache only under the flags that it was made with, so each set of them may have its own, up to a few dozen. */
function endings(): string[] {
  const flags = process.execArgv.join('') + (process.env.NODE_OPTIONS ?? '');
  return flags ? [`-${hashOf(flags) % 61}`, ''] : [''];
}

function compile(name: string): Script {
  const source = fs.readFileSync(`${FOLDER}/${name}.js`, 'utf8');
  const names = endings().map((ending) => `${name}-${BUILD}-${process.version}-${process.arch}${ending}.cache`);
  // Each try has a name of its own: under the same, V8 would hand back what it compiled lazily for a rejected cache.
  let tries = 0;
  const scriptOf = (cachedData?: Buffer) => new Script(source, { filename: `${name}-${tries++}.js`, cachedData });
  for (const folder of CACHE_FOLDERS) {
    for (const cacheName of names) {
      const script = ifSealed(`${folder()}/${cacheName}`, scriptOf);
      if (script && !script.cachedDataRejected) return script;
    }
  }

  // A cache holds only the functions that have been compiled, so all are compiled now.
  setFlagsFromString('--no-lazy');
  const script = scriptOf();
  setFlagsFromString('--lazy');
  const cache = script.createCachedData();
  CACHE_FOLDERS.some((folder, at) => writeSealed(`${folder()}/${names[0]}`, cache, at === 0 ? 0o644 : 0o600));
  return script;
}

export function loadBundle(name: string): unknown {
  const provide = (provided: unknown) => loaded.set(name, provided);
  if (!loaded.has(name)) compile(name).runInThisContext()(provide, require, FOLDER, loadBundle);
  return loaded.get(name);
}
