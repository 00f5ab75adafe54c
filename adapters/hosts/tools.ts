// The kinds of tool that hosts have. Each host's table gives them its own names and fields.
import type { Effect } from '../../engine/effects.ts';
import type { World } from '../../engine/files.ts';
import { fileNamedBy } from '../../engine/glob.ts';
import { readLine } from '../../engine/shell/line.ts';
import type { Unknown, Value } from '../../engine/value.ts';
import { type Before, currentText } from './current-text.ts';
import type { ToolCall } from './host.ts';
import { commandEffects, patchEffects } from './patch.ts';
import type { Applier } from './patch-chunks.ts';
import { fieldIn, required, textIn } from './payload.ts';
import { type Place, pathAt } from './place.ts';

export interface Tool {
  readonly readOnly?: boolean;
  effects(input: Value, place: Place): readonly Effect[];
}

export type Tools = Readonly<Record<string, Tool>>;

/** A tool that is not in the table has no known effects, and meets only the rules about tools. */
export function callOf(tools: Tools, name: string, input: Value, cwd: string, id?: string): ToolCall {
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  const effects: ToolCall['effects'] = (world) => tool?.effects(input, { cwd, world }) ?? [];
  return { tool: name, input, id, readOnly: tool?.readOnly ?? false, effects };
}

/** Changes no file and shows the content of none. */
export const harmless: Tool = { readOnly: true, effects: () => [] };

const readsOf = (paths: readonly unknown[], place: Place): Effect[] =>
  paths.flatMap((path) => (typeof path === 'string' ? [{ kind: 'read', path: pathAt(place, path) }] : []));

/** What is under any of `keys`, singly or as a list. */
const itemsIn = (input: Value, keys: readonly string[]): unknown[] => keys.flatMap((key) => fieldIn(input, key));

/** Shows the files whose paths are under any of `keys`. */
export const reader = (...keys: readonly string[]): Tool => ({
  readOnly: true,
  effects: (input, place) => readsOf(itemsIn(input, keys), place),
});

/** Shows the files that the paths or globs under any of `keys` name. */
export const globReader = (...keys: readonly string[]): Tool => ({
  readOnly: true,
  effects(input, place) {
    const paths = itemsIn(input, keys).map((glob) => fileNamedBy(textIn(glob)) ?? textIn(glob));
    return readsOf(paths, place);
  },
});

/** Searches files, in a folder or by a `glob`. */
export const searcher: Tool = {
  readOnly: true,
  effects(input, place) {
    const folder = pathAt(place, textIn(fieldIn(input, 'path')) ?? '.');
    const named = readsOf([fileNamedBy(textIn(fieldIn(input, 'glob')))], { ...place, cwd: folder });
    return [...readsOf(itemsIn(input, ['path', 'paths']), place), ...named];
  },
};

export const writer = (pathKey: string, textKey: string): Tool => ({
  effects(input, place) {
    const text = required(input, textKey);
    return [{ kind: 'write', path: pathAt(place, required(input, pathKey)), content: () => text, partial: false }];
  },
});

type Edit = (before: Before, input: Value) => string | Unknown;

export const editor = (pathKey: string, edit: Edit): Tool => ({
  effects(input, place) {
    const path = pathAt(place, required(input, pathKey));
    return [{ kind: 'write', path, content: () => edit(currentText(path, place.world.files), input), partial: true }];
  },
});

/** A shell line's effects, with those of each call of Codex's `apply_patch` command added after it. */
export function withPatches(effects: readonly Effect[], world: World): Effect[] {
  const all: Effect[] = [];
  for (const effect of effects) {
    all.push(effect);
    if (effect.kind !== 'command' || (effect.program !== 'apply_patch' && effect.program !== 'applypatch')) continue;
    for (const added of commandEffects(effect, world, [...all])) all.push(added);
  }
  return all;
}

export const patcher = (applier: Applier): Tool => ({
  effects: (input, place) =>
    patchEffects(textIn(input) ?? required(input, 'command', 'input', 'patch'), place, applier),
});

/** `folderKey` names the folder in which the command runs, if the tool takes one. */
export const shell = (folderKey?: string): Tool => ({
  effects(input, place) {
    const cwd = pathAt(place, (folderKey && textIn(fieldIn(input, folderKey))) || '.');
    return withPatches(readLine(required(input, 'command'), cwd, place.world), place.world);
  },
});

export const powerShell: Tool = {
  effects: (input) => [
    {
      kind: 'unreadable',
      cause: 'hardgate cannot read PowerShell',
      fix: 'Use a POSIX shell or the file tools for this step.',
      foreign: required(input, 'command'),
    },
  ],
};

/** One name for tools that are told apart by their input. */
export const oneOf = (pick: (input: Value) => Tool): Tool => ({
  effects: (input, place) => pick(input).effects(input, place),
});
