import { kindAt } from '../files.ts';
import { parentOf, resolve, within } from '../paths.ts';
import { isList, isMapping, type Value } from '../value.ts';
import type { Schemas } from './definition.ts';
import { isOwn, type Loading, readSource, type Source } from './source.ts';

function referencesIn(value: Value): string[] {
  if (isList(value)) return value.flatMap(referencesIn);
  if (!isMapping(value)) return [];
  const own = typeof value.$ref === 'string' ? [value.$ref.replace(/#.*/, '')] : [];
  return [...own, ...Object.values(value).flatMap(referencesIn)];
}

/** A rule's schema, with the files that it refers to. Nothing is ever fetched, so a URL stays unresolved. */
export function schemasOf(loading: Loading, source: Source, schema: Value): Schemas {
  const found = new Map<string, Value>();
  // A URL that does not depend on where the project is, since it goes into the lock.
  const urlOf = (path: string) =>
    `file:///${encodeURI(within(loading.root, path) ?? path.replace(/.*\/node_modules\//, ''))}`;
  const isFile = (path: string) => kindAt(loading.files, path) === 'file';

  function add(url: string, path: string, value: Value): void {
    found.set(url, value);
    const base = isMapping(value) && typeof value.$id === 'string' && URL.canParse(value.$id) ? value.$id : url;
    for (const reference of referencesIn(value)) {
      if (reference === '' || URL.canParse(reference) || !URL.canParse(reference, base)) continue;
      const target = resolve(parentOf(path), reference);
      if (isFile(target)) addFile(new URL(reference, base).href, target);
    }
  }

  function addFile(url: string, path: string): void {
    if (found.has(url) || !isOwn(loading, path)) return;
    const value = readSource(loading, path)?.value;
    if (isMapping(value) || typeof value === 'boolean') add(url, path, value);
    else source.reject(`${within(loading.root, path) ?? path} does not hold a JSON Schema`, ['schema']);
  }

  if (typeof schema !== 'string') add(urlOf(`${parentOf(source.path)}/inline`), source.path, schema);
  else {
    const path = resolve(parentOf(source.path), schema);
    if (/^\w+:\/\//.test(schema)) source.reject('schemas are never fetched; save it in the project', ['schema']);
    else if (isFile(path)) addFile(urlOf(path), path);
    else source.reject(`there is no schema file "${schema}", relative to this rule file`, ['schema']);
  }
  return [...found];
}
