import type { Entry } from '../../engine/files.ts';
import { type Deadline, secondsNow, withDeadline } from '../deadline.ts';
import { diskFiles } from '../disk/files.ts';
import { givenPath, workingFolder } from '../disk/machine.ts';
import { noProject } from '../disk/roots.ts';
import type { Answer, HookEvent, HostName, Reply } from '../hosts/host.ts';
import { HOSTS } from '../hosts/hosts.ts';
import { assertRuntime } from '../runtime.ts';
import { findingOfError, worldOf } from '../setting.ts';
import type { Unchanged } from '../state/gate-cache.ts';
import { begin } from '../state/journal.ts';
import { record } from '../state/log.ts';
import { onCall } from './call.ts';
import { gatesFor } from './gates.ts';
import { onResult } from './result.ts';
import { onSettings } from './settings.ts';
import { onStart } from './start.ts';
import { holdOrRelease, onStop } from './stop.ts';
import { type Decision, SILENT, type Visit } from './visit.ts';
import { brief, refusal } from './wording.ts';

/** Well inside the timeout that `init` gives the host, which would let the call through. */
export const DEADLINE_SECONDS = 8;

export interface HookOptions {
  /** The default is Claude Code. */
  readonly host?: HostName;
  /** The host's project folder. The default comes from the host's environment variable. */
  readonly project?: string;
  /** Passes where there is no `.hardgate/` at all. */
  readonly ifConfigured?: boolean;
  readonly door?: Visit['door'];
  /** Records nothing. */
  readonly dry?: boolean;
  /** What holds the judging to its time limit. */
  readonly deadline?: Deadline;
  /** What a resident process knows of the rule files without looking. */
  readonly unchanged?: Unchanged;
  /** Gets the reply as soon as it is known, so that the host need not wait for the log or the journal. */
  readonly deliver?: (reply: Reply) => void;
  /** Hears what was decided, before it is worded for the host. */
  readonly observe?: (event: HookEvent, decision: Decision) => void;
}

function visitOf(event: HookEvent, options: HookOptions): Visit {
  const { host = 'claude', project, door = 'hook', dry = false } = options;
  const disk = diskFiles();
  // One event may walk a folder several times: for nested projects, for subjects and for changes.
  const listed = new Map<string, readonly Entry[]>();
  const world = worldOf({ ...disk, list: (folder) => listed.getOrInsertComputed(folder, disk.list) });
  // Only a call keeps the agent waiting. Other events look at every rule file, and so see a write through `mmap` too.
  const unchanged = event.kind === 'call' ? options.unchanged : undefined;
  const gates = gatesFor(world.files, event.session, { store: !dry, unchanged });
  const folder = project ?? process.env[HOSTS[host].projectVariable ?? ''];
  const roots = [...new Set([...(folder ? gates.rootsAt(givenPath(folder)) : []), ...gates.rootsAt(event.cwd)])];
  return { ...gates, world, session: event.session, door, dry, roots };
}

function decide(visit: Visit, event: HookEvent, ifConfigured = false): Decision {
  const configured = visit.roots.length > 0;
  const otherwise = (): Decision => {
    if (ifConfigured) return SILENT;
    throw noProject(event.cwd);
  };
  switch (event.kind) {
    case 'call':
      // A host may have no start event, or hardgate may have been installed mid-run.
      if (configured && visit.session !== undefined && !visit.dry) begin(visit.session);
      return onCall(visit, event) ?? otherwise();
    case 'result':
      return onResult(visit, event);
    case 'start':
      return configured ? onStart(visit) : otherwise();
    case 'stop':
      return configured ? onStop(visit, event.again) : otherwise();
    case 'settings':
      return configured ? onSettings(visit, event.path) : SILENT;
    case 'other':
      return SILENT;
  }
}

const NOWHERE = { roots: [], door: 'hook', dry: true } as const;

/** What to answer when an event could not be judged. A call is refused, and a stop a bounded number of times. */
function failed(error: unknown, event?: HookEvent, visit?: Visit): Decision {
  const findings = [findingOfError(error)];
  if (event?.kind === 'result' || event?.kind === 'other') return SILENT;
  if (event?.kind === 'stop') return holdOrRelease(visit ?? NOWHERE, findings, event.again);
  if (event?.kind === 'start') {
    const text = `hardgate is not working here.\n\n${brief(findings)}`;
    return { answer: { kind: 'pass', context: text, notice: text } };
  }
  const [root] = visit?.roots ?? [];
  return {
    answer: { kind: 'refuse', reason: refusal('this call', findings) },
    log: root === undefined ? undefined : { root, findings },
  };
}

/** A host's reply to an event that `read` gives. It never throws, and its code is 0 or 2. */
export function respondTo(read: () => unknown, options: HookOptions = {}): Reply {
  const started = secondsNow();
  const host = HOSTS[options.host ?? 'claude'];
  let event: HookEvent | undefined;
  let visit: Visit | undefined;
  let decision: Decision | undefined;
  let reply: Reply | undefined;
  const replyWith = (answer: Answer): Reply => {
    if (reply) return reply;
    reply = host.reply(answer, event);
    options.deliver?.(reply);
    return reply;
  };
  try {
    const known = host.read(read(), workingFolder());
    event = known;
    if (known.kind === 'result') replyWith(SILENT.answer);
    assertRuntime();
    const place = visitOf(known, options);
    visit = place;
    const late = (options.deadline ?? withDeadline)(DEADLINE_SECONDS, () => {
      decision = decide(place, known, options.ifConfigured);
      replyWith(decision.answer);
    });
    // With no decision, the deadline has passed.
    decision ??= failed(late, event, visit);
  } catch (error) {
    decision = failed(error, event, visit);
  }
  const { answer, log } = decision;
  if (log && visit && !visit.dry) {
    const { root, findings, ...details } = log;
    record(root, findings, {
      door: visit.door,
      event: event?.kind,
      answer: answer.kind,
      session: visit.session,
      ms: Math.round((secondsNow() - started) * 1000),
      ...details,
    });
  }
  if (event) options.observe?.(event, decision);
  return replyWith(answer);
}

/** The reply to a host's event, as `hardgate hook` would give it. */
export const hook = (payload: unknown, options: HookOptions = {}): Reply => respondTo(() => payload, options);
