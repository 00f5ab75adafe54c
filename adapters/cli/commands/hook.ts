import { Failure } from '../../../engine/failure.ts';
import { secondsNow, withDeadline } from '../../deadline.ts';
import { respondTo } from '../../hook/respond.ts';
import { HOSTS } from '../../hosts/hosts.ts';
import type { Command } from '../command.ts';
import { print, readInput } from '../streams.ts';

const INPUT_SECONDS = 5;
const MAX_EVENT_BYTES = 128 * 1024 * 1024;

function readPayload(): unknown {
  const text = readInput(INPUT_SECONDS, MAX_EVENT_BYTES)
    .toString()
    .replace(/^\ufeff/, '');
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the event.
    throw new Failure(
      `the event on standard input is ${text.trim() ? 'not valid JSON' : 'empty'}`,
      'To see what the hook would answer, use `hardgate try`.',
    );
  }
}

export const hookCommand: Command = {
  summary: 'Answer one event of a coding agent, read from standard input',
  usage: '[options]',
  options: {
    host: { value: 'HOST', help: 'claude (default), codex, gemini or copilot' },
    'if-configured': { help: 'pass where there is no .hardgate folder, as a user-wide install needs' },
  },
  run(given) {
    const { code, stdout, stderr } = respondTo(readPayload, {
      host: given.choice('host', HOSTS),
      ifConfigured: given.has('if-configured'),
      // The host's clock started with the process.
      deadline: (seconds, work) => withDeadline(seconds - secondsNow(), work),
    });
    print(1, stdout);
    print(2, stderr);
    return code;
  },
};
