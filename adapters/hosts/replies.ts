import type { Answer, HookEvent, Reply } from './host.ts';

/** Exit 0, with no output unless `body` has something to say. */
export function proceed(body: object): Reply {
  const json = JSON.stringify(body);
  return { code: 0, stdout: json === '{}' ? '' : `${json}\n`, stderr: '' };
}

/** Codex and Gemini CLI let the call through when an exit 2 comes with no text. */
export const refuse = (reason: string, body?: object): Reply => ({
  code: 2,
  stdout: body ? `${JSON.stringify(body)}\n` : '',
  stderr: `${reason.trimEnd() || 'hardgate refused this.'}\n`,
});

export const copilotDenial = (reason: string) => ({ permissionDecision: 'deny', permissionDecisionReason: reason });

/** Copilot reads `decision` at a stop, and its own keys before a tool call. */
export const denial = (reason: string) => ({ decision: 'block', reason, ...copilotDenial(reason) });

/** The start of a session cannot be refused, so there a reason is passed on to the model instead. */
export const heard = (answer: Answer, event?: HookEvent): Answer =>
  event?.kind === 'start' && answer.kind !== 'pass' ? { kind: 'pass', context: answer.reason } : answer;

/** A pass as Claude Code, Codex and Gemini CLI read it. */
export function pass({ context, notice }: Extract<Answer, { kind: 'pass' }>, event?: HookEvent): Reply {
  const takesContext = event?.kind === 'call' || event?.kind === 'result' || event?.kind === 'start';
  return proceed({
    systemMessage: notice || undefined,
    ...(context && takesContext && { hookSpecificOutput: { hookEventName: event.name, additionalContext: context } }),
  });
}
