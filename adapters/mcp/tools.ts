// The tools that the model sees. Each runs its command in a process of its own, so that no hook waits for a long check.
import { execFile } from 'node:child_process';
import type { Tool } from '@modelcontextprotocol/server';
import { Failure } from '../../engine/failure.ts';
import { within } from '../../engine/paths.ts';
import { shorten } from '../../engine/wording.ts';
import { diskFiles } from '../disk/files.ts';
import { installed } from '../disk/install.ts';
import { nearestRoot } from '../disk/roots.ts';
import { enginePath } from '../disk/slashes.ts';
import { hook } from '../hook/respond.ts';

const SECONDS = 120;
const MOST_BYTES = 64 * 1024 * 1024;
/** Claude Code warns of a result of more than 10,000 tokens. */
const MOST_CHARACTERS = 24_000;

const annotations = { readOnlyHint: true, openWorldHint: false };

export const TOOLS: Tool[] = [
  {
    name: 'check',
    description:
      "Judge files on disk by the project's hardgate rules. Gives the verdict (pass, block or undecidable), and each finding with its place and fix.",
    inputSchema: {
      type: 'object',
      properties: { path: { type: 'string', description: 'A file or folder. The default is the whole project.' } },
      additionalProperties: false,
    },
    annotations,
  },
  {
    name: 'explain',
    description: 'Show a hardgate rule with its examples or, given a path, how each of its conditions evaluates there.',
    inputSchema: {
      type: 'object',
      properties: {
        rule: { type: 'string', description: "The rule's id, as a refusal names it." },
        path: { type: 'string', description: 'A file or folder in the project.' },
      },
      required: ['rule'],
      additionalProperties: false,
    },
    annotations,
  },
];

function textsOf({ name, inputSchema }: Tool, input: Readonly<Record<string, unknown>>): Record<string, string> {
  const keys = Object.keys(inputSchema.properties ?? {});
  const missing = inputSchema.required?.find((key) => !input[key]);
  if (missing) throw new Failure(`${name} needs \`${missing}\``);
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => {
      if (!keys.includes(key)) throw new Failure(`${name} takes ${keys.join(' and ')}, not \`${key}\``);
      if (typeof value !== 'string') throw new Failure(`\`${key}\` must be text`);
      return [key, value];
    }),
  );
}

/** A path with its links resolved, and the root whose rules it is under, which may be a worktree's. */
function confine(project: string, given: string): { path: string; root: string } {
  const files = diskFiles();
  const path = files.realPath(enginePath(project, given));
  if (within(nearestRoot(files, project), path) === undefined) throw new Failure(`${given} is outside the project`);
  return { path, root: nearestRoot(files, path) };
}

/** `explain` shows values from any file, whatever the rule's glob, so it must not get round a `reads` rule. */
function assertReadable(project: string, given: string): void {
  const tool_input = { file_path: enginePath(project, given) };
  const read = { hook_event_name: 'PreToolUse', cwd: project, tool_name: 'Read', tool_input };
  const { code, stderr } = hook(read, { project, dry: true });
  if (code !== 0) throw new Failure(stderr.trim());
}

function hardgate(args: readonly string[], cwd: string, signal: AbortSignal): Promise<string> {
  const options = { cwd, signal, timeout: SECONDS * 1000, maxBuffer: MOST_BYTES };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [installed('dist/hardgate.cjs'), ...args], options, (error, stdout, stderr) => {
      // An exit code is a verdict, which the output names.
      if (!error || typeof error.code === 'number') resolve(stdout + stderr);
      else reject(new Failure(error.killed ? `it ran past the time limit of ${SECONDS} seconds` : error.message));
    });
  });
}

/** The verdict is a report's last line, so it is the middle that goes. */
function clipped(report: string): string {
  if (report.length <= MOST_CHARACTERS) return report;
  const verdict = shorten(report.trimEnd().slice(report.trimEnd().lastIndexOf('\n') + 1), 200);
  return `${shorten(report, MOST_CHARACTERS)}\n\nThe rest is left out: name a narrower path.\n${verdict}`;
}

/** What the command of the tool's name prints. Throws a Failure for input that it must not be given. */
export async function runTool(
  tool: Tool,
  input: Readonly<Record<string, unknown>>,
  project: string,
  signal: AbortSignal,
): Promise<string> {
  const { rule, path: given } = textsOf(tool, input);
  const { path, root } = confine(project, given || '.');
  if (rule && given) assertReadable(project, given);
  return clipped(await hardgate([tool.name, '--', ...(rule ? [rule] : []), ...(given ? [path] : [])], root, signal));
}
