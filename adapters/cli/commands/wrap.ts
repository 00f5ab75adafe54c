import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { Failure } from '../../../engine/failure.ts';
import { undecidable } from '../../../engine/report.ts';
import { diskFiles } from '../../disk/files.ts';
import { workingFolder } from '../../disk/machine.ts';
import { rootFinder } from '../../disk/roots.ts';
import { quietly } from '../../state/folder.ts';
import { record } from '../../state/log.ts';
import { commandLineOf, type Ending, endingOf, onTermination, SCRIPT_OPTION } from '../child.ts';
import type { Command } from '../command.ts';
import { print } from '../streams.ts';

const DEFAULT_SECONDS = 25;
const MOST_CHARACTERS = 1_000_000;
/** Something that the checker left running may hold its output open for ever. */
const DRAIN_MILLISECONDS = 200;

function gather(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (part: string) => {
    if (text.length < MOST_CHARACTERS) text += part;
  });
  return () => text;
}

/** The permission decision in a hook's JSON output, in any host's spelling. */
function decisionIn(stdout: string): unknown {
  const reply = quietly(() => JSON.parse(stdout));
  return reply?.hookSpecificOutput?.permissionDecision ?? reply?.permissionDecision ?? reply?.decision;
}

function faultOf(ending: Ending, decision: unknown): string | undefined {
  if ('error' in ending) return `could not be started (${ending.error.code})`;
  if ('signal' in ending) return `was killed by the signal ${ending.signal}`;
  if (ending.code !== 0) return `exited with ${ending.code}`;
  return decision === 'deny' || decision === 'block' ? 'denied it' : undefined;
}

export const wrapCommand: Command = {
  summary: 'Make an existing checker a real hook: any failure becomes exit 2',
  usage: '[options] -- CMD...',
  takesRest: true,
  options: {
    ...SCRIPT_OPTION,
    timeout: { value: 'SECONDS', help: `refuse after this long (default ${DEFAULT_SECONDS})` },
  },
  async run(given) {
    const [program, args] = commandLineOf(given);
    const seconds = Number(given.one('timeout') ?? DEFAULT_SECONDS);
    if (!(seconds > 0 && seconds <= 86_400))
      throw new Failure('--timeout takes a number of seconds, above 0 and at most 86400');

    // In a process group of its own, so that a timeout ends all that it started.
    const child = spawn(program, args, { stdio: ['inherit', 'pipe', 'pipe'], detached: process.platform !== 'win32' });
    const [stdout, stderr] = [gather(child.stdout), gather(child.stderr)];
    const closed = new Promise((resolve) => child.on('close', resolve));
    let cutShort: string | undefined;
    const end = (why: string) => {
      cutShort = why;
      if (child.pid === undefined || !quietly(() => process.kill(-Number(child.pid), 'SIGKILL'))) child.kill('SIGKILL');
    };
    const timer = setTimeout(end, seconds * 1000, `timed out after ${seconds} seconds`);
    onTermination((signal) => end(`was interrupted by ${signal}`));
    const ending = await endingOf(child);
    clearTimeout(timer);
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MILLISECONDS))]);

    const decision = decisionIn(stdout());
    const fault = cutShort ?? faultOf(ending, decision);
    const [root] = rootFinder(diskFiles())(workingFolder());
    const told = !cutShort && 'code' in ending && ending.code <= 1;
    if (root)
      record(root, fault ? [undecidable(fault, { verdict: told ? 'block' : 'undecidable' })] : [], { door: 'wrap' });
    if (fault) {
      print(
        2,
        `${[stdout(), stderr(), `hardgate refused this: the checker ${program} ${fault}.`]
          .map((part) => part.trimEnd())
          .filter(Boolean)
          .join('\n')}\n`,
      );
      return 2;
    }
    // A pass never skips the user's own permission prompts.
    if (decision !== 'allow' && decision !== 'approve') print(1, stdout());
    print(2, stderr());
    return 0;
  },
};
