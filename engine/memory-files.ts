import { Failure } from './failure.ts';
import type { Entry, Files } from './files.ts';
import { within } from './paths.ts';

/** Files that exist only as the given contents, by absolute path. They have no hash and are no images. */
export function memoryFiles(contents: Readonly<Record<string, string | Uint8Array>>): Files {
  const bytes = (path: string, length?: number) => {
    const content = contents[path];
    if (content === undefined) throw new Failure('no such file');
    return (typeof content === 'string' ? new TextEncoder().encode(content) : content).subarray(0, length);
  };
  const list = (folder: string): Entry[] => {
    const entries = new Map<string, Entry>();
    for (const path of Object.keys(contents).sort()) {
      const [name, below] = within(folder, path)?.split('/') ?? [];
      if (name) entries.set(name, { name, kind: below === undefined ? 'file' : 'folder' });
    }
    return [...entries.values()];
  };
  const notGiven = (): never => {
    throw new Failure('the example does not give this fact');
  };
  return {
    stat(path) {
      if (contents[path] !== undefined) return { kind: 'file', size: bytes(path).length };
      return list(path).length > 0 ? { kind: 'folder', size: 0 } : undefined;
    },
    list,
    bytes,
    realPath: (path) => path,
    sha256: notGiven,
    image: notGiven,
  };
}
