// A host's settings file: reading its hooks, and changing one value while the rest stays as it was written.
import * as fs from 'node:fs';
import { applyEdits, type Edit, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import { textOf } from '../../engine/documents/decode.ts';
import { Malformed } from '../../engine/documents/document.ts';
import { parseDocuments } from '../../engine/documents/formats.ts';
import { placesIn } from '../../engine/documents/position.ts';
import { attempt, Failure, messageOf } from '../../engine/failure.ts';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../engine/value.ts';
import { runsHook, type Wiring } from './wirings.ts';

export interface Registered {
  readonly hook: Mapping;
  readonly path: Path;
  /** It starts hardgate and nothing else. */
  readonly ours: boolean;
  /** No matcher narrows it to some tools. */
  readonly matchesAll: boolean;
  /** The hook's own path, or its group's if it is alone there. */
  readonly entry: Path;
}

const FIX = 'Correct the file, then run `hardgate init`.';
const MATCH_ALL: readonly unknown[] = [undefined, '', '*', '.*'];

/** The text as it is saved, byte order mark included. Empty if there is no such file. */
export function readSettings(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw new Failure(`${path} cannot be read: ${messageOf(error)}`, FIX);
  }
}

export function parseSettings(saved: string, { file, format }: Wiring): Mapping {
  const text = textOf(saved);
  const documents = attempt(() => parseDocuments(text, format));
  if (documents instanceof Failure) {
    const line = documents instanceof Malformed && documents.span ? `:${placesIn(text)(documents.span).line}` : '';
    throw new Failure(`${file}${line}: ${documents.message}`, FIX);
  }
  const settings = documents[0]?.value;
  if (!isMapping(settings)) throw new Failure(`${file} should hold a JSON object`, FIX);
  return settings;
}

/** The hooks that the settings list for an event. Throws a Failure if they have the wrong shape. */
export function registeredHooks({ hooks = {} }: Mapping, wiring: Wiring, event: string): Registered[] {
  const mappingsAt = (list: Value | undefined, path: Path) => {
    if (isList(list) && list.every(isMapping)) return list.map((item, index) => ({ item, path: [...path, index] }));
    throw new Failure(`${wiring.file}: ${path.join('.')} should be a list of objects`, FIX);
  };
  if (!isMapping(hooks)) throw new Failure(`${wiring.file}: hooks should be an object`, FIX);
  if (hooks[event] === undefined) return [];
  return mappingsAt(hooks[event], ['hooks', event]).flatMap((group) => {
    const members = wiring.grouped ? mappingsAt(group.item.hooks, [...group.path, 'hooks']) : [group];
    return members.map(({ item, path }) => ({
      hook: item,
      path,
      ours: runsHook(String(item[wiring.commandKey])),
      matchesAll: MATCH_ALL.includes(group.item.matcher),
      entry: members.length === 1 ? group.path : path,
    }));
  });
}

export const withoutBom = (saved: string): string => saved.replace(/^\uFEFF/, '');

/** Cuts an item that follows another from its list. jsonc-parser spoils the text if that item touches the bracket. */
function cutOf(text: string, path: Path): Edit[] | undefined {
  const [tree, index] = [parseTree(text), path.at(-1)];
  if (!tree || typeof index !== 'number') return undefined;
  const items = findNodeAtLocation(tree, path.slice(0, -1))?.children ?? [];
  const [before, item] = [items[index - 1], items[index]];
  if (!before || !item) return undefined;
  const offset = before.offset + before.length;
  return [{ offset, length: item.offset + item.length - offset, content: '' }];
}

/** Sets one value in the file's own indent and line ends. `undefined` removes it, and the index -1 appends to a list. */
export function withValue(saved: string, path: Path, value: Value | undefined): string {
  const text = withoutBom(saved);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const edits = (value === undefined && cutOf(text, path)) || modify(text, [...path], value, { formattingOptions });
  return saved.slice(0, saved.length - text.length) + applyEdits(text, edits);
}
