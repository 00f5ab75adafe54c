import { HOSTS } from '../../../adapters/hosts/hosts.ts';
import { memoryFiles } from '../../../engine/memory-files.ts';
import { resolve } from '../../../engine/paths.ts';
import { Unknown } from '../../../engine/value.ts';

const EVENTS = { claude: 'PreToolUse', codex: 'PreToolUse', gemini: 'BeforeTool' };

export const callPayload = (host, tool, input) =>
  host === 'copilot'
    ? { sessionId: 's', cwd: '/p', toolName: tool, toolArgs: input }
    : { session_id: 's', cwd: '/p', hook_event_name: EVENTS[host], tool_name: tool, tool_input: input };

/** A machine whose project, /p, holds `files`. */
export const worldOf = (files = {}) => ({
  files: memoryFiles(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [resolve('/p', name), content])),
  ),
  home: '/home/u',
  temporary: ['/tmp'],
});

export const effectsOf = (host, tool, input, files) =>
  HOSTS[host].read(callPayload(host, tool, input), '/').call.effects(worldOf(files));

/** What becomes of each path: its text, `unknown: cause`, or else the effect's kind in brackets. */
export function outcomes(effects) {
  const shown = (effect) => {
    const content = effect.kind === 'write' ? effect.content() : `(${effect.kind})`;
    return content instanceof Unknown ? `unknown: ${content.cause}` : content;
  };
  return Object.fromEntries(effects.filter((effect) => effect.path).map((effect) => [effect.path, shown(effect)]));
}

export const patchOf = (...sections) => `*** Begin Patch\n${sections.join('\n')}\n*** End Patch\n`;
