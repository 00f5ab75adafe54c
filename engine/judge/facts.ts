import { textOf } from '../documents/decode.ts';
import { formatOf, parseDocuments } from '../documents/formats.ts';
import { attempt, Failure } from '../failure.ts';
import { Deferred, type Facts } from '../logic/context.ts';
import { resolve, within } from '../paths.ts';
import { Unknown, type Value } from '../value.ts';
import { shorten } from '../wording.ts';
import type { Run } from './run.ts';

export const later = (): Deferred => new Deferred('other files are not read at write time');

/** Related files change one at a time, so a write is judged without them. */
export const DEFERRED_FACTS: Facts = { file: later, image: later, load: later, passedSinceEdit: later };

/** Facts about the files around `folder`, which is relative to the root. */
export function factsAt(run: Run, folder: string): Facts {
  const { root, known } = run;
  const { files } = run.world;
  const loaded: string[] = [];

  function read(written: string, fact: string, get: (path: string) => Value): Value {
    if (written === '' || written.includes('\0'))
      return new Unknown(`${JSON.stringify(shorten(written))} is not a path`);
    const path = resolve(resolve(root, folder), written);
    if (fact.startsWith('load')) loaded.push(path);
    return known.getOrInsertComputed(`${fact} ${path}`, () => {
      const value = attempt(() => {
        if (within(root, files.realPath(path)) === undefined) throw new Failure('it lies outside the project');
        return get(path);
      });
      return value instanceof Failure
        ? new Unknown(`${shorten(within(root, path) ?? written, 200)}: ${value.message}`)
        : value;
    });
  }

  function sizeOf(path: string): number {
    const stat = files.stat(path);
    if (stat?.kind !== 'file') throw new Failure(stat ? 'it is not a regular file' : 'no such file');
    return stat.size;
  }

  return {
    loaded,
    file: (written, fact) =>
      read(written, fact, (path) => {
        if (fact === 'exists') return files.stat(path) !== undefined;
        return fact === 'size' ? sizeOf(path) : files.sha256(path);
      }),
    image: (written, fact) => read(written, fact, (path) => files.image(path, fact)),
    load: (written, format = formatOf(written) ?? 'text') =>
      read(written, `load ${format}`, (path) => {
        const [first, ...more] = parseDocuments(textOf(files.bytes(path)), format);
        if (!first || more.length > 0) throw new Failure('`load` reads a file with one document, and this has several');
        return first.value;
      }),
    passedSinceEdit: (command) =>
      run.passedSinceEdit?.(command) ?? new Unknown("`passedSinceEdit` is known only inside an agent's run"),
  };
}
