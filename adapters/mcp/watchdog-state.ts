// What the server and its watchdog thread share: one number, which is either a state or the tick at which work is due.
import { secondsNow } from '../deadline.ts';

export const UNWATCHED = 0;
export const IDLE = -1;
export const OVERDUE = -2;

export const TICK_SECONDS = 0.5;

export const tickIn = (seconds: number): number => Math.ceil((secondsNow() + seconds) / TICK_SECONDS);
