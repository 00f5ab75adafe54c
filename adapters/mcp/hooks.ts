// The unlisted tool `hook`. The host reads its text as it would a command hook's stdout,
// where every refusal is also given as JSON.
import { setTimeout } from 'node:timers/promises';
import { isMapping } from '../../engine/value.ts';
import { secondsNow } from '../deadline.ts';
import { type HookOptions, hook, respondTo } from '../hook/respond.ts';
import { eventOf } from './event.ts';
import { unchangedFiles } from './rule-watch.ts';
import { resultOf, send } from './transport.ts';
import { watched } from './watchdog.ts';

const optionsFor = (project: string): HookOptions => ({
  door: 'plugin',
  ifConfigured: true,
  project,
  deadline: watched,
  unchanged: unchangedFiles,
});

/** Whether the message was a call of `hook`, which has then been answered. */
export function answerHook(message: unknown, project: string): boolean {
  if (!isMapping(message) || message.method !== 'tools/call') return false;
  const { id, params } = message;
  if ((typeof id !== 'number' && typeof id !== 'string') || !isMapping(params) || params.name !== 'hook') return false;
  respondTo(() => eventOf(isMapping(params.arguments) ? params.arguments : {}), {
    ...optionsFor(project),
    deliver: ({ stdout }) => send({ jsonrpc: '2.0', id, result: resultOf(stdout) }),
  });
  return true;
}

const REHEARSALS = 60;
const REHEARSAL_SECONDS = 0.3;

const SAMPLE_CALLS = {
  Bash: { command: 'cd . && git status --short | head' },
  Write: { file_path: 'sample.json', content: '{}' },
};

/** Judges sample calls between messages, and records nothing, so that real ones find the code and the rules ready. */
export async function rehearse(project: string): Promise<void> {
  const until = secondsNow() + REHEARSAL_SECONDS;
  for (let round = 0; round < REHEARSALS && secondsNow() < until; round++) {
    await setTimeout(0, undefined, { ref: false });
    for (const [tool_name, tool_input] of Object.entries(SAMPLE_CALLS))
      hook(
        { hook_event_name: 'PreToolUse', cwd: project, tool_name, tool_input },
        { ...optionsFor(project), dry: true },
      );
  }
}
