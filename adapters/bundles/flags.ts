import { setFlagsFromString } from 'node:v8';

const SHORT_RUN = '--max-inlined-bytecode-size=100';

/**
 * For a process that judges many files and then ends. By default V8 inlines so much that its optimised code is ready
 * only when a few thousand files are done.
 */
export function favourShortRun(): void {
  setFlagsFromString(SHORT_RUN);
  // The loader picks its code caches by this list.
  process.execArgv.push(SHORT_RUN);
}
