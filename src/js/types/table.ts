import type { ErrorCode, Note } from './common.js';

export type ColumnKind = 'numeric' | 'categorical' | 'date';
export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy' | 'ymd';
/** Whether `5%` is the number 5 or the fraction 0.05. */
export type PercentReading = 'number' | 'fraction';

/** Why a column cannot be used as it was read. It is thrown only when a model uses the column. */
export interface ColumnProblem {
  code: ErrorCode;
  message: string;
  /** The rows whose cells could not be read, counted from 0. */
  rows?: number[];
  /** The text of those cells. */
  cells?: string[];
  /** The option of `readTable` that chooses between two readings. */
  option?: 'decimal' | 'dateOrder' | 'ignoreCase' | 'percent' | 'kinds' | 'rowLabels' | 'summaryRows';
}

/** How a column's cells were spelled. A model keeps it, to read new cells the same way. */
export interface ColumnFormat {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  ignoreCase?: boolean;
  percent?: PercentReading;
  /** The `%`, currency or unit that stood beside the numbers, or the fields of a duration or length. */
  unit?: string;
}

export interface Column {
  name: string;
  kind: ColumnKind;
  /** Numbers; days since 1970-01-01 UTC; or indexes into `levels`. `NaN` is missing. */
  values: Float64Array;
  levels?: string[];
  format?: ColumnFormat;
  /** An unnamed index, as R and pandas write. `.` in a formula leaves it out. */
  rowLabels?: boolean;
  /** Nothing in the table showed whether the point in cells such as `1.234` is a decimal mark, so it was taken as one. */
  assumedDecimal?: boolean;
  /** The values came from a `Float32Array`, so the rank test allows for their rounding. */
  singlePrecision?: boolean;
  problem?: ColumnProblem;
  /** Thrown only when a model would turn the cells into levels. */
  factorProblem?: ColumnProblem;
  /** What was done to this column's cells. A model that uses the column repeats them. */
  notes?: Note[];
}

/** How the text was read. */
export interface TableFormat {
  /** The character between cells; a space stands for aligned or space-separated text. `null` for a workbook. */
  delimiter: string | null;
  decimal: DecimalMark;
  header: boolean;
  /** `null` where the table has no dates. */
  dateOrder: DateOrder | null;
  /** Each mark that was read as a missing value, with how often. The empty string stands for empty cells. */
  missing: { mark: string; count: number }[];
}

export interface Table {
  rowCount: number;
  columns: Column[];
  format: TableFormat;
  notes: Note[];
}

/** Line numbers, counted from 1. Each one that is given overrides the inference. */
export interface LineSelection {
  /** The line of names. */
  header?: number;
  /** The first and the last line of data. */
  first?: number;
  last?: number;
}

/** Every option is inferred when absent. */
export interface ReadOptions {
  delimiter?: string;
  decimal?: DecimalMark;
  header?: boolean;
  /** Further cell texts that mean a missing value, such as `-999`. */
  missing?: readonly string[];
  dateOrder?: DateOrder;
  /** A kind for any column, by name. */
  kinds?: Readonly<Record<string, ColumnKind>>;
  /** Whether levels that differ only in letter case are one level. */
  ignoreCase?: boolean;
  /** `5%` is 5 by default, but is ambiguous beside numbers that have no percent sign. */
  percent?: PercentReading;
  /** The names of the columns to read, in the order in which they are returned. */
  columns?: readonly string[];
  lines?: LineSelection;
  /** For a header that is one name short: whether the column with no name is the first, rather than the last. */
  rowLabels?: boolean;
  /** `'skip'` also skips rows that only may be summaries of the others; `'keep'` skips none. */
  summaryRows?: 'skip' | 'keep';
}

/** The content of a file. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

export type Cell = number | bigint | string | boolean | Date | null | undefined;

/** A table, an object of equal-length arrays, or an array of row objects. */
export type Data = Table | Readonly<Record<string, ArrayLike<Cell>>> | readonly object[];
