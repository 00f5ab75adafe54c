// The one place that sets the exit code. Node would exit 1 on a crash and 0 on a promise that never settles.
import * as fs from 'node:fs';
import { loadBundle } from '../bundles/load.ts';

const UNDECIDABLE = 2;

function crash(error: unknown): void {
  try {
    fs.writeSync(2, `undecidable: hardgate crashed: ${error instanceof Error ? error.message : error}\n`);
  } finally {
    process.exit(UNDECIDABLE);
  }
}

process.exitCode = UNDECIDABLE;
process.on('uncaughtException', crash);

const args = process.argv.slice(2);
const { main } = loadBundle('core') as typeof import('./main.ts');
main(args).then((code) => process.exit(code), crash);
