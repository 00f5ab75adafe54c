import { Failure } from '../../engine/failure.ts';
import { isList, type Mapping, type Value } from '../../engine/value.ts';
import { claudeEdit } from './claude-edit.ts';
import { copilot, copilotAliases, copilotEdit, copilotOutcome, copilotWrite } from './copilot.ts';
import { type Before, noFile } from './current-text.ts';
import { type Dialect, type Outcome, readEvent } from './events.ts';
import type { Host } from './host.ts';
import { editNotebook } from './notebook.ts';
import { fieldIn, required, stampedId, textIn } from './payload.ts';
import { denial, heard, pass, proceed, refuse } from './replies.ts';
import { editor, harmless, oneOf, patcher, powerShell, reader, searcher, shell, writer } from './tools.ts';

const edit = (before: Before, input: Value) =>
  claudeEdit(before, {
    from: required(input, 'old_string'),
    to: required(input, 'new_string'),
    all: String(fieldIn(input, 'replace_all')) === 'true',
  });

function multiEdit(before: Before, input: Value) {
  const edits = fieldIn(input, 'edits');
  if (!isList(edits)) throw new Failure('the tool call has no list in `edits`');
  return edits.reduce(edit, before) ?? noFile();
}

const has = (input: Value, key: string) => fieldIn(input, key) !== undefined;

// Copilot runs Claude Code's hooks too. It sends Claude's tool names with its own fields, and a time stamp.
const isCopilot = (payload: unknown) => fieldIn(payload, 'timestamp') !== undefined;

function outcome(fields: Mapping): Outcome {
  if (isCopilot(fields)) return copilotOutcome(fields);
  if (fields.hook_event_name === 'PostToolUseFailure') return { succeeded: false, error: textIn(fields.error) };
  const response = fields.tool_response;
  const unfinished =
    fieldIn(fields.tool_input, 'run_in_background') ||
    fieldIn(response, 'backgroundTaskId') ||
    fieldIn(response, 'interrupted') ||
    fields.tool_name === 'Monitor';
  // An exit code of 1 from grep, diff or test arrives as a success with an interpretation.
  return { succeeded: unfinished || fieldIn(response, 'returnCodeInterpretation') ? undefined : true };
}

const PROMPTING_MODES: readonly unknown[] = ['default', 'acceptEdits', 'plan'];

const DIALECT: Dialect = {
  events: {
    PreToolUse: 'call',
    PostToolUse: 'result',
    PostToolUseFailure: 'result',
    SessionStart: 'start',
    Stop: 'stop',
    ConfigChange: 'settings',
    PermissionRequest: 'other',
    PermissionDenied: 'other',
  },
  tools: {
    Bash: shell(),
    Monitor: oneOf((input) => (has(input, 'command') ? shell() : harmless)),
    PowerShell: powerShell,
    Write: oneOf((input) =>
      has(input, 'path') && !has(input, 'file_path') ? copilotWrite : writer('file_path', 'content'),
    ),
    Edit: oneOf((input) => (has(input, 'file_path') ? editor('file_path', edit) : copilotEdit)),
    MultiEdit: editor('file_path', multiEdit),
    NotebookEdit: editor('notebook_path', editNotebook),
    // Codex's events look like Claude Code's, so one that comes without --host is judged all the same.
    apply_patch: patcher('codex'),
    Read: reader('file_path', 'path'),
    NotebookRead: reader('notebook_path'),
    Grep: searcher,
    Glob: harmless,
    LS: harmless,
    LSP: harmless,
    WebFetch: harmless,
    WebSearch: harmless,
    ToolSearch: harmless,
    Skill: harmless,
    TodoWrite: harmless,
    TaskCreate: harmless,
    TaskUpdate: harmless,
    TaskGet: harmless,
    TaskList: harmless,
    TaskOutput: harmless,
    BashOutput: harmless,
    AskUserQuestion: harmless,
    EnterPlanMode: harmless,
    ExitPlanMode: harmless,
    mcp__plugin_hardgate_hardgate__check: harmless,
    mcp__plugin_hardgate_hardgate__explain: harmless,
  },
  outcome,
  aliasesOf: (tool, fields) => (isCopilot(fields) ? copilotAliases(tool) : undefined),
  idOf: stampedId,
  // Codex, which runs the tool on `ask`, sends a permission mode too, but only Codex sends a turn id.
  canAsk: (fields) => PROMPTING_MODES.includes(fields.permission_mode) && !isCopilot(fields) && !('turn_id' in fields),
};

const decision = (permissionDecision: 'ask' | 'deny', permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

export const claude: Host = {
  projectVariable: 'CLAUDE_PROJECT_DIR',
  read: (payload, cwd) => ({ ...readEvent(DIALECT, payload, cwd), ...(isCopilot(payload) && { guest: 'copilot' }) }),
  reply(given, event) {
    if (event?.guest) return copilot.reply(given, event);
    const answer = heard(given, event);
    if (answer.kind === 'pass') return pass(answer, event);
    const { reason } = answer;
    if (event && event.kind !== 'call') return refuse(reason, { decision: 'block', reason });
    if (answer.kind === 'ask' && event?.canAsk) return proceed(decision('ask', reason));
    // Without a decision in JSON, the model is shown the whole hook command as well.
    return refuse(reason, { ...denial(reason), ...decision('deny', reason) });
  },
};
