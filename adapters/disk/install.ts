import manifest from '../../package.json' with { type: 'json' };
import { enginePath } from './slashes.ts';

export const VERSION: string = manifest.version;

/** A path in hardgate's own package. This module and the bundles made from it all sit two folders below its top. */
export const installed = (path: string): string => enginePath(import.meta.dirname, `../../${path}`);
