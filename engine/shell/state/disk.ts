import { attempt, Failure } from '../../failure.ts';
import type { Entry, Files, Stat } from '../../files.ts';
import { baseName, join, lineage, parentOf, within } from '../../paths.ts';
import { Unknown } from '../../value.ts';
import type { Content } from './content.ts';
import { type Cell, latest, Table, type Trail } from './trail.ts';

const MAX_ENTRIES = 500_000;

/** What the line has put at a path. With no `kind`, it has removed the path. */
export interface Draft {
  readonly kind?: 'file' | 'folder' | undefined;
  readonly content?: Content;
  /** It is there only if some earlier step ran. */
  readonly doubtful?: boolean;
  /** The folder on the real disk that shows through this one. */
  readonly from?: string | undefined;
}

type Dated<T> = T & { readonly order: number };

/** The disk as it will be at this point of the line. What the hook cannot list or see, the shell cannot either. */
export class Disk {
  readonly #files: Files;
  readonly #trail: Trail;
  readonly #drafts: Table<Dated<Draft>>;
  readonly #drafted = new Map<string, Set<string>>();
  readonly #opaque: Cell<Dated<{ text: string }> | undefined> = { value: undefined, lasting: true, merge: latest };
  #order = 0;
  #listed = 0;

  constructor(files: Files, trail: Trail) {
    this.#files = files;
    this.#trail = trail;
    this.#drafts = new Table(trail, (drafts, path) => this.#merge(drafts, path), true);
  }

  put(path: string, draft: Draft): void {
    this.#drafts.set(path, { ...draft, order: ++this.#order });
    const folder = parentOf(path);
    this.#drafted.set(folder, (this.#drafted.get(folder) ?? new Set()).add(baseName(path)));
  }

  /** A step has run that could have changed any file. */
  forget(text: string): void {
    this.#trail.set(this.#opaque, { text, order: ++this.#order });
  }

  kind(path: string): Stat['kind'] | undefined {
    const found = this.#find(path);
    return typeof found === 'string' ? this.#stat(found)?.kind : found.kind;
  }

  isSurelyThere(path: string): boolean {
    const found = this.#find(path);
    return this.kind(path) !== undefined && (typeof found === 'string' || !found.doubtful);
  }

  /** Where on the real disk the path's present content lies. */
  origin(path: string): string | undefined {
    const found = this.#find(path);
    return typeof found === 'string' ? found : found.from;
  }

  /** Undefined if nothing is there. With `asItWas`, opaque steps are taken to have left the file alone. */
  content(path: string, asItWas = false): Content | undefined {
    const found = this.#find(path);
    const opaque = this.#opaque.value;
    if (opaque && !asItWas && opaque.order > (typeof found === 'string' ? 0 : found.order)) {
      return new Unknown(`\`${opaque.text}\` runs first and could change ${baseName(path)}`);
    }
    const kind = this.kind(path);
    if (kind !== 'file') return kind && new Unknown(`${path} is not a regular file`);
    return typeof found === 'string' ? { parts: [{ path: found }] } : found.content;
  }

  /** A file's length in bytes, if that can be told. */
  size(path: string): number | undefined {
    const found = this.#find(path);
    return typeof found === 'string' ? this.#stat(found)?.size : undefined;
  }

  list(folder: string): Entry[] {
    const origin = this.origin(folder);
    const real = origin === undefined ? [] : attempt(() => this.#files.list(origin));
    const entries = new Map((real instanceof Failure ? [] : real).map((entry) => [entry.name, entry]));
    const drafted = this.#drafted.get(folder);
    this.#listed += entries.size + (drafted?.size ?? 0);
    if (this.#listed > MAX_ENTRIES) throw new Failure(`its wildcards pass over more than ${MAX_ENTRIES} files`);
    if (!drafted) return [...entries.values()];
    for (const name of drafted) {
      const kind = this.kind(join(folder, name));
      if (kind) entries.set(name, { name, kind });
      else entries.delete(name);
    }
    return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The files that the line has written below a folder, relative to it. */
  writtenBelow(folder: string): string[] {
    return [...this.#drafted].flatMap(([parent, names]) => {
      const relative = within(folder, parent);
      if (relative === undefined) return [];
      return [...names].filter((name) => this.kind(join(parent, name)) === 'file').map((name) => join(relative, name));
    });
  }

  /** The draft that decides what is at a path, or else the path on the real disk that does. */
  #find(path: string): Dated<Draft> | string {
    if (this.#drafted.size === 0) return path;
    let newest: { at: string; draft: Dated<Draft> } | undefined;
    for (const at of lineage(path)) {
      const draft = this.#drafts.get(at);
      const hides = at === path || draft?.from !== at;
      if (draft && hides && draft.order > (newest?.draft.order ?? 0)) newest = { at, draft };
    }
    if (!newest) return path;
    const { at, draft } = newest;
    if (at === path) return draft;
    if (draft.from === undefined) return { order: draft.order };
    // A folder that is copied over another keeps the files that it does not replace.
    const copied = draft.from + path.slice(at.length);
    return this.#stat(copied) ? copied : path;
  }

  #stat(path: string): Stat | undefined {
    const stat = attempt(() => this.#files.stat(path));
    return stat instanceof Failure ? { kind: 'other', size: 0 } : stat;
  }

  #merge(drafts: readonly (Dated<Draft> | undefined)[], path: string): Dated<Draft> {
    const present = drafts.findLast((draft) => draft?.kind);
    return {
      kind: present?.kind ?? (this.#stat(path)?.kind === 'folder' ? 'folder' : this.#stat(path) && 'file'),
      content: new Unknown(`${baseName(path)} depends on which earlier steps run`),
      from: present?.from ?? path,
      doubtful: drafts.some((draft) => (draft ? !draft.kind || draft.doubtful : !this.#stat(path))),
      order: drafts.reduce((order, draft) => Math.max(order, draft?.order ?? 0), 0),
    };
  }
}
