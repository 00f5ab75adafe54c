import { Script } from 'node:vm';
import { Failure } from '../engine/failure.ts';
import type { Pace } from '../engine/judge/run.ts';
import { once } from '../engine/once.ts';
import { codeOf } from './disk/files.ts';

const KEY = 'hardgate.work';
const INTERRUPTIONS: readonly unknown[] = ['ERR_SCRIPT_EXECUTION_TIMEOUT', 'ERR_SCRIPT_EXECUTION_INTERRUPTED'];
const SLOW = 'Look for a regex that backtracks, such as (a+)+, or narrow the rule.';

export const secondsNow = (): number => process.uptime();

const caller = once(() => new Script(`globalThis[Symbol.for('${KEY}')]()`));

/** Runs synchronous work, which may be a runaway regex, and gives a Failure if Node interrupts it as the options say. */
export function interruptible<T>(work: () => T, options: { timeout: number } | { breakOnSigint: true }): T | Failure {
  const holder = globalThis as { [key: symbol]: unknown };
  holder[Symbol.for(KEY)] = work;
  try {
    return caller().runInThisContext(options);
  } catch (error) {
    if (!INTERRUPTIONS.includes(codeOf(error))) throw error;
    return new Failure('judging it ran past the time limit', SLOW);
  } finally {
    holder[Symbol.for(KEY)] = undefined;
  }
}

export type Deadline = <T>(seconds: number, work: () => T) => T | Failure;

export const withDeadline: Deadline = (seconds, work) =>
  interruptible(work, { timeout: Math.max(1, Math.ceil(seconds * 1000)) });

const SECONDS_AN_ITEM = 15;
const SECONDS_A_BATCH = 0.25;
const MOST_OVERRUNS = 2;

/** Gives each item a deadline. Setting one costs more than judging a small file, so one serves a whole batch. */
export function paced(progress?: (done: number, total: number) => void): Pace {
  return (items, work, overrun) => {
    let [next, overruns] = [0, 0];
    while (next < items.length) {
      const until = secondsNow() + SECONDS_A_BATCH;
      const late = withDeadline(SECONDS_AN_ITEM + SECONDS_A_BATCH, () => {
        for (; next < items.length && secondsNow() < until; next++) work(items[next] as (typeof items)[number]);
      });
      if (late instanceof Failure && next < items.length) {
        const left = ++overruns === MOST_OVERRUNS ? items.length - next - 1 : 0;
        const rest = left > 0 ? `, so the ${left} after it were not judged` : '';
        overrun(items[next] as (typeof items)[number], `${late.message} of ${SECONDS_AN_ITEM} seconds${rest}. ${SLOW}`);
        next += 1 + left;
      }
      progress?.(next, items.length);
    }
  };
}
