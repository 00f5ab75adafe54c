// The one place that sets the exit code. Node would exit 1 on a crash and 0 on a promise that never settles.
import * as fs from 'node:fs';
import { loadBundle } from '../bundles/load.ts';

const UNDECIDABLE = 2;
const LEAST_NODE = 26;

function giveUp(cause: string): void {
  try {
    fs.writeSync(2, `undecidable: ${cause}\n`);
  } finally {
    process.exit(UNDECIDABLE);
  }
}

const crash = (error: unknown) => giveUp(`hardgate crashed: ${error instanceof Error ? error.message : error}`);

process.exitCode = UNDECIDABLE;
process.on('uncaughtException', crash);

if (Number.parseInt(process.versions.node, 10) < LEAST_NODE)
  giveUp(`hardgate needs Node ${LEAST_NODE} or later, and ${process.execPath} is ${process.version}`);

const args = process.argv.slice(2);
const { main } = loadBundle('core') as typeof import('./main.ts');
main(args).then((code) => process.exit(code), crash);
