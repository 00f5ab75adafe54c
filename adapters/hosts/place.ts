import type { World } from '../../engine/files.ts';
import { enginePath } from '../disk/slashes.ts';

/** Where a tool runs. */
export interface Place {
  readonly cwd: string;
  readonly world: World;
}

export const pathAt = ({ cwd, world }: Place, path: string): string =>
  /^~(?:[\\/]|$)/.test(path) ? enginePath(world.home, `.${path.slice(1)}`) : enginePath(cwd, path);
