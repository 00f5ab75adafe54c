// Finding the project's own files from a running script.
import { isBinary, textOf } from '../documents/decode.ts';
import { attempt, Failure } from '../failure.ts';
import { isAbsolute, parentOf, resolve, within } from '../paths.ts';
import { isKnown, suffixOf, type Text } from '../shell/text.ts';
import { type Context, newNotes, type Project, rehearse } from './context.ts';
import type { Source } from './site.ts';
import type { State } from './state.ts';
import { spelling } from './values.ts';

const MAX_SCRIPT_BYTES = 2 ** 21;

/** Throws a Failure if the file cannot be read as text. */
export function readSource({ files }: Project, file: string): Source {
  const bytes = files.bytes(file, MAX_SCRIPT_BYTES + 1);
  if (isBinary(bytes)) throw new Failure('it is not a text file');
  if (bytes.length > MAX_SCRIPT_BYTES) throw new Failure(`it is larger than ${MAX_SCRIPT_BYTES} bytes`);
  return { file, text: textOf(bytes) };
}

export function isFile({ files }: Project, path: string): boolean {
  const stat = attempt(() => files.stat(path));
  return !(stat instanceof Failure) && stat?.kind === 'file';
}

export function folderOf({ variables }: State, { folder }: Context): string {
  const [current] = variables.get('PWD') ?? [];
  return isKnown(current) ? current : folder;
}

/** The file that a word names. A start that is not known, as in `"$ROOT/x.sh"`, is tried as each likely folder. */
export function findFile(word: Text, state: State, context: Context): string | undefined {
  const { project, hook } = context.audit;
  const inHome = /^(?:~|\$HOME|\$\{HOME\})\/(.*)/.exec(spelling(word))?.[1];
  const path = inHome ? resolve(project.home, inHome) : isKnown(word) ? word : `.${suffixOf(word)}`;
  const folders = [folderOf(state, context), parentOf(context.site.source.file), project.root];
  return (isAbsolute(path) ? [path] : folders.map((folder) => resolve(folder, path))).find(
    (found) => (hook || folders.some((folder) => within(folder, found) !== undefined)) && isFile(project, found),
  );
}

/** Undefined unless the word names a text file of the project. */
export function readScript(word: Text, state: State, context: Context): Source | undefined {
  const file = findFile(word, state, context);
  const source = file === undefined ? undefined : attempt(() => readSource(context.audit.project, file));
  return source instanceof Failure ? undefined : source;
}

/** Whether a call can reach a gate. One that cannot is a single step, whatever it does inside. */
export function leadsToGate(call: string, context: Context, follow: (context: Context) => unknown): boolean {
  const { rehearsed } = context.audit;
  const { gates, doubts, shipping } = rehearsed.getOrInsertComputed(call, () => {
    // A call of itself adds nothing.
    rehearsed.set(call, newNotes());
    return rehearse(context, follow);
  });
  for (const [key, site] of shipping) context.notes.shipping.set(key, site);
  return gates.size > 0 || [...doubts.values()].some(({ hidesGate }) => hidesGate);
}
