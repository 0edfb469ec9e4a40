// Tables for spreadsheets, with their numbers unrounded.
import type { DecimalMark } from 'betahat';
import { type Cell, fullLabel, linesUnder, type TableSpec } from './spec.js';

type Field = string | number | null | undefined;

/** A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Such a text, as the level `-1,5` of a category, is a number to a spreadsheet and not a formula. */
const NUMBER_TEXT = { '.': /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i, ',': /^-?\d+(,\d+)?(e[-+]?\d+)?$/i };

function field(value: Field, decimal: DecimalMark): string {
  if (value == null || Number.isNaN(value)) return '';
  if (Number.isFinite(value)) return String(value).replace('.', decimal);
  const raw = String(value);
  if (NUMBER_TEXT[decimal].test(raw)) return raw;
  const text = FORMULA_START.test(raw) ? `'${raw}` : raw;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

type LineFormatter = (fields: Field[], decimal?: DecimalMark) => string;

const line = (fields: Field[], delimiter: string, decimal: DecimalMark = '.') =>
  `${fields.map((value) => field(value, decimal)).join(delimiter)}\r\n`;

/** A spreadsheet that uses decimal commas expects semicolons between the fields. */
export const csvLine: LineFormatter = (fields, decimal) => line(fields, decimal === ',' ? ';' : ',', decimal);

const formatTabbedLine: LineFormatter = (fields, decimal) => line(fields, '\t', decimal);

function fields({ columns, rows }: TableSpec): Field[][] {
  const unrounded = (cell: Cell) => (typeof cell === 'string' ? cell : cell.value);
  return [columns.map(fullLabel), ...rows.map((cells) => cells.map(unrounded))];
}

/** One table is a plain rectangle, for programs to read. Each of several has its caption, its notes and a blank line. */
function formatTables(specs: TableSpec[], formatLine: LineFormatter, decimal?: DecimalMark): string {
  const getLines = (spec: TableSpec): Field[][] =>
    specs.length === 1 ? fields(spec) : [[spec.caption], ...fields(spec), ...linesUnder(spec).map((note) => [note])];
  const formatTable = (spec: TableSpec) =>
    getLines(spec)
      .map((row) => formatLine(row, decimal))
      .join('');
  return specs.map(formatTable).join('\r\n');
}

export const toCsv = (specs: TableSpec[], decimal?: DecimalMark) => formatTables(specs, csvLine, decimal);

export const toTabbed = (specs: TableSpec[], decimal?: DecimalMark) => formatTables(specs, formatTabbedLine, decimal);
