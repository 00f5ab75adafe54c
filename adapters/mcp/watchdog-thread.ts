// Sends SIGINT when the server's work is overdue. Node gives that to the innermost script that has `breakOnSigint`.
import { workerData } from 'node:worker_threads';
import { interruptible } from '../deadline.ts';
import { IDLE, OVERDUE, TICK_SECONDS, tickIn, UNWATCHED } from './watchdog-state.ts';

const shared: Int32Array = workerData;
const interrupt = () => process.kill(process.pid, 'SIGINT');

function patrol(): never {
  Atomics.store(shared, 0, IDLE);
  for (;;) {
    const due = Atomics.load(shared, 0);
    if (due > 0 && due < tickIn(0) && Atomics.compareExchange(shared, 0, due, OVERDUE) === due) interrupt();
    Atomics.wait(shared, 1, 0, TICK_SECONDS * 1000);
  }
}

// While one such script runs, Node keeps its signal thread, and the server's scripts need not start and join one.
interruptible(patrol, { breakOnSigint: true });
// Only a signal from outside gets here, and it is meant for the whole process.
Atomics.store(shared, 0, UNWATCHED);
interrupt();
