// Codex gives its hooks a command's output but not its exit code. That is in the transcript by the time they run.
import * as fs from 'node:fs';
import { fieldIn, jsonIn } from './payload.ts';

// The entry is among the last, but holds the command's whole output.
const TAIL_BYTES = [2 ** 16, 2 ** 22];

/** Empty if the file cannot be read, which leaves the exit code unknown. */
function tailOf(path: string, length: number): string {
  try {
    const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const { size } = fs.fstatSync(descriptor);
      const tail = Buffer.allocUnsafe(Math.min(size, length));
      return tail.toString('utf8', 0, fs.readSync(descriptor, tail, 0, tail.length, size - tail.length));
    } finally {
      fs.closeSync(descriptor);
    }
  } catch {
    return '';
  }
}

export function exitCodeIn(transcript: string, callId: string): number | undefined {
  for (const length of TAIL_BYTES) {
    const line = tailOf(transcript, length)
      .split('\n')
      .findLast((entry) => entry.includes(`"id":${JSON.stringify(callId)}`));
    const code = ['payload', 'item', 'exit_code'].reduce<unknown>(fieldIn, jsonIn(line ?? ''));
    if (typeof code === 'number') return code;
  }
  return undefined;
}
