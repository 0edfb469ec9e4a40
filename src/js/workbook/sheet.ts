// The cells of one sheet, independent of the file format.
import type { ValueFormat } from './number-format.js';

/** A stored number that is displayed as a percent, date or time. */
export interface FormattedNumber {
  value: number;
  format: ValueFormat;
}

export type Cell = string | number | boolean | FormattedNumber | null | undefined;

export interface Sheet {
  name: string;
  /** By the sheet's own row index from 0. An empty row may be undefined. */
  rows: (Cell[] | undefined)[];
  isDate1904: boolean;
}

export function isEmptyCell(cell: Cell): cell is '' | null | undefined {
  return cell == null || cell === '';
}

export function isFormattedNumber(cell: Cell): cell is FormattedNumber {
  return typeof cell === 'object' && cell !== null;
}
