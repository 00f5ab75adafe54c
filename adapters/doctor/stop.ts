import { attempt, Failure } from '../../engine/failure.ts';
import type { Finding } from '../../engine/report.ts';
import type { Standard } from '../../engine/rules/standard.ts';
import { registeredHooks } from '../wiring/settings.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import type { Entry } from './entry.ts';
import type { SettingsFile } from './settings-file.ts';

/** A stop rule has no later door, so the host must wait for hardgate as a turn ends. `entries` are hardgate's on one host. */
export function stopFaults(
  entries: readonly Entry[],
  files: readonly SettingsFile[],
  standard: Standard | undefined,
): Finding[] {
  const [first] = entries;
  const rule = standard?.rules.find(({ subject }) => subject === 'event');
  if (!first || !rule) return [];
  const wiring = WIRINGS[first.file.host];
  const commands = entries.map(({ hook }) => hook[wiring.commandKey]);
  const hooks = files
    .filter(({ host }) => host === first.file.host)
    .map(({ settings }) => attempt(() => registeredHooks(settings, wiring, wiring.stopEvent)))
    .flatMap((found) => (found instanceof Failure ? [] : found));
  if (hooks.some(({ hook, ours }) => !hook.async && (ours || commands.includes(hook[wiring.commandKey])))) return [];
  const message = `No ${wiring.stopEvent} hook waits for hardgate's answer, so the rule ${rule.id} can never refuse.`;
  return [first.file.fault('no-hook', ['hooks', wiring.stopEvent], message, 'Run `hardgate init`.')];
}
