import * as fs from 'node:fs';
import { dirname } from 'node:path';

interface AtomicOptions {
  /** For a file that does not exist yet. One that does keeps its own. */
  readonly mode?: number;
  /** Runs on the finished file before it takes its name. */
  readonly finish?: (descriptor: number) => void;
}

/** Whenever the process dies, the old file or the new one is there, whole. A link is written through. */
export function writeAtomic(path: string, content: string | Uint8Array, options: AtomicOptions = {}): void {
  const { mode = 0o666, finish = fs.fsyncSync } = options;
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  const target = existing ? fs.realpathSync(path) : path;
  const draft = `${dirname(target)}/.hardgate-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const descriptor = fs.openSync(draft, 'wx', mode);
  try {
    try {
      if (existing) fs.fchmodSync(descriptor, existing.mode & 0o777);
      fs.writeFileSync(descriptor, content);
      finish(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
