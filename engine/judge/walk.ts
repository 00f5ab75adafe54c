import { attempt, Failure } from '../failure.ts';
import { type Entry, type EntryKind, type Files, kindAt } from '../files.ts';
import { baseName, join } from '../paths.ts';
import { gitPointerIn } from './worktree.ts';

/** Folders of other people's files. */
const FENCED_NAMES = new Set(['.git', '.hardgate', 'node_modules', '.venv']);

/** A virtualenv has a pyvenv.cfg. A worktree has a file named .git, as does a submodule, which is part of the project. */
function isFenced(files: Files, folder: string, hasFile: (name: string) => boolean): boolean {
  if (hasFile('pyvenv.cfg')) return true;
  const pointer = hasFile('.git') ? gitPointerIn(files, folder) : undefined;
  return pointer !== undefined && !/\/modules\/(?!.*\/worktrees\/)/.test(pointer);
}

/** The names of the fenced folders on the way from `root` to `folder`, which is relative to it. */
export function fencesTo(files: Files, root: string, folder: string): string[] {
  let at = root;
  return folder.split('/').filter((name) => {
    at = join(at, name);
    const hasFile = (marker: string) => kindAt(files, join(at, marker)) === 'file';
    return name !== '' && (FENCED_NAMES.has(name) || isFenced(files, at, hasFile));
  });
}

export interface Walker {
  /** `fences` names the fenced folders on the way, this one included. */
  enters(folder: string, fences: readonly string[]): boolean;
  /** A link is not followed unless this returns true. */
  visit(path: string, kind: EntryKind, fences: readonly string[]): boolean | undefined;
  unreadable(folder: string, failure: Failure): void;
}

/** Visits what is below a folder, in order of name. `fences` is given if the folder's own are known. */
export function walk(files: Files, folder: string, walker: Walker, fences?: readonly string[]): void {
  const enter = (path: string, outer: readonly string[], own: readonly string[]) => {
    if (!walker.enters(path, own)) return;
    const entries = attempt(() => files.list(path));
    if (entries instanceof Failure) return walker.unreadable(path, entries);
    const hasFile = (marker: string) => entries.some(({ name, kind }: Entry) => name === marker && kind === 'file');
    const marked = own === outer && !(path === folder && fences) && isFenced(files, path, hasFile);
    const inner = marked ? [...own, baseName(path)] : own;
    if (marked && !walker.enters(path, inner)) return;
    for (const { name, kind } of entries) {
      const child = join(path, name);
      const through = kind !== 'file' && FENCED_NAMES.has(name) ? [...inner, name] : inner;
      if (walker.visit(child, kind, through) === true || kind === 'folder') enter(child, inner, through);
    }
  };
  const outer = fences ?? [];
  enter(folder, outer, !fences && FENCED_NAMES.has(baseName(folder)) ? [baseName(folder)] : outer);
}
