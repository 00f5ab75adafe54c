import { homedir } from 'node:os';
import { enginePath } from './slashes.ts';

export const workingFolder = (): string => enginePath('/', process.cwd());

/** A path that a user gave, made absolute. */
export const givenPath = (path = '.'): string => enginePath(workingFolder(), path);

export const homeFolder = (): string => enginePath('/', process.env.HOME || homedir());

export function temporaryFolders(): string[] {
  const { TMPDIR, TEMP } = process.env;
  return [...new Set([enginePath('/', TMPDIR || TEMP || '/tmp'), '/tmp', '/var/tmp', '/private/tmp'])];
}

/** Where caches, logs and journals go. */
export function stateFolder(): string {
  const { HARDGATE_HOME, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (HARDGATE_HOME) return givenPath(HARDGATE_HOME);
  return enginePath(homeFolder(), `${XDG_STATE_HOME || LOCALAPPDATA || '.local/state'}/hardgate`);
}
