import type { Command, Effect } from '../../engine/effects.ts';
import { editsProject, isCommand } from '../../engine/judge/call.ts';
import { signalIn } from '../../engine/judge/signals.ts';
import type { HookEvent } from '../hosts/host.ts';
import { note } from '../state/journal.ts';
import { names } from '../state/log.ts';
import { effectsByRoot } from './call.ts';
import { commandNames, commandsIn, stuckOn } from './stuck.ts';
import { type Decision, SILENT, type Visit } from './visit.ts';

/** Notes in the journal what a tool call did. */
export function onResult(visit: Visit, { call, succeeded, error }: Extract<HookEvent, { kind: 'result' }>): Decision {
  const { world, session } = visit;
  if (session === undefined || visit.dry || call.readOnly) return SILENT;
  const effects = call.effects(world);
  const roots = [...effectsByRoot(visit, effects).keys()];
  const [root] = roots;
  if (root === undefined || effects.length === 0) return SILENT;

  const standards = roots
    .map(visit.gateAt)
    .flatMap(({ current, approved }) => (approved ? [current, approved] : [current]));
  const signals = standards[0]?.signals ?? [];
  const pathOf = (effect: Effect) =>
    'path' in effect && roots.some((at) => editsProject(at, effect)) ? effect.path : undefined;
  // A file tool that failed has changed nothing, but a shell line may have got part of the way.
  const edited = succeeded === false && commandsIn(effects).length === 0 ? undefined : names(effects.map(pathOf));
  const afterEdits = effects.findLastIndex(pathOf) + 1;
  const sinceEdit = [...commandsIn(effects.slice(0, afterEdits)).slice(-1), ...commandsIn(effects.slice(afterEdits))];
  const proving = sinceEdit.filter(({ decisive }) => decisive);
  const among = (commands: readonly Command[]) =>
    standards
      .flatMap(({ watched }) => watched)
      .filter((selector) => commands.some((command) => isCommand({ root, world }, selector, command)));
  const commands = commandNames(effects);
  const hinted = succeeded === undefined ? [] : stuckOn(session, commands, signals, call.id);

  note(session, {
    time: Date.now(),
    id: call.id,
    edited,
    commands: names(commands),
    succeeded,
    signal: succeeded === false && commands.length > 0 ? signalIn(signals, error ?? '')?.signal : undefined,
    passed: succeeded ? names(among(proving)) : undefined,
    failed: succeeded === false ? names(among(commandsIn(effects))) : undefined,
  });
  if (hinted.length === 0) return SILENT;
  const remedies = { signals: hinted.map(({ signal }) => signal), worked: succeeded === true };
  return { ...SILENT, log: { root, findings: [], id: call.id, tool: call.tool, remedies } };
}
