import type { Effect } from '../../engine/effects.ts';
import { attempt } from '../../engine/failure.ts';
import { isWayOut } from '../../engine/judge/broken.ts';
import { judge, startRun } from '../../engine/judge/judge.ts';
import { parentOf } from '../../engine/paths.ts';
import { counts, type Finding } from '../../engine/report.ts';
import type { Answer, HookEvent } from '../hosts/host.ts';
import { settingOf } from '../setting.ts';
import { names } from '../state/log.ts';
import { commandNames, nameable, stuckOn } from './stuck.ts';
import { type Decision, distinct, seenFrom, settingsOf, type Visit } from './visit.ts';
import { brief, refusal, reminder, waitingNote } from './wording.ts';

const BROKEN = 'The rules are invalid. Until they are repaired, only reading and changes under .hardgate/ can go on.';

function foldersOf({ world }: Visit, effect: Effect): string[] {
  if (effect.kind === 'unreadable') return [];
  if (effect.kind === 'command') return typeof effect.cwd === 'string' ? [effect.cwd] : [];
  const real = attempt(() => world.files.realPath(effect.path));
  const paths = typeof real === 'string' ? [effect.path, real] : [effect.path];
  // A folder that is removed or filled may be a project itself.
  return effect.kind === 'delete' || effect.kind === 'tree' ? paths : paths.map(parentOf);
}

/** The host's project sees every effect. Another project sees those that take place in it. */
export function effectsByRoot(visit: Visit, effects: readonly Effect[]): Map<string, Effect[]> {
  const byRoot = new Map(visit.roots.map((root): [string, Effect[]] => [root, []]));
  for (const effect of effects) {
    for (const root of new Set([...visit.roots, ...foldersOf(visit, effect).flatMap(visit.rootsAt)])) {
      byRoot.getOrInsert(root, []).push(effect);
    }
  }
  return byRoot;
}

function answerTo(
  findings: readonly Finding[],
  canAsk: boolean,
  note: string | undefined,
  hints: readonly string[],
): Answer {
  const counted = findings.filter(counts);
  if (counted.length === 0)
    return { kind: 'pass', context: [reminder(findings), ...hints].filter(Boolean).join('\n\n') };
  if (canAsk && counted.every(({ level }) => level === 'ask'))
    return { kind: 'ask', reason: `hardgate needs your approval.\n\n${brief(counted)}` };
  const blocking = counted.filter(({ level }) => level !== 'ask');
  return {
    kind: 'refuse',
    reason: refusal('this call', blocking.length > 0 ? blocking : counted, note),
  };
}

/** Undefined if the call concerns no project. */
export function onCall(visit: Visit, { call, canAsk }: Extract<HookEvent, { kind: 'call' }>): Decision | undefined {
  const { world, session } = visit;
  const effects = call.effects(world);
  const byRoot = effectsByRoot(visit, effects);
  const [main] = byRoot.keys();
  if (main === undefined) return undefined;

  const tool = { name: call.tool, aliases: call.aliases, input: call.input };
  const selected = new Set<string>();
  let note: string | undefined;
  let discreet = false;
  const all = [...byRoot].flatMap(([root, own]) => {
    const gate = visit.gateAt(root);
    const judged = settingsOf(visit, gate).flatMap((setting) => {
      const run = startRun(setting);
      const { findings } = judge(run, [{ kind: 'call', tool, effects: own }]);
      for (const id of run.tally.selected) selected.add(id);
      discreet ||= findings.some(({ rule = '' }) => run.standard.sensitive.includes(rule));
      return findings;
    });
    const stopped =
      gate.problems.length > 0 && !isWayOut(settingOf(gate, gate.current, world), gate.problems, call.readOnly, own);
    note = stopped ? BROKEN : (note ?? waitingNote(gate));
    return seenFrom(main, root, stopped ? [...gate.problems, ...judged] : judged);
  });

  const findings = distinct(all);
  const { signals } = visit.gateAt(main).current;
  const stuck = session === undefined || signals.length === 0 ? [] : stuckOn(session, commandNames(effects), signals);
  const hints = stuck.map(
    ({ signal, remedy }) => `hardgate: this command has failed twice with the same error: ${signal}. ${remedy}`,
  );
  return {
    answer: answerTo(findings, canAsk, note, hints),
    discreet,
    log: {
      root: main,
      findings,
      selected,
      id: call.id,
      tool: call.tool,
      programs: names(nameable(effects).map(({ program }) => program)),
      hints: names(stuck.map(({ signal }) => signal)),
      effects: names(effects.map(({ kind }) => kind)),
    },
  };
}
