// The forms of data that callers pass, behind one face.
import { BetahatError } from '../errors.js';
import { isList, isRecord, shown } from '../options.js';
import type { FittedColumn } from '../types/model.js';
import type { Column, Data, Table } from '../types/table.js';
import { type Cells, createFormatEvidence, EVIDENCE_ROW_COUNT, readCells } from './cells.js';
import { isTable, tableFrame } from './table-frame.js';

export interface Frame {
  rowCount: number;
  names: string[];
  /**
   * Converts one column, when it is first needed. With `fitted`, its cells are read as that column's were, and the
   * result has that kind; its levels may include some that the fit never saw.
   */
  column(index: number, fitted?: FittedColumn): Column;
}

type Row = Record<string, unknown>;

function refuse(message: string): never {
  throw new BetahatError('bad-table', message);
}

function columnsFrame(data: Record<string, unknown>): Frame {
  const names = Object.keys(data);
  const arrays = names.map((name) => data[name] as Cells);
  if (names.length === 0)
    refuse('The data has no columns. Give an object of arrays, such as { x: [1, 2], y: [3, 5] }.');
  for (let i = 0; i < names.length; i++) {
    if (!isList(arrays[i])) {
      refuse(`Column ${shown(names[i])} must be an array, but it is ${shown(arrays[i])}. Give one row as [{ … }].`);
    }
    if (arrays[i].length !== arrays[0].length) {
      const [first, other] = [0, i].map((column) => `${shown(names[column])} has ${arrays[column].length}`);
      refuse(`All columns must have as many values, but ${first} and ${other}.`);
    }
  }
  const getEvidence = createFormatEvidence(() => arrays);
  return {
    rowCount: arrays[0].length,
    names,
    column: (index, fitted) => readCells(names[index], arrays[index], fitted, getEvidence),
  };
}

/** Every key of any row, in the order in which they first come. */
function keysOf(rows: readonly Row[]): string[] {
  const names: string[] = [];
  const known = new Set<string>();
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isRecord(row)) refuse(`Row ${index + 1} must be an object such as { x: 1, y: 3 }, but it is ${shown(row)}.`);
    let place = 0;
    for (const key in row) {
      // Most rows have the same keys in the same order, which needs no look-up.
      if (names[place++] === key || known.has(key)) continue;
      known.add(key);
      names.push(key);
    }
  }
  return names;
}

function cellsOf(rows: readonly Row[], name: string): Cells {
  // A row without the key `constructor` would otherwise give the one that all objects inherit.
  if (name in Object.prototype) return rows.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
  if (typeof rows[0][name] !== 'number') return rows.map((row) => row[name]);
  const values = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const cell = rows[index][name] ?? Number.NaN;
    if (typeof cell !== 'number') return rows.map((row) => row[name]);
    values[index] = cell;
  }
  return values;
}

function rowsFrame(rows: readonly Row[]): Frame {
  if (rows.length === 0) refuse('The data has no rows.');
  const names = keysOf(rows);
  const getEvidence = createFormatEvidence(() => {
    const firstRows = rows.slice(0, EVIDENCE_ROW_COUNT);
    return names.map((name) => cellsOf(firstRows, name));
  });
  return {
    rowCount: rows.length,
    names,
    column: (index, fitted) => readCells(names[index], cellsOf(rows, names[index]), fitted, getEvidence),
  };
}

export function toFrame(data: Data): Frame {
  if (Array.isArray(data)) return rowsFrame(data);
  if (typeof data === 'string' || ArrayBuffer.isView(data)) refuse('Read text or bytes with readTable first.');
  if (!isRecord(data)) {
    refuse(`The data must be a table, an object of arrays or an array of row objects, but it is ${shown(data)}.`);
  }
  if (typeof data.then === 'function') refuse('The data is a promise. Await it first.');
  return isTable(data) ? tableFrame(data as unknown as Table) : columnsFrame(data);
}
