import { type Dialect, readEvent } from './events.ts';
import type { Host } from './host.ts';
import { heard, pass, refuse } from './replies.ts';
import { harmless, patcher, reader, shell } from './tools.ts';

const DIALECT: Dialect = {
  events: {
    PreToolUse: 'call',
    PostToolUse: 'result',
    SessionStart: 'start',
    Stop: 'stop',
    PermissionRequest: 'other',
  },
  tools: { Bash: shell(), apply_patch: patcher('codex'), view_image: reader('path'), update_plan: harmless },
  // A shell command's result holds its output but not its exit code.
  outcome: (fields) => (fields.tool_name === 'apply_patch' ? { succeeded: true } : {}),
};

export const codex: Host = {
  // It names no project folder, but starts the hook's shell there. An event's `cwd` is where the one command runs.
  projectVariable: 'PWD',
  read: (payload, cwd) => readEvent(DIALECT, payload, cwd),
  reply(given, event) {
    const answer = heard(given, event);
    return answer.kind === 'pass' ? pass(answer, event) : refuse(answer.reason);
  },
};
