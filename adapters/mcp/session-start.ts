// Claude Code runs no `mcp_tool` hook at SessionStart, so the plugin starts a process for that one event.
import { respondTo } from '../hook/respond.ts';
import { claude } from '../hosts/claude.ts';
import type { Reply } from '../hosts/host.ts';

/** Earlier versions ignore `onFailure` on an `mcp_tool` hook. */
export const FAILS_CLOSED_FROM = '2.1.328';

/** `agent` is the variable AI_AGENT, which Claude Code sets as in `claude-code_2-1-358_harness`. */
function warningFor(agent = ''): string | undefined {
  const version = /^claude-code[_/](\d+[-.]\d+[-.]\d+)/.exec(agent)?.[1]?.replaceAll('-', '.');
  if (version && version.localeCompare(FAILS_CLOSED_FROM, 'en', { numeric: true }) >= 0) return undefined;
  return [
    `WARNING: the hardgate plugin ${version ? `FAILS OPEN on Claude Code ${version}` : "cannot tell Claude Code's version, and may FAIL OPEN"}.`,
    `Before ${FAILS_CLOSED_FROM}, tool calls run unchecked whenever the plugin's server is down.`,
    'Run `claude update`, or add the command hook with `hardgate init`.',
  ].join(' ');
}

/** The command hook's reply, after a warning if this Claude Code would let calls through when the server fails. */
export function sessionStart(read: () => unknown, project: string, agent: string | undefined): Reply {
  let warned: Reply | undefined;
  const reply = respondTo(read, {
    door: 'plugin',
    ifConfigured: true,
    project,
    observe(event, { answer }) {
      // With nothing to say, this is no hardgate project.
      if (answer.kind !== 'pass' || !answer.context) return;
      const warning = warningFor(agent);
      if (!warning) return;
      const notice = [warning, answer.notice].filter(Boolean).join('\n\n');
      warned = claude.reply({ kind: 'pass', context: `${warning}\n\n${answer.context}`, notice }, event);
    },
  });
  return warned ?? reply;
}
