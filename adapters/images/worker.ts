// sharp is asynchronous and the engine is not, so images are measured here while the main thread waits.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { Failure, messageOf } from '../../engine/failure.ts';
import { type Measures, measure } from './measure.ts';

export interface Request {
  readonly bytes: Uint8Array;
  /** Takes the Reply. */
  readonly port: MessagePort;
  /** Set to 1 once the reply is sent. */
  readonly done: Int32Array;
}

export type Reply = Measures | { readonly problem: string };

function problemOf(error: unknown): Reply {
  if (error instanceof Failure) return { problem: error.message };
  return { problem: `the image cannot be decoded: ${messageOf(error).split('\n')[0]}` };
}

parentPort?.on('message', async ({ bytes, port, done }: Request) => {
  port.postMessage(await measure(bytes).catch(problemOf));
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
