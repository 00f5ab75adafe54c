// Starting the command that `run` and `wrap` are given.
import type { ChildProcess } from 'node:child_process';
import { Failure } from '../../engine/failure.ts';
import type { Given } from './command.ts';

export const SCRIPT_OPTION = {
  script: { short: 'c', value: 'SCRIPT', help: 'in place of -- CMD: run it under bash -euo pipefail' },
};

export function commandLineOf(given: Given): [program: string, args: string[]] {
  const script = given.one('script');
  const [program, ...args] = given.rest;
  // With a socket for its input, as hosts give a hook, bash would take itself for a remote shell and read .bashrc.
  if (script?.trim() && program === undefined) return ['bash', ['--norc', '-euo', 'pipefail', '-c', script]];
  if (script === undefined && program) return [program, args];
  throw new Failure('give the command either after -- or as -c SCRIPT');
}

export type Ending =
  { readonly code: number } | { readonly signal: NodeJS.Signals } | { readonly error: NodeJS.ErrnoException };

export const endingOf = (child: ChildProcess): Promise<Ending> =>
  new Promise((resolve) => {
    child.on('error', (error) => resolve({ error }));
    child.on('exit', (code, signal) => resolve(signal ? { signal } : { code: code ?? 1 }));
  });

/** Hands on the signals that ask a process to end, so that the command does not outlive hardgate. */
export function onTermination(handle: (signal: NodeJS.Signals) => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, handle);
}
