import { textOf } from '../../engine/documents/decode.ts';
import { attempt, Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { Unknown } from '../../engine/value.ts';

/** A file before a change, as rules read it: with no byte order mark and `\n` line ends. Undefined if there is none. */
export type Before = string | undefined | Unknown;

/** The text of content that may have to be read and decoded first. */
export function readable(content: () => Uint8Array | Before): Before {
  const text = attempt(() => {
    const found = content();
    return found === undefined || found instanceof Unknown ? found : textOf(found);
  });
  return text instanceof Failure ? new Unknown(`the file to be edited cannot be read: ${text.message}`) : text;
}

export const currentText = (path: string, files: Files): Before =>
  readable(() => files.stat(path) && files.bytes(path));

export const noFile = (): Unknown =>
  new Unknown('the file to be edited does not exist; check the path, or write the whole file');
