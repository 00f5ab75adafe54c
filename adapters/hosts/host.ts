import type { Effect } from '../../engine/effects.ts';
import type { World } from '../../engine/files.ts';
import type { Value } from '../../engine/value.ts';

export type HostName = 'claude' | 'codex' | 'gemini' | 'copilot';

export interface ToolCall {
  /** The host's own name for the tool. */
  readonly tool: string;
  /** What Claude Code could call it, if it comes from an MCP server. Rules use that spelling on every host. */
  readonly aliases?: readonly string[];
  readonly input: Value;
  /** The same for every hook that hears this event, so that the call is counted once. */
  readonly id?: string;
  /** The tool is known to change nothing. False for a shell tool, whose commands speak for themselves. */
  readonly readOnly: boolean;
  /** Throws a Failure if the input lacks what the tool needs. */
  effects(world: World): readonly Effect[];
}

interface Origin {
  readonly session?: string;
  readonly cwd: string;
  /** The host's own name for the event, which some replies must repeat. */
  readonly name?: string;
  /** Set when Copilot, which also runs Claude Code's hooks, sent the event. */
  readonly guest?: 'copilot';
}

export type HookEvent = Origin &
  (
    | { readonly kind: 'call'; readonly call: ToolCall; readonly canAsk: boolean }
    /** `succeeded` is undefined when the host does not say, or the command still runs in the background. */
    | { readonly kind: 'result'; readonly call: ToolCall; readonly succeeded?: boolean; readonly error?: string }
    | { readonly kind: 'start' }
    /** `again`: the agent is only still running because a hook refused its last stop. */
    | { readonly kind: 'stop'; readonly again: boolean }
    | { readonly kind: 'settings'; readonly path?: string }
    | { readonly kind: 'other' }
  );

export type Answer =
  /** `context` is for the model and `notice` for the person. */
  | { readonly kind: 'pass'; readonly context?: string; readonly notice?: string }
  | { readonly kind: 'ask'; readonly reason: string }
  | { readonly kind: 'refuse'; readonly reason: string };

export interface Reply {
  readonly code: 0 | 2;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Host {
  /** The environment variable in which the host names its project folder. */
  readonly projectVariable?: string;
  /** Narrows a payload, or throws a Failure. `cwd` stands in when the payload has none. */
  read(payload: unknown, cwd: string): HookEvent;
  /** `event` is absent when the payload could not be read. */
  reply(answer: Answer, event?: HookEvent): Reply;
}
