// Codex and Gemini CLI send their events in the shape that Claude Code does.
import type { Mapping, Value } from '../../engine/value.ts';
import type { HookEvent } from './host.ts';
import { cwdOf, fieldsOf, foreignPayload, textIn } from './payload.ts';
import { callOf, type Tools } from './tools.ts';

export interface Outcome {
  readonly succeeded?: boolean;
  readonly error?: string;
}

export interface Dialect {
  readonly events: Readonly<Record<string, HookEvent['kind']>>;
  readonly tools: Tools;
  outcome(fields: Mapping): Outcome;
  canAsk?(fields: Mapping): boolean;
  aliasesOf?(tool: string, fields: Mapping): readonly string[] | undefined;
  /** An id for a call that came with none. */
  idOf?(fields: Mapping, input: Value): string | undefined;
}

const BEFORE_A_CALL = /^(?:PreToolUse|BeforeTool)$/i;

export function readEvent(dialect: Dialect, payload: unknown, fallbackCwd: string): HookEvent {
  const fields = fieldsOf(payload);
  const name = textIn(fields.hook_event_name);
  if (!name) throw foreignPayload('has no `hook_event_name`');
  const origin = { name, session: textIn(fields.session_id), cwd: cwdOf(fields, fallbackCwd) };
  const call = () => {
    const tool = textIn(fields.tool_name);
    if (!tool) throw foreignPayload('has no `tool_name`');
    const input = fields.tool_input ?? null;
    const id = textIn(fields.tool_use_id) ?? dialect.idOf?.(fields, input);
    return { ...callOf(dialect.tools, tool, input, origin.cwd, id), aliases: dialect.aliasesOf?.(tool, fields) };
  };

  const kind = Object.hasOwn(dialect.events, name) ? dialect.events[name] : undefined;
  switch (kind) {
    case 'call':
      return { ...origin, kind, call: call(), canAsk: dialect.canAsk?.(fields) ?? false };
    case 'result':
      return { ...origin, kind, call: call(), ...dialect.outcome(fields) };
    case 'stop':
      return { ...origin, kind, again: fields.stop_hook_active === true };
    case 'settings':
      return { ...origin, kind, path: textIn(fields.file_path) };
    case 'start':
    case 'other':
      return { ...origin, kind };
    case undefined:
      if (BEFORE_A_CALL.test(name) || 'tool_name' in fields || 'toolName' in fields) {
        throw foreignPayload(`is about a tool call, in the unknown event ${JSON.stringify(name)}`);
      }
      return { ...origin, kind: 'other' };
  }
}
