import type { Mapping } from '../../engine/value.ts';
import type { Outcome } from './events.ts';
import type { HookEvent, Host } from './host.ts';
import { cwdOf, fieldIn, fieldsOf, foreignPayload, jsonIn, required, stampedId, textIn } from './payload.ts';
import { replaceExactly } from './replace.ts';
import { denial, heard, proceed, refuse } from './replies.ts';
import {
  callOf,
  editor,
  harmless,
  oneOf,
  patcher,
  powerShell,
  reader,
  searcher,
  shell,
  type Tools,
  writer,
} from './tools.ts';

export const copilotWrite = writer('path', 'file_text');

const replacer = editor('path', (before, input) =>
  replaceExactly(before, { from: required(input, 'old_str'), to: textIn(fieldIn(input, 'new_str')) ?? '', all: false }),
);

export const copilotEdit = oneOf((input) => (typeof input === 'string' ? patcher('copilot') : replacer));

const TOOLS: Tools = {
  bash: shell(),
  powershell: powerShell,
  create: copilotWrite,
  edit: copilotEdit,
  apply_patch: patcher('copilot'),
  view: reader('path'),
  grep: searcher,
  rg: searcher,
  glob: harmless,
  read_bash: harmless,
  list_bash: harmless,
  read_agent: harmless,
  list_agents: harmless,
  skill: harmless,
  web_fetch: harmless,
  ask_user: harmless,
  report_intent: harmless,
  fetch_copilot_cli_documentation: harmless,
};

/** A shell command counts as a success whatever its exit code, which only the last line of its output gives. */
export function copilotOutcome(fields: Mapping): Outcome {
  if ('error' in fields) return { succeeded: false, error: textIn(fields.error) };
  const output = textIn(
    fieldIn(fields.toolResult, 'textResultForLlm') ?? fieldIn(fields.tool_result, 'text_result_for_llm'),
  );
  if (!/^(?:bash|powershell)$/i.test(String(fields.toolName ?? fields.tool_name))) return { succeeded: true };
  const code = / with exit code (\d+)>\s*$/.exec(output ?? '')?.[1];
  if (code === undefined) return {};
  return code === '0' ? { succeeded: true } : { succeeded: false, error: output };
}

const MOST_HYPHENS = 20;

/** An MCP tool is named `server-tool`, where either part may hold hyphens. Copilot's own tools have none. */
export function copilotAliases(name: string): string[] {
  const hyphens = [...name.matchAll(/-/g)].slice(0, MOST_HYPHENS);
  return hyphens.map(({ index }) => `mcp__${name.slice(0, index)}__${name.slice(index + 1)}`);
}

/** Copilot does not name its events, so they are told apart by their fields. */
function read(payload: unknown, fallbackCwd: string): HookEvent {
  const fields = fieldsOf(payload);
  const origin = { session: textIn(fields.sessionId), cwd: cwdOf(fields, fallbackCwd) };
  const tool = textIn(fields.toolName);
  if (tool) {
    // Earlier versions send the arguments as JSON text.
    const args = fields.toolArgs ?? null;
    const input = typeof args === 'string' ? (jsonIn(args) ?? args) : args;
    const call = { ...callOf(TOOLS, tool, input, origin.cwd, stampedId(fields, input)), aliases: copilotAliases(tool) };
    if ('toolResult' in fields || 'error' in fields)
      return { ...origin, kind: 'result', call, ...copilotOutcome(fields) };
    return { ...origin, kind: 'call', call, canAsk: false };
  }
  if ('toolName' in fields || 'toolArgs' in fields || 'tool_name' in fields) throw foreignPayload('has no `toolName`');
  if ('stopReason' in fields) return { ...origin, kind: 'stop', again: fields.stop_hook_active === true };
  if ('source' in fields) return { ...origin, kind: 'start' };
  if ('sessionId' in fields || 'timestamp' in fields) return { ...origin, kind: 'other' };
  throw foreignPayload('has no `sessionId`');
}

export const copilot: Host = {
  projectVariable: 'COPILOT_PROJECT_DIR',
  read,
  reply(given, event) {
    const answer = heard(given, event);
    if (answer.kind === 'pass')
      return proceed({ additionalContext: answer.context || undefined, systemMessage: answer.notice || undefined });
    // It drops stderr, and drops the reason too if the JSON has Claude Code's `hookSpecificOutput`.
    return refuse(answer.reason, denial(answer.reason));
  },
};
