import type { Mapping } from '../../engine/value.ts';
import type { HostName } from '../hosts/host.ts';
import { hookCommand } from './command.ts';

/** Longer than the hook's own deadline, because a host that times out lets the call through. */
export const TIMEOUT_SECONDS = 30;

export interface Wiring {
  readonly title: string;
  /** Relative to the project's root. */
  readonly file: string;
  readonly format: 'json' | 'jsonc';
  /** The other hosts load no hook from a file that starts with a byte order mark. */
  readonly readsBom?: boolean;
  /** The event before a tool call. */
  readonly callEvent: string;
  /** The event at the end of a turn. */
  readonly stopEvent: string;
  /** Every event that hardgate uses. */
  readonly events: readonly string[];
  /** The events that are refused when hardgate fails. At the others, that would hold the agent for ever. */
  readonly guards: readonly string[];
  /** An event lists `{ matcher, hooks }` groups rather than hooks. */
  readonly grouped: boolean;
  /** The key under which a hook holds its shell line. */
  readonly commandKey: 'command' | 'bash';
  readonly timeout: Mapping;
  /** What makes the host itself refuse when a hook fails. */
  readonly failClosed?: Mapping;
  /** Top-level settings without which the file is ignored. */
  readonly header?: Mapping;
  /** What a person must know or do for the hooks to run. */
  readonly notes: readonly string[];
}

export const WIRINGS: Record<HostName, Wiring> = {
  claude: {
    title: 'Claude Code',
    file: '.claude/settings.json',
    format: 'json',
    readsBom: true,
    callEvent: 'PreToolUse',
    stopEvent: 'Stop',
    events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'SessionStart', 'Stop', 'ConfigChange'],
    guards: ['PreToolUse', 'ConfigChange'],
    grouped: true,
    commandKey: 'command',
    timeout: { timeout: TIMEOUT_SECONDS },
    failClosed: { onFailure: 'block' },
    notes: ['Start Claude Code in this folder: from a subfolder it does not load these hooks.'],
  },
  codex: {
    title: 'Codex',
    file: '.codex/hooks.json',
    format: 'json',
    callEvent: 'PreToolUse',
    stopEvent: 'Stop',
    events: ['PreToolUse', 'PostToolUse', 'SessionStart', 'Stop'],
    guards: ['PreToolUse'],
    grouped: true,
    commandKey: 'command',
    timeout: { timeout: TIMEOUT_SECONDS },
    failClosed: { onFailure: 'block' },
    notes: [
      'Codex skips these hooks in silence until you trust the project and approve each hook with /hooks. Approve them again whenever they change.',
    ],
  },
  gemini: {
    title: 'Gemini CLI',
    file: '.gemini/settings.json',
    format: 'jsonc',
    callEvent: 'BeforeTool',
    stopEvent: 'AfterAgent',
    events: ['BeforeTool', 'AfterTool', 'SessionStart', 'AfterAgent'],
    guards: ['BeforeTool'],
    grouped: true,
    commandKey: 'command',
    timeout: { timeout: TIMEOUT_SECONDS * 1000 },
    notes: [
      'Gemini CLI skips these hooks in silence unless it starts in this folder and you trust the folder. Do not pass --skip-trust.',
    ],
  },
  copilot: {
    title: 'Copilot CLI',
    file: '.github/hooks/hardgate.json',
    format: 'json',
    callEvent: 'preToolUse',
    stopEvent: 'agentStop',
    events: ['preToolUse', 'postToolUse', 'postToolUseFailure', 'sessionStart', 'agentStop'],
    guards: ['preToolUse'],
    grouped: false,
    commandKey: 'bash',
    timeout: { timeoutSec: TIMEOUT_SECONDS },
    header: { version: 1 },
    notes: ['Copilot CLI skips these hooks in silence until you trust this folder.'],
  },
};

/** The hook that `init` registers for an event. */
export function hookFor(host: HostName, event: string): Mapping {
  const { guards, commandKey, timeout, failClosed } = WIRINGS[host];
  const guard = guards.includes(event);
  return { type: 'command', [commandKey]: hookCommand(host, guard), ...timeout, ...(guard && failClosed) };
}

const AS_INIT_WORDS_IT = /node_modules\/\.bin\/hardgate.*"\$\w+" hook\b/;
const AS_A_PERSON_WOULD =
  /^(?:npx (?:-\S+ )*|node |exec )?(?:(?:"[^"]*|[^\s";&|]*)(?:"[^\s";&|]*)?\/)?hardgate(?:\.cjs)?"? hook(?: [-\w=]+)*(?: \|\| exit 2)?$/;

/** Whether a shell line starts `hardgate hook` and does nothing else, so that `init` may rewrite it. */
export const runsHook = (line: string): boolean => AS_INIT_WORDS_IT.test(line) || AS_A_PERSON_WOULD.test(line.trim());
