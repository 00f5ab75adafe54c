import * as fs from 'node:fs';
import { dirname } from 'node:path';

/** Like `mkdir -p`. Node's own `recursive` never returns where the system keeps answering ENOENT, as under /proc. */
export function makeFolder(folder: string, mode = 0o777): void {
  if (fs.existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder), mode);
  try {
    fs.mkdirSync(folder, mode);
  } catch (error) {
    // Another process may have been quicker.
    if (!fs.existsSync(folder)) throw error;
  }
}
