import type { Mapping } from '../../engine/value.ts';
import { exitCodeIn } from './codex-transcript.ts';
import { type Dialect, type Outcome, readEvent } from './events.ts';
import type { Host } from './host.ts';
import { textIn } from './payload.ts';
import { heard, pass, refuse } from './replies.ts';
import { harmless, patcher, reader, shell } from './tools.ts';

function outcome({ tool_name, tool_response, tool_use_id: id, transcript_path: transcript }: Mapping): Outcome {
  // A patch that fails has no result event.
  if (tool_name === 'apply_patch') return { succeeded: true };
  if (tool_name !== 'Bash' || typeof transcript !== 'string' || typeof id !== 'string') return {};
  const code = exitCodeIn(transcript, id);
  if (code === undefined) return {};
  return code === 0 ? { succeeded: true } : { succeeded: false, error: textIn(tool_response) };
}

const DIALECT: Dialect = {
  events: {
    PreToolUse: 'call',
    PostToolUse: 'result',
    SessionStart: 'start',
    Stop: 'stop',
    PermissionRequest: 'other',
  },
  tools: { Bash: shell(), apply_patch: patcher('codex'), view_image: reader('path'), update_plan: harmless },
  outcome,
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
