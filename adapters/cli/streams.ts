// Standard input and output without Node's stream objects, which take longer to load than a hook call may.
import * as fs from 'node:fs';
import { isatty } from 'node:tty';
import { pastLimit } from '../../engine/documents/limits.ts';
import { Failure } from '../../engine/failure.ts';
import { secondsNow } from '../deadline.ts';
import { codeOf } from '../disk/files.ts';

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A reader that has gone away changes no verdict. Returns whether it is still there. */
export function print(descriptor: 1 | 2, text: string): boolean {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return false;
      pause(1);
    }
  }
  return true;
}

/** Asking for the device first spares a piped run from loading `node:tty`. */
export const isTerminal = (descriptor: 1 | 2): boolean => {
  try {
    return fs.fstatSync(descriptor).isCharacterDevice() && isatty(descriptor);
  } catch {
    return false;
  }
};

export const wantsColour = (descriptor: 1 | 2): boolean =>
  !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(descriptor);

/** Nothing can interrupt a blocking read, not even exit. Wrapping the descriptor makes it non-blocking. */
function unblockInput(): void {
  try {
    const { Pipe } = (
      process as unknown as { binding(name: string): { Pipe: new (type: 0) => { open(descriptor: 0): void } } }
    ).binding('pipe_wrap');
    new Pipe(0).open(0);
  } catch {
    // This does the same through the public interface, some milliseconds more slowly.
    void process.stdin;
  }
}

/** All of standard input. Throws a Failure if it is not closed in time or is too long. */
export function readInput(seconds: number, mostBytes: number): Buffer {
  unblockInput();
  const until = secondsNow() + seconds;
  let buffer = Buffer.allocUnsafe(1 << 16);
  for (let length = 0, wait = 0; ;) {
    if (length > mostBytes) throw pastLimit(mostBytes, 'bytes on standard input');
    if (secondsNow() > until)
      throw new Failure(`standard input was not closed within the time limit of ${seconds} seconds`);
    if (length === buffer.length) buffer = Buffer.concat([buffer], length * 4);
    try {
      const got = fs.readSync(0, buffer, length, buffer.length - length, null);
      if (got === 0) return buffer.subarray(0, length);
      length += got;
      wait = 0;
    } catch (error) {
      if (codeOf(error) === 'EOF') return buffer.subarray(0, length);
      if (codeOf(error) !== 'EAGAIN') throw new Failure(`standard input cannot be read (${codeOf(error)})`);
      pause(Math.min(20, 0.02 * wait++));
    }
  }
}
