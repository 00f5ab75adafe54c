import { isList, isMapping, type Mapping, Unknown, type Value } from '../../engine/value.ts';
import { type Before, noFile } from './current-text.ts';
import { fieldIn, jsonIn, textIn } from './payload.ts';

// The host draws a new cell's id at random.
const NEW_ID = '00000000';

const unrun = (type: unknown): Mapping => (type === 'code' ? { execution_count: null, outputs: [] } : {});

/** A cell is named by its id, or by its place as `cell-3`. */
function indexOf(cells: readonly Value[], id: string): number {
  const named = cells.findIndex((cell) => fieldIn(cell, 'id') === id);
  return named >= 0 ? named : Number(/^cell-(\d+)$/.exec(id)?.[1] ?? -1);
}

/** The notebook as Claude Code's NotebookEdit leaves it. */
export function editNotebook(before: Before, input: Value): string | Unknown {
  if (typeof before !== 'string') return before ?? noFile();
  const notebook = jsonIn(before);
  if (!isMapping(notebook) || !isList(notebook.cells)) {
    return new Unknown('the file is not a notebook with a list of cells; write the whole file');
  }
  const [id, type, source = '', mode = 'replace'] = ['cell_id', 'cell_type', 'new_source', 'edit_mode'].map((key) =>
    textIn(fieldIn(input, key)),
  );
  const cells = [...notebook.cells];
  const at = id ? indexOf(cells, id) : -1;
  const cell = cells[at];

  if (mode === 'insert' && (!id || cell)) {
    const hasIds = Number(notebook.nbformat) > 4 || Number(notebook.nbformat_minor) >= 5;
    const cell_type = type ?? 'code';
    cells.splice(at + 1, 0, { cell_type, ...(hasIds && { id: NEW_ID }), source, metadata: {}, ...unrun(cell_type) });
  } else if (!isMapping(cell)) {
    return new Unknown('the notebook has no such cell; read it and resend the edit with the id of one of its cells');
  } else if (mode === 'delete') {
    cells.splice(at, 1);
  } else if (mode === 'replace') {
    const { execution_count: _count, outputs: _outputs, ...rest } = cell;
    cells[at] = { ...rest, source, ...unrun(type ?? cell.cell_type), ...(type && { cell_type: type }) };
  } else {
    return new Unknown('the edit_mode is not known; resend the edit with replace, insert or delete');
  }
  return JSON.stringify({ ...notebook, cells }, null, 1) + (before.endsWith('\n') ? '\n' : '');
}
