import { Failure } from '../engine/failure.ts';

const LEAST_NODE = 26;

/** Throws a Failure on a Node that would crash further on, for want of some built-in. */
export function assertRuntime(): void {
  if (Number.parseInt(process.versions.node, 10) >= LEAST_NODE) return;
  throw new Failure(
    `hardgate needs Node ${LEAST_NODE} or later, and ${process.execPath} is ${process.version}`,
    `A person must put Node ${LEAST_NODE} or later first on PATH.`,
  );
}
