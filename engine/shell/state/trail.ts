/** One thing that a line can change as it goes. */
export interface Cell<T> {
  value: T;
  /** It lies on the disk, so a subshell's change to it lasts. */
  readonly lasting: boolean;
  /** What is known of it when it has one of these different values. */
  merge(values: readonly T[]): T;
}

export type Changes = Map<Cell<unknown>, unknown>;

/** The changes so far, in order. Branches are followed by undoing them, so a branch costs only what it changes. */
export class Trail {
  readonly #entries: { readonly cell: Cell<unknown>; readonly old: unknown }[] = [];

  get mark(): number {
    return this.#entries.length;
  }

  set<T>(cell: Cell<T>, value: T): void {
    if (cell.value === value) return;
    this.#entries.push({ cell, old: cell.value });
    cell.value = value;
  }

  /** Goes back to `mark`, and gives the values that were dropped. */
  undo(mark: number): Changes {
    const changes: Changes = new Map();
    for (const { cell, old } of this.#entries.splice(mark).reverse()) {
      if (!changes.has(cell)) changes.set(cell, cell.value);
      cell.value = old;
    }
    return changes;
  }

  /** Exactly one of these sets of changes happened. */
  merge(branches: readonly Changes[]): void {
    const seen = new Map<Cell<unknown>, unknown[]>();
    for (const changes of branches) for (const [cell, value] of changes) collect(seen, cell, value);
    for (const [cell, values] of seen)
      this.#settle(cell, values.length < branches.length ? [cell.value, ...values] : values);
  }

  /** The line may have stopped at any point since `mark`. */
  blur(mark: number | undefined): void {
    const seen = new Map<Cell<unknown>, unknown[]>();
    for (const { cell, old } of this.#entries.slice(mark ?? this.mark)) collect(seen, cell, old);
    for (const [cell, values] of seen) this.#settle(cell, [...values, cell.value]);
  }

  /** Runs `work` as a subshell. */
  isolate<T>(work: () => T): T {
    const mark = this.mark;
    const result = work();
    for (const [cell, value] of this.undo(mark)) if (cell.lasting) this.set(cell, value);
    return result;
  }

  #settle(cell: Cell<unknown>, values: readonly unknown[]): void {
    const different = [...new Set(values)];
    this.set(cell, different.length === 1 ? different[0] : cell.merge(different));
  }
}

function collect(seen: Map<Cell<unknown>, unknown[]>, cell: Cell<unknown>, value: unknown): void {
  const values = seen.get(cell);
  if (values) values.push(value);
  else seen.set(cell, [value]);
}

/** Cells by name. Each is undefined until the line sets it. */
export class Table<T> {
  readonly #cells = new Map<string, Cell<T | undefined>>();
  readonly #trail: Trail;
  readonly #merge: (values: readonly (T | undefined)[], name: string) => T | undefined;
  readonly #lasting: boolean;

  constructor(
    trail: Trail,
    merge: (values: readonly (T | undefined)[], name: string) => T | undefined,
    lasting = false,
  ) {
    this.#trail = trail;
    this.#merge = merge;
    this.#lasting = lasting;
  }

  get(name: string): T | undefined {
    return this.#cells.get(name)?.value;
  }

  set(name: string, value: T | undefined): void {
    const cell = this.#cells.get(name) ?? {
      value: undefined,
      lasting: this.#lasting,
      merge: (values) => this.#merge(values, name),
    };
    this.#cells.set(name, cell);
    this.#trail.set(cell, value);
  }
}

/** A merge for things that matter if any branch set them. */
export const latest = <T>(values: readonly (T | undefined)[]): T | undefined =>
  values.findLast((value) => value !== undefined);
