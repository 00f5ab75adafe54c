import { join } from '../../engine/paths.ts';
import type { HostName } from '../hosts/host.ts';
import { parseSettings, readSettings, registeredHooks, withoutBom, withValue } from './settings.ts';
import { hookFor, WIRINGS } from './wirings.ts';

export interface Plan {
  /** Absolute. */
  readonly file: string;
  /** The file's new text, or undefined when it is already right. */
  readonly text: string | undefined;
  readonly notes: string[];
}

// Each of these loses the verdict, skips some calls, or would hold the agent when hardgate is missing.
const UNWANTED_KEYS = ['async', 'asyncRewake', 'if', 'once', 'args', 'onFailure'];

/** Leaves exactly one hook of ours on the event, for all tools. A label that a person gave it stays. */
function withEvent(saved: string, host: HostName, event: string): string {
  const wiring = WIRINGS[host];
  const wanted = hookFor(host, event);
  const ours = registeredHooks(parseSettings(saved, wiring), wiring, event).filter((found) => found.ours);
  const kept = ours.find((found) => found.matchesAll);

  const surplus = ours.find((found) => found !== kept);
  if (surplus) return withEvent(withValue(saved, surplus.entry, undefined), host, event);
  if (!kept) return withValue(saved, ['hooks', event, -1], wiring.grouped ? { hooks: [wanted] } : wanted);
  return [...Object.keys(wanted), ...UNWANTED_KEYS]
    .filter((key) => kept.hook[key] !== wanted[key])
    .reduce((text, key) => withValue(text, [...kept.path, key], wanted[key]), saved);
}

/** Works out what the host's settings under `root` must become, and writes nothing. */
export function planWiring(host: HostName, root: string): Plan {
  const wiring = WIRINGS[host];
  const file = join(root, wiring.file);
  const saved = readSettings(file);
  let text = saved.trim() ? saved : '{}\n';
  if (!wiring.readsBom) text = withoutBom(text);
  const settings = parseSettings(text, wiring);
  for (const [key, value] of Object.entries(wiring.header ?? {})) {
    if (settings[key] === undefined) text = withValue(text, [key], value);
  }
  for (const event of wiring.events) text = withEvent(text, host, event);

  const notes = [...wiring.notes];
  if (settings.disableAllHooks === true)
    notes.push(`${wiring.file} sets disableAllHooks: no hook runs until you remove it.`);
  return { file, text: text === saved ? undefined : text, notes };
}
