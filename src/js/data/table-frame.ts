// A Table as a frame. It may have been made by hand, or have been through JSON, so nothing in it is taken on trust.
import { BetahatError } from '../errors.js';
import { isList, isRecord, shown } from '../options.js';
import type { FittedColumn } from '../types/model.js';
import type { Column, Table } from '../types/table.js';
import { type Cells, readCells } from './cells.js';
import { convertToFitted } from './fitted-column.js';
import type { Frame } from './frame.js';
import { columnKinds } from './send.js';

/** Notes on the layout that bear on every column, and so on every model. */
const TABLE_WIDE_NOTE_CODES = ['skipped-lines', 'uneven-rows', 'summary-row', 'short-header'];

/** Rather than an object of arrays, one of which is named `columns`. */
export function isTable(data: Record<string, unknown>): boolean {
  if (!Array.isArray(data.columns)) return false;
  return typeof data.rowCount === 'number' || (isRecord(data.columns[0]) && 'values' in data.columns[0]);
}

/** JSON turns a typed array into an object with the keys 0, 1, …. */
function cellsOf({ values }: Column): Cells {
  return isList(values) ? values : Object.values(values);
}

function checkIndexes(column: Column, levelCount: number): void {
  const { values, name } = column;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if ((value >>> 0 === value && value < levelCount) || Number.isNaN(value)) continue;
    const message = `Column ${shown(name)} has ${value} in row ${row + 1}, which is not the index of one of its ${levelCount} levels.`;
    column.problem = { code: 'bad-table', message };
    column.values = new Float64Array(values.length).fill(Number.NaN);
    return;
  }
}

function checked(given: Column): Column {
  const { name, kind, levels } = given;
  const known = columnKinds.includes(kind);
  const indexed = kind === 'categorical' && Array.isArray(levels);
  const read = readCells(name, cellsOf(given), known ? { name, kind: indexed ? 'numeric' : kind } : undefined);
  const column = { ...given, ...read };
  if (indexed) {
    column.kind = kind;
    column.levels = levels.map(String);
    checkIndexes(column, levels.length);
  }
  return column;
}

export function tableFrame(table: Table): Frame {
  const { columns } = table;
  let rowCount: number | undefined = table.rowCount;
  const names = columns.map((column, index) => {
    if (typeof column?.name !== 'string' || typeof column.values !== 'object' || column.values === null) {
      throw new BetahatError('bad-table', `Column ${index + 1} of the table needs a name and an array of values.`);
    }
    const { length } = cellsOf(column);
    rowCount ??= length;
    if (length !== rowCount) {
      throw new BetahatError(
        'bad-table',
        `Column ${shown(column.name)} has ${length} values, but the table has ${rowCount} rows.`,
      );
    }
    return column.name;
  });
  if (names.length === 0) throw new BetahatError('bad-table', 'The table has no columns.');
  if (new Set(names).size < names.length) {
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    throw new BetahatError('bad-table', `The table has two columns named ${shown(repeated)}. Rename one.`);
  }
  const tableNotes = Array.isArray(table.notes)
    ? table.notes.filter((note) => TABLE_WIDE_NOTE_CODES.includes(note?.code))
    : [];
  const column = (index: number, fitted?: FittedColumn): Column => {
    const own = checked(columns[index]);
    if (tableNotes.length > 0) own.notes = [...tableNotes, ...(own.notes ?? [])];
    return fitted ? convertToFitted(own, fitted) : own;
  };
  return { rowCount, names, column };
}
