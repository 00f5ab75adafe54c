import { Failure, messageOf } from '../engine/failure.ts';
import type { Files, World } from '../engine/files.ts';
import type { Setting } from '../engine/judge/run.ts';
import { once } from '../engine/once.ts';
import { type Finding, undecidable } from '../engine/report.ts';
import type { Gate } from '../engine/rules/gate.ts';
import type { Standard } from '../engine/rules/standard.ts';
import { diskFiles } from './disk/files.ts';
import { installed } from './disk/install.ts';
import { homeFolder, stateFolder, temporaryFolders } from './disk/machine.ts';

export const worldOf = (files: Files = diskFiles()): World => ({
  files,
  home: homeFolder(),
  temporary: temporaryFolders(),
});

/** A standard on this machine, today. */
export const settingOf = (
  { root, caseless }: Pick<Gate, 'root' | 'caseless'>,
  standard: Standard,
  world: World,
): Setting => ({
  root,
  caseless,
  standard,
  world,
  today: once(() => new Date().toISOString().slice(0, 10)),
  anchors: [
    ['$state', stateFolder()],
    ['$install', installed('')],
    ...standard.folders.map((folder) => ['$pack', folder] as const),
  ],
});

/** Whatever was thrown, as a finding: a fault in hardgate is no more a pass than one in its input. */
export function findingOfError(error: unknown): Finding {
  if (error instanceof Failure) return undecidable(error.message, { fix: error.fix });
  const detail = process.env.HARDGATE_LOG === 'debug' && error instanceof Error ? error.stack : messageOf(error);
  return undecidable(`hardgate crashed: ${detail}`, {
    fix: 'Please report this. HARDGATE_LOG=debug shows where it happened.',
  });
}
