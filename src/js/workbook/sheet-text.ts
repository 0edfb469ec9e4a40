// A sheet as tab-separated text, so that a workbook goes through the same reader as pasted cells do.
import type { DecimalMark } from '../types/table.js';
import { HOUR, MINUTE, type TimeFormat } from './number-format.js';
import { type Cell, type FormattedNumber, isEmptyCell, isFormattedNumber, type Sheet } from './sheet.js';
import { createDurationFormatter, type Duration, formatDate } from './time-text.js';

/** Ten years. Under a clock format such as `h:mm`, a larger serial is a timestamp whose date is hidden. */
const MAX_CLOCK_SERIAL = 3653;
/** Past this, the count of seconds has more than 15 digits. */
const MAX_ELAPSED_SERIAL = 1e10;
const CLOCK_FORMAT: TimeFormat = {
  kind: 'time',
  largestUnit: HOUR,
  smallestUnit: MINUTE,
  decimalCount: 0,
  isElapsed: false,
};

/** Text that suggests that the point groups thousands: `1,5`, `1.234.567` or `1.200`. */
const POINT_GROUPING_EVIDENCE = /\d,\d|\d\.\d{3}\.\d{3}|\d\.\d\d0(?!\d)/;
const INTEGER_TEXT = /^\W*\d+\W*$/;
/** How many numbers such as 1.5 settle a column's decimal mark. One or two may be outside the table, in a title. */
const MIN_DECIMAL_POINT_EVIDENCE = 3;

function toDuration({ value, format }: FormattedNumber, isDate1904: boolean): Duration | undefined {
  if (format.kind === 'time') {
    return Math.abs(value) < (format.isElapsed ? MAX_ELAPSED_SERIAL : MAX_CLOCK_SERIAL) ? { value, format } : undefined;
  }
  // The 1900 system has no day 0, so such a serial is a time with no date.
  return format.kind === 'date' && !isDate1904 && value >= 0 && value < 1 ? { value, format: CLOCK_FORMAT } : undefined;
}

/** Line breaks become spaces, so that line n of the text is row n of the sheet. */
function formatString(text: string): string {
  if (!/["\p{Cc}\u2028\u2029]/u.test(text)) return text;
  const line = text.replace(/\r+\n|(?!\t)[\p{Cc}\u2028\u2029]/gu, ' ');
  return /["\t]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line;
}

/** Spreadsheets keep 15 digits; the rest would be the rounding of this product. */
const toPercent = (fraction: number): number => Number((fraction * 100).toPrecision(15));

function formatColumn(cells: Cell[], isDate1904: boolean, decimal: DecimalMark, hasPointGrouping: boolean): string[] {
  const durations = cells.filter(isFormattedNumber).map((cell) => toDuration(cell, isDate1904));
  const formatDuration = createDurationFormatter(durations.filter((duration) => duration !== undefined));
  let hasInteger = false;
  let evidenceCount = 0;
  // The reader could take 1.234 for 1234, but not 1.2340. Other cells decide whether these need the zero.
  const threeDecimalIndexes: number[] = [];
  const formatNumber = (value: number, index: number): string => {
    if (!Number.isFinite(value)) return '#NUM!';
    const text = String(value);
    if (decimal === ',') return text.replace('.', ',');
    if (Number.isInteger(value)) hasInteger = true;
    else if (text[text.length - 4] === '.' && !text.includes('e')) threeDecimalIndexes.push(index);
    else evidenceCount++;
    return text;
  };
  const texts = cells.map((cell, index) => {
    if (typeof cell === 'number') return formatNumber(cell, index);
    if (typeof cell === 'string') {
      hasInteger ||= INTEGER_TEXT.test(cell);
      return formatString(cell);
    }
    if (!isFormattedNumber(cell)) return cell == null ? '' : String(cell).toUpperCase();
    if (cell.format.kind === 'percent') return formatNumber(toPercent(cell.value), index).replace(/\d$/, '$&%');
    if (!toDuration(cell, isDate1904)) return formatDate(cell.value, isDate1904);
    const duration = formatDuration(cell.value);
    return typeof duration === 'number' ? formatNumber(duration, index) : duration;
  });
  if (hasPointGrouping || (hasInteger && evidenceCount < MIN_DECIMAL_POINT_EVIDENCE)) {
    for (const index of threeDecimalIndexes) texts[index] = texts[index].replace(/%?$/, '0$&');
  }
  return texts;
}

export function formatSheet({ rows, isDate1904 }: Sheet, decimal: DecimalMark = '.'): string {
  const filledRows: Cell[][] = [];
  const rowIndexes: number[] = [];
  let columnCount = 0;
  let hasPointGrouping = false;
  rows.forEach((cells = [], rowIndex) => {
    let length = cells.length;
    while (length > 0 && isEmptyCell(cells[length - 1])) length--;
    if (length === 0) return;
    filledRows.push(cells);
    rowIndexes.push(rowIndex);
    columnCount = Math.max(columnCount, length);
    hasPointGrouping ||= cells.some((cell) => typeof cell === 'string' && POINT_GROUPING_EVIDENCE.test(cell));
  });

  const columns = Array.from({ length: columnCount }, (_, column) => {
    const cells = filledRows.map((row) => row[column]);
    return formatColumn(cells, isDate1904, decimal, hasPointGrouping);
  });
  const lines = rowIndexes.map((rowIndex, index) => {
    const lineBreaks = '\n'.repeat(rowIndex - (rowIndexes[index - 1] ?? 0));
    return lineBreaks + columns.map((texts) => texts[index]).join('\t');
  });
  return lines.join('');
}
