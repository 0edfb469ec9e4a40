import {
  type Column,
  type ColumnKind,
  type ColumnProblem,
  decodeText,
  type Note,
  quoteName,
  type TableFormat,
} from 'betahat';
import type { JobContext } from '../engine/session.js';
import { dateText } from './date-text.js';

/** A column of identifiers may have a million levels, which no menu needs. */
const MOST_LEVELS_LISTED = 200;

export interface ColumnOutline {
  name: string;
  /** The name as a formula spells it. */
  quoted: string;
  kind: ColumnKind;
  levels: string[];
  levelCount: number;
  rowLabels: boolean;
  problem?: ColumnProblem;
  factorProblem?: ColumnProblem;
}

/** A table without its values, which stay in the engine's thread. */
export interface TableOutline {
  rowCount: number;
  columns: ColumnOutline[];
  format: TableFormat;
  notes: Note[];
  sheets: string[];
  sheet?: string;
}

export function outline({ rowCount, columns, format, notes, sheets = [], sheet }: JobContext['table']): TableOutline {
  const outlineColumn = ({
    name,
    kind,
    levels = [],
    rowLabels = false,
    problem,
    factorProblem,
  }: Column): ColumnOutline => ({
    name,
    quoted: quoteName(name),
    kind,
    levels: levels.slice(0, MOST_LEVELS_LISTED),
    levelCount: levels.length,
    rowLabels,
    problem,
    factorProblem,
  });
  return {
    rowCount,
    columns: columns.map(outlineColumn),
    format,
    notes: notes.filter(({ code }) => code !== 'sheet-chosen'),
    sheets,
    sheet,
  };
}

/** A cell as it was understood; `null` where it is missing. */
export function cellText({ kind, values, levels }: Column, row: number): string | null {
  const value = values[row];
  if (Number.isNaN(value)) return null;
  if (levels) return levels[value];
  return kind === 'date' ? dateText(value) : String(value);
}

interface Window {
  firstRow: number;
  rowCount: number;
  firstColumn: number;
  columnCount: number;
}

export const dataJobs = {
  cells({ table }: JobContext, { firstRow, rowCount, firstColumn, columnCount }: Window) {
    const columns = table.columns.slice(firstColumn, firstColumn + columnCount);
    const length = Math.max(0, Math.min(rowCount, table.rowCount - firstRow));
    const rows = Array.from({ length }, (_, index) => columns.map((column) => cellText(column, firstRow + index)));
    return { firstRow, firstColumn, rows };
  },

  async sheetText({ table }: JobContext, bytes: Uint8Array) {
    const { sheetText } = await import('betahat/xlsx');
    return (await sheetText(bytes, { sheet: table.sheet, decimal: table.format.decimal })).text;
  },

  /** Throws if the table cannot be read. */
  checkTable: ({ table }: JobContext) => table.rowCount,

  decode: (_: JobContext, bytes: Uint8Array) => decodeText(bytes),
};
