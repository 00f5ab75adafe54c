// What `doctor` knows of each host, beyond how `init` wires it.
import type { Mapping, Path, Value } from '../../engine/value.ts';
import type { HostName } from '../hosts/host.ts';

export interface Traits {
  /** Settings besides the file that `init` writes, from the weakest to the strongest. */
  readonly userFile?: (home: string) => string;
  readonly localFile?: string;
  /** The tools that change files or run commands, which the built-in rules need. `|` parts one tool's names. */
  readonly changing: string;
  readonly reading: string;
  /** Settings that switch every hook off. */
  readonly switches: readonly (readonly [Path, Value])[];
  /** How many of a timeout's units make a second. */
  readonly perSecond: number;
  /** Whatever the settings say, any exit but 0 stops the call. */
  readonly alwaysFailsClosed?: boolean;
  /** Exit 2 stops nothing unless a reason comes with it on one of these. */
  readonly reasonOn?: readonly ('stdout' | 'stderr')[];
  /** A tool call as an event. It names no session and no mode in which a person would be asked. */
  event(tool: string, input: Value): Mapping;
  readonly harmlessTool: string;
  write(path: string): readonly [tool: string, input: Value];
}

const eventNamed =
  (hook_event_name: string): Traits['event'] =>
  (tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });

export const TRAITS: Readonly<Record<HostName, Traits>> = {
  claude: {
    userFile: (home) => `${process.env.CLAUDE_CONFIG_DIR ?? `${home}/.claude`}/settings.json`,
    localFile: '.claude/settings.local.json',
    changing: 'Bash Write Edit NotebookEdit',
    reading: 'Read Grep',
    switches: [[['disableAllHooks'], true]],
    perSecond: 1,
    event: eventNamed('PreToolUse'),
    harmlessTool: 'Glob',
    write: (file_path) => ['Write', { file_path, content: '' }],
  },
  codex: {
    userFile: (home) => `${process.env.CODEX_HOME ?? `${home}/.codex`}/hooks.json`,
    changing: 'Bash apply_patch|Edit|Write',
    reading: 'view_image',
    switches: [],
    reasonOn: ['stderr'],
    perSecond: 1,
    event: eventNamed('PreToolUse'),
    harmlessTool: 'update_plan',
    write: (path) => ['apply_patch', { command: `*** Begin Patch\n*** Add File: ${path}\n+\n*** End Patch\n` }],
  },
  gemini: {
    userFile: (home) => `${home}/.gemini/settings.json`,
    changing: 'run_shell_command write_file replace',
    reading: 'read_file grep_search',
    switches: [[['hooksConfig', 'enabled'], false]],
    perSecond: 1000,
    reasonOn: ['stdout', 'stderr'],
    event: eventNamed('BeforeTool'),
    harmlessTool: 'glob',
    write: (file_path) => ['write_file', { file_path, content: '' }],
  },
  copilot: {
    changing: 'bash create edit apply_patch',
    reading: 'view grep',
    switches: [[['disableAllHooks'], true]],
    perSecond: 1,
    alwaysFailsClosed: true,
    event: (toolName, toolArgs) => ({ toolName, toolArgs }),
    harmlessTool: 'glob',
    write: (path) => ['create', { path, file_text: '' }],
  },
};
