import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLIS } from './clis/clis.js';

const CACHE = fileURLToPath(new URL('../../.cache/hosts', import.meta.url));

/** A host's real CLI, fetched from npm on first use. */
export function install(host, version = CLIS[host].version) {
  const installed = join(CACHE, `${host}-${version}`);
  if (!fs.existsSync(installed)) {
    fs.mkdirSync(CACHE, { recursive: true });
    const draft = fs.mkdtempSync(`${installed}.`);
    try {
      execFileSync('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund', `${CLIS[host].name}@${version}`]);
      fs.renameSync(draft, installed);
    } catch (error) {
      // Another test file may have installed it meanwhile.
      if (!fs.existsSync(installed)) throw error;
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }
  return { installed, program: join(installed, 'node_modules/.bin', host) };
}
