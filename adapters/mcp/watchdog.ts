// A deadline for a process that sets many. `withDeadline` starts and joins a thread each time, which holds up the host.
import { Worker } from 'node:worker_threads';
import { once } from '../../engine/once.ts';
import { type Deadline, interruptible, withDeadline } from '../deadline.ts';
import { installed } from '../disk/install.ts';
import { IDLE, OVERDUE, tickIn, UNWATCHED } from './watchdog-state.ts';

const shared = new Int32Array(new SharedArrayBuffer(8));

/** On Windows a process cannot send itself a signal and live. */
export const startWatchdog = once(() => {
  if (process.platform === 'win32') return;
  const thread = new Worker(installed('dist/watchdog-thread.cjs'), { workerData: shared, execArgv: [] });
  thread.on('error', () => Atomics.store(shared, 0, UNWATCHED)).unref();
});

/** `withDeadline`, through the watchdog once that is running. */
export const watched: Deadline = (seconds, work) => {
  const due = tickIn(seconds);
  if (Atomics.load(shared, 0) !== IDLE) return withDeadline(seconds, work);
  const timed = () => {
    Atomics.store(shared, 0, due);
    try {
      return work();
    } finally {
      // The signal is on its way, and must not find the process outside this script.
      if (Atomics.exchange(shared, 0, IDLE) === OVERDUE) Atomics.wait(shared, 1, 0);
    }
  };
  const result = interruptible(timed, { breakOnSigint: true });
  // Work that was cut short before it was due met a signal from outside.
  if (Atomics.exchange(shared, 0, IDLE) === due) process.kill(process.pid, 'SIGINT');
  return result;
};
