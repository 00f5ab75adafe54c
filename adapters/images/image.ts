import { existsSync } from 'node:fs';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { Failure } from '../../engine/failure.ts';
import type { ImageFact } from '../../engine/files.ts';
import { installed } from '../disk/install.ts';
import { imageFormatOf } from './formats.ts';
import type { Reply, Request } from './worker.ts';

const TIMEOUT_SECONDS = 20;

const replies = new WeakMap<Uint8Array, Reply>();
let worker: Worker | undefined;

/** A damaged or mislabelled image has no facts at all. The same `bytes` are decoded once. */
export function imageFact(path: string, bytes: Uint8Array, fact: ImageFact): string | number {
  const format = imageFormatOf(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const reply = replies.get(bytes) ?? askWorker(bytes);
  replies.set(bytes, reply);
  if ('problem' in reply) throw new Failure(reply.problem);
  const value = fact === 'format' ? format : reply[fact];
  if (value === undefined) throw new Failure(`${fact} is not measured for ${format} images`);
  return value;
}

function askWorker(bytes: Uint8Array): Reply {
  worker ??= startWorker();
  // Each request has its own channel, so that a late reply is never taken for the next image's.
  const { port1, port2 } = new MessageChannel();
  const request: Request = { bytes, port: port2, done: new Int32Array(new SharedArrayBuffer(4)) };
  worker.postMessage(request, [port2]);
  Atomics.wait(request.done, 0, 0, TIMEOUT_SECONDS * 1000);
  const reply: Reply | undefined = receiveMessageOnPort(port1)?.message;
  port1.close();
  return reply ?? { problem: `the image was not decoded within ${TIMEOUT_SECONDS} seconds` };
}

function startWorker(): Worker {
  const script = installed('dist/image-worker.cjs');
  // A worker reports its failure to start through the event loop, which does not turn while this thread waits.
  if (!existsSync(script)) throw new Failure(`${script} is missing`, 'Install hardgate again.');
  const started = new Worker(script, { execArgv: [] });
  started.on('error', () => {
    worker = undefined;
  });
  started.unref();
  return started;
}
