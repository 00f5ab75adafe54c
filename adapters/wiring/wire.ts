import * as fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Failure, messageOf } from '../../engine/failure.ts';
import { join } from '../../engine/paths.ts';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../engine/value.ts';
import type { HostName } from '../hosts/host.ts';
import { parseSettings, withValue } from './settings-text.ts';
import { hookFor, runsHook, WIRINGS } from './wirings.ts';

export interface Plan {
  /** Absolute. */
  readonly file: string;
  /** The file's new text, or undefined when it is already right. */
  readonly text: string | undefined;
  readonly notes: string[];
}

export interface Registered {
  readonly hook: Mapping;
  readonly path: Path;
  /** No matcher narrows it to some tools. */
  readonly matchesAll: boolean;
}

const MATCH_ALL: readonly unknown[] = [undefined, '', '*', '.*'];

/** The hooks that a host's settings list for an event. Throws a Failure if the settings have the wrong shape. */
export function registeredHooks(host: HostName, settings: Value, event: string): Registered[] {
  const { file, grouped } = WIRINGS[host];
  const wrong = (path: Path, shape: string) =>
    new Failure(`${file}: ${path.join('.') || 'the file'} should be ${shape}`, 'Correct it, then run `hardgate init`.');
  const mappingsAt = (list: Value | undefined, path: Path) => {
    if (!isList(list) || !list.every(isMapping)) throw wrong(path, 'a list of objects');
    return list.map((item, index) => ({ item, path: [...path, index] }));
  };
  if (!isMapping(settings)) throw wrong([], 'a JSON object');
  const { hooks = {} } = settings;
  if (!isMapping(hooks)) throw wrong(['hooks'], 'an object');
  if (hooks[event] === undefined) return [];
  return mappingsAt(hooks[event], ['hooks', event]).flatMap((entry) => {
    const members = grouped ? mappingsAt(entry.item.hooks, [...entry.path, 'hooks']) : [entry];
    return members.map(({ item, path }) => ({ hook: item, path, matchesAll: MATCH_ALL.includes(entry.item.matcher) }));
  });
}

function withEvent(host: HostName, text: string, event: string): string {
  const wiring = WIRINGS[host];
  const wanted = hookFor(host, event);
  const ours = registeredHooks(host, parseSettings(text, wiring), event).find(
    ({ hook, matchesAll }) => matchesAll && runsHook(String(hook[wiring.commandKey])),
  );
  if (!ours) return withValue(text, ['hooks', event, -1], wiring.grouped ? { hooks: [wanted] } : wanted);
  return isDeepStrictEqual(ours.hook, wanted) ? text : withValue(text, ours.path, wanted);
}

function readSettings(file: string): string {
  try {
    return fs.existsSync(file)
      ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file))
      : '';
  } catch (error) {
    throw new Failure(`${file} cannot be read: ${messageOf(error)}`);
  }
}

/** Works out what the host's settings under `root` must become. Writes nothing. */
export function planWiring(host: HostName, root: string): Plan {
  const wiring = WIRINGS[host];
  const file = join(root, wiring.file);
  const original = readSettings(file);
  const start = original.trim() ? original : `${JSON.stringify(wiring.header ?? {}, null, 2)}\n`;
  const text = wiring.events.reduce((draft, event) => withEvent(host, draft, event), start);
  return { file, text: text === original ? undefined : text, notes: [...wiring.notes] };
}
