import { setFlagsFromString } from 'node:v8';

const SHORT_RUN = [
  '--max-inlined-bytecode-size=100',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-turbo-loop-peeling',
  // A collection would wait for helper threads that the compiler keeps busy.
  '--no-parallel-scavenge',
];

/**
 * For a process that judges many files and then ends. By default V8's compiler is so thorough that its optimised code
 * is ready only when a few thousand files are done.
 */
export function favourShortRun(): void {
  setFlagsFromString(SHORT_RUN.join(' '));
  // The loader picks its code caches by this list.
  process.execArgv.push(...SHORT_RUN);
}
