import { UNNAMED, type Write } from '../../effects.ts';
import { join, lineage, resolve } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import { pathOf } from '../places.ts';
import { Gapped, isKnown, piecesOf, type Text } from '../text.ts';
import { type Content, concat, load, mentions, sourcesOf, spelledOut } from './content.ts';
import { type Context, cwdOf } from './shell.ts';

const NO_FILE = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|(?:fd|tcp|udp|pts)\/.*)$|^\/proc\/self\/fd\//;

/** A partly known path with a stand-in for each gap. Undefined if no folder or name in it is known. */
function standInPath(operand: Text, path: Text): string | undefined {
  // What `find` picks by name has been listed, and the rest is not known to exist.
  const isFound = operand instanceof Gapped && operand.filled;
  if (isKnown(path) || isFound || !piecesOf(operand).some(Boolean)) return undefined;
  return resolve('/', piecesOf(path).join(UNNAMED));
}

export const pathIn = ({ shell }: Context, operand: Text): Text => pathOf(operand, cwdOf(shell));

export function kindAt(context: Context, operand: Text): string | undefined {
  const path = pathIn(context, operand);
  return isKnown(path) ? context.shell.disk.kind(path) : undefined;
}

export const outputOf = ({ text }: Context): Unknown => new Unknown(`hardgate cannot predict what \`${text}\` gives`);

/** Notes a step that could change files. */
export function noteChange({ shell, text }: Context): void {
  shell.changes++;
  shell.trail.set(shell.follows, text);
}

/** Notes a step whose effects on files cannot be listed. */
export function noteOpaque(context: Context): void {
  noteChange(context);
  context.shell.disk.forget(context.text);
  context.shell.unseen.clear();
}

/** The file that a step changes through this operand, if it is known and is a file at all. */
function target(context: Context, operand: Text): string | undefined {
  const path = pathIn(context, operand);
  if (operand === '' || (isKnown(path) && NO_FILE.test(path))) return undefined;
  if (!isKnown(path)) return void noteOpaque(context);
  noteChange(context);
  return path;
}

/** What is in the file, without counting as a read. */
export function contentOf(context: Context, operand: Text): Content {
  const path = pathIn(context, operand);
  if (!isKnown(path)) return new Unknown(path.cause);
  if (path === '/dev/null') return '';
  if (path === '/dev/stdin') return context.stdin ?? outputOf(context);
  return context.shell.disk.content(path) ?? new Unknown(`${operand} does not exist`);
}

export function recordRead(context: Context, operand: Text): Content {
  if (operand === '-') return context.stdin ?? outputOf(context);
  const path = pathIn(context, operand);
  const { disk, effects } = context.shell;
  // What the line has moved or linked there is read too.
  const paths = isKnown(path) ? [path, ...sourcesOf(disk.content(path, true))] : [standInPath(operand, path)];
  for (const read of new Set(operand === '' ? [] : paths)) {
    if (read !== undefined && !NO_FILE.test(read)) effects.add({ kind: 'read', path: read });
  }
  return contentOf(context, operand);
}

export function recordWrite(context: Context, operand: Text, given: Content, partial = false): void {
  const { shell } = context;
  const path = target(context, operand);
  if (path === undefined) {
    // Which `files` rules cover it cannot be told, but the `writes` rules of its folder can.
    const some = standInPath(operand, pathIn(context, operand));
    if (some) shell.effects.add({ kind: 'tree', path: some });
    return;
  }
  const content = () => {
    const word = [...shell.standIns].find((standIn) => mentions(given, standIn));
    return word ? new Unknown(`${word} is known only when the line runs`) : load(given, shell.world.files);
  };
  const write: Write = {
    kind: 'write',
    path,
    content,
    spelled: () => spelledOut(given),
    partial,
    sources: sourcesOf(given),
  };
  shell.effects.add(write);
  const link = shell.links.size > 0 ? lineage(path).find((at) => shell.links.has(at)) : undefined;
  if (link) shell.effects.add({ ...write, path: shell.links.get(link) + path.slice(link.length) });
  shell.unseen.set(path, write);
  shell.disk.put(path, { kind: 'file', content: given });
}

/** Writes files in a folder, whose names cannot be told. That meets the rules about all of the folder. */
export function recordInside(context: Context, operand: Text): void {
  const folder = target(context, operand);
  noteOpaque(context);
  if (folder === undefined) return;
  const content = () => outputOf(context);
  context.shell.effects.add({ kind: 'write', path: join(folder, UNNAMED), content, partial: false });
}

/** A file that is built up by appends is judged once it is whole. */
export function recordAppend(context: Context, operand: Text, added: Content): void {
  const { shell } = context;
  const path = target(context, operand);
  if (path === undefined) return void recordWrite(context, operand, added);
  const earlier = context.conditional ? undefined : shell.unseen.get(path);
  if (earlier) shell.effects.delete(earlier);
  recordWrite(context, path, concat([shell.disk.content(path) ?? '', added]), earlier?.partial ?? true);
}

/** A change to a file's times or permissions. */
export function recordTouch(context: Context, operand: Text, creates: boolean): void {
  const path = target(context, operand);
  if (path === undefined) return;
  const { disk } = context.shell;
  const kind = disk.kind(path);
  if (kind ? kind !== 'file' : !creates) return;
  // The touch itself changes no content, but it does not make stale content fresh either.
  const content = disk.content(path) ?? '';
  recordWrite(context, path, disk.content(path, true) ?? '', !!kind);
  disk.put(path, { kind: 'file', content });
}

export function recordDelete(context: Context, operand: Text): void {
  const path = target(context, operand);
  const gone = path ?? standInPath(operand, pathIn(context, operand));
  if (gone !== undefined) context.shell.effects.add({ kind: 'delete', path: gone });
  if (path === undefined) return;
  context.shell.links.delete(path);
  context.shell.unseen.delete(path);
  context.shell.disk.put(path, {});
}

/** Makes a folder, with those above it that are missing. */
export function recordFolder(context: Context, operand: Text): void {
  const path = target(context, operand);
  if (path === undefined) return;
  const { disk, effects } = context.shell;
  const paths = lineage(path);
  const present = paths.findIndex((above) => disk.isSurelyThere(above));
  for (const missing of paths.slice(0, present).reverse()) {
    effects.add({ kind: 'tree', path: missing });
    disk.put(missing, { kind: 'folder' });
  }
}

export function recordTree(context: Context, source: string, operand: Text): void {
  const path = target(context, operand);
  if (path === undefined) return;
  const { disk, effects } = context.shell;
  const from = disk.origin(source);
  const written = disk.writtenBelow(source).map((name) => ({ name, content: contentOf(context, join(source, name)) }));
  effects.add({ kind: 'tree', path, ...(from !== undefined && { from }) });
  disk.put(path, { kind: 'folder', from: from ?? disk.origin(path) });
  for (const { name, content } of written) recordWrite(context, join(path, name), content);
}
