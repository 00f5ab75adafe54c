import { isMapping, type Mapping, type Value } from '../../engine/value.ts';
import type { Before } from './current-text.ts';
import { type Dialect, type Outcome, readEvent } from './events.ts';
import { meantPath, replaceTargets } from './gemini-paths.ts';
import type { Host } from './host.ts';
import { fieldIn, required, textIn } from './payload.ts';
import { replaceExactly } from './replace.ts';
import { heard, pass, refuse } from './replies.ts';
import { editor, globReader, harmless, reader, shell, type Tool, writer } from './tools.ts';

/** The file keeps its last line end, or its lack of one. */
function replace(before: Before, input: Value) {
  const after = replaceExactly(before, {
    from: required(input, 'old_string'),
    to: required(input, 'new_string'),
    all: fieldIn(input, 'allow_multiple') === true || Number(fieldIn(input, 'expected_replacements')) > 1,
  });
  if (typeof before !== 'string' || typeof after !== 'string') return after;
  return after.replace(/\n$/, '') + (before.endsWith('\n') ? '\n' : '');
}

/** `tool`, on the files that the host takes `file_path` to mean. */
const onMeantPath = (tool: Tool): Tool => ({
  ...tool,
  effects(input, place) {
    if (!isMapping(input) || typeof input.file_path !== 'string') return tool.effects(input, place);
    const path = meantPath(input.file_path, place);
    const paths = input.old_string ? replaceTargets(path, place) : [path];
    return paths.flatMap((file_path) => tool.effects({ ...input, file_path }, place));
  },
});

/** A shell command's status is only in the labelled lines after its output, and is left out when it is 0. */
function outcome({ tool_name, tool_response }: Mapping): Outcome {
  const error = fieldIn(tool_response, 'error');
  if (error) return { succeeded: false, error: textIn(fieldIn(error, 'message')) };
  if (tool_name !== 'run_shell_command') return { succeeded: true };
  const output = textIn(fieldIn(tool_response, 'llmContent')) ?? '';
  if (!/^(?:<untrusted_context>\n)?Output: /.test(output)) return {};
  const failed = /\n(?:Exit Code|Signal): \w+(?:\n(?:Background PIDs|Process Group PGID): .*|\n<\/\w+>){0,3}$/.test(
    output,
  );
  return failed ? { succeeded: false, error: output } : { succeeded: true };
}

const DIALECT: Dialect = {
  events: { BeforeTool: 'call', AfterTool: 'result', SessionStart: 'start', AfterAgent: 'stop' },
  tools: {
    run_shell_command: shell('dir_path'),
    write_file: onMeantPath(writer('file_path', 'content')),
    replace: onMeantPath(editor('file_path', replace)),
    read_file: onMeantPath(reader('file_path', 'absolute_path')),
    read_many_files: globReader('include', 'paths'),
    grep_search: reader('dir_path'),
    search_file_content: reader('dir_path'),
    glob: harmless,
    list_directory: harmless,
    list_background_processes: harmless,
    read_background_output: harmless,
    web_fetch: harmless,
    google_web_search: harmless,
    activate_skill: harmless,
    ask_user: harmless,
    update_topic: harmless,
    write_todos: harmless,
  },
  outcome,
  aliasesOf(_, { mcp_context }) {
    const [server, tool] = ['server_name', 'tool_name'].map((key) => textIn(fieldIn(mcp_context, key)));
    return server && tool ? [`mcp__${server}__${tool}`] : undefined;
  },
};

export const gemini: Host = {
  projectVariable: 'GEMINI_PROJECT_DIR',
  read: (payload, cwd) => readEvent(DIALECT, payload, cwd),
  reply(given, event) {
    const answer = heard(given, event);
    if (answer.kind === 'pass') return pass(answer, event);
    // Beside any JSON, it ignores the exit code.
    return refuse(answer.reason, { decision: 'deny', reason: answer.reason });
  },
};
