import type { Command, Effect } from '../../engine/effects.ts';
import { editsProject, lastStatement, provenIn } from '../../engine/judge/call.ts';
import type { Setting } from '../../engine/judge/run.ts';
import { signalIn } from '../../engine/judge/signals.ts';
import { rewritesSources } from '../../engine/shell/programs/work.ts';
import type { HookEvent } from '../hosts/host.ts';
import { type JournalEntry, note } from '../state/journal.ts';
import { names } from '../state/log.ts';
import { effectsByRoot } from './call.ts';
import { sourcesOf } from './passed.ts';
import { commandNames, commandsIn, stuckOn } from './stuck.ts';
import { type Decision, SILENT, settingsOf, type Visit } from './visit.ts';

type Result = Extract<HookEvent, { kind: 'result' }>;

/** What a call's commands show of those that `passedSinceEdit` asks about. `lastEdit` is an index into the effects. */
function proofIn(
  settings: readonly Setting[],
  effects: readonly Effect[],
  lastEdit: number,
  succeeded: boolean,
): Partial<JournalEntry> {
  const proofsBy = (commands: readonly Command[]) =>
    settings.flatMap((setting) =>
      setting.standard.watched.flatMap((selector) =>
        commands.flatMap((command) => {
          const root = provenIn(setting, selector, command);
          return root === undefined ? [] : { selector, setting: { ...setting, root } };
        }),
      ),
    );
  if (!succeeded) return { failed: names(proofsBy(commandsIn(effects)).map(({ selector }) => selector)) };
  const sinceEdit = [
    ...lastStatement(commandsIn(effects.slice(0, lastEdit + 1))),
    ...commandsIn(effects.slice(lastEdit + 1)),
  ];
  const proofs = proofsBy(sinceEdit.filter(({ decisive }) => decisive));
  const passed = names(proofs.map(({ selector }) => selector));
  const byRoot = new Map(proofs.map(({ setting }) => [setting.root, setting]));
  return {
    passed,
    files: passed && Object.fromEntries([...byRoot].map(([root, setting]) => [root, sourcesOf(setting).names])),
  };
}

/** Notes in the journal what a tool call did. */
export function onResult(visit: Visit, { call, succeeded, error = '' }: Result): Decision {
  const { world, session } = visit;
  if (session === undefined || visit.dry || call.readOnly) return SILENT;
  const effects = call.effects(world);
  const byRoot = effectsByRoot(visit, effects);
  const roots = [...byRoot.keys()];
  const [root] = roots;
  if (root === undefined || effects.length === 0) return SILENT;

  const pathOf = (effect: Effect) =>
    'path' in effect && roots.some((at) => editsProject(at, effect)) ? effect.path : undefined;
  const visited = names(
    roots.filter(
      (at) => !visit.roots.includes(at) && commandsIn(byRoot.get(at) ?? []).some(({ readOnly }) => !readOnly),
    ),
  );
  const entry = { time: Date.now(), id: call.id, edited: names(effects.map(pathOf)), visited, succeeded };
  const commands = commandNames(effects);
  if (commands.length === 0 || succeeded === undefined) {
    // A file tool that failed has changed nothing.
    if (succeeded !== false) note(session, entry);
    return SILENT;
  }

  const settings = roots.flatMap((at) => settingsOf(visit, visit.gateAt(at)));
  const signals = settings[0]?.standard.signals ?? [];
  const hinted = stuckOn(session, commands, signals, call.id);
  const isEdit = (effect: Effect) => (effect.kind === 'command' ? rewritesSources(effect) : pathOf(effect));
  const signal = succeeded ? undefined : signalIn(signals, error)?.signal;
  note(session, {
    ...entry,
    commands,
    signal,
    ...(settings.some(({ standard }) => standard.watched.length > 0) &&
      proofIn(settings, effects, effects.findLastIndex(isEdit), succeeded)),
  });
  if (hinted.length === 0) return SILENT;
  const remedies = { signals: hinted.map((stuck) => stuck.signal), worked: succeeded };
  return { ...SILENT, log: { root, findings: [], id: call.id, tool: call.tool, remedies } };
}
