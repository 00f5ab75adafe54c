import { type Dialect, readEvent } from './events.ts';
import type { Host } from './host.ts';
import { fieldIn, required } from './payload.ts';
import { replaceExactly } from './replace.ts';
import { heard, pass, refuse } from './replies.ts';
import { editor, harmless, reader, shell, writer } from './tools.ts';

const DIALECT: Dialect = {
  events: { BeforeTool: 'call', AfterTool: 'result', SessionStart: 'start', AfterAgent: 'stop' },
  tools: {
    run_shell_command: shell('dir_path'),
    write_file: writer('file_path', 'content'),
    replace: editor('file_path', (before, input) =>
      replaceExactly(before, {
        from: required(input, 'old_string'),
        to: required(input, 'new_string'),
        all: fieldIn(input, 'allow_multiple') === true || Number(fieldIn(input, 'expected_replacements')) > 1,
      }),
    ),
    read_file: reader('file_path', 'absolute_path'),
    read_many_files: reader('include', 'paths'),
    grep_search: reader('dir_path'),
    search_file_content: reader('dir_path'),
    glob: harmless,
    list_directory: harmless,
  },
  outcome: () => ({}),
};

export const gemini: Host = {
  projectVariable: 'GEMINI_PROJECT_DIR',
  read: (payload, cwd) => readEvent(DIALECT, payload, cwd),
  reply(given, event) {
    const answer = heard(given, event);
    if (answer.kind === 'pass') return pass(answer, event);
    return refuse(answer.reason, { decision: 'deny', reason: answer.reason });
  },
};
