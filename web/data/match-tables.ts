// Finds a table's columns and rows in an edited version of it.
import type { Column, Table } from 'betahat';
import { cellText } from './jobs.js';

type ColumnPair = [before: Column, after: Column];

const hasSameValues = (a: Column, b: Column): boolean =>
  a.values.length === b.values.length && a.values.every((_, row) => isSameCell([a, b], row, row));

function isSameCell([before, after]: ColumnPair, beforeRow: number, afterRow: number): boolean {
  if (before.kind === after.kind && !before.levels) return Object.is(before.values[beforeRow], after.values[afterRow]);
  return cellText(before, beforeRow) === cellText(after, afterRow);
}

/** Each column of `before` that `after` still has, under any name. */
export function matchColumns(before: Table, after: Table): Map<Column, Column> {
  const byName = new Map(after.columns.map((column) => [column.name, column]));
  const pairs = new Map<Column, Column>();
  const taken = new Set<Column>();
  const pairWith = (findCandidate: (column: Column, index: number) => Column | undefined): void => {
    before.columns.forEach((column, index) => {
      const candidate = pairs.has(column) ? undefined : findCandidate(column, index);
      if (!candidate || taken.has(candidate)) return;
      pairs.set(column, candidate);
      taken.add(candidate);
    });
  };
  const isSameWidth = before.columns.length === after.columns.length;
  // While a name is typed it may equal another, which the reader then renames. The values tell the two apart.
  if (isSameWidth && before.columns.some(({ name }) => !byName.has(name))) {
    pairWith((column, index) => (hasSameValues(column, after.columns[index]) ? after.columns[index] : undefined));
  }
  pairWith(({ name }) => byName.get(name));
  pairWith((column) => after.columns.find((other) => !taken.has(other) && hasSameValues(column, other)));
  // A rename may come with other changes: a kind that was set by the old name no longer applies.
  if (isSameWidth) pairWith((_, index) => after.columns[index]);
  return pairs;
}

/** For each row of `before`, the index of an identical row of `after`, or -1. */
function matchIdenticalRows(pairs: ColumnPair[], beforeCount: number, afterCount: number): Int32Array {
  const matches = new Int32Array(beforeCount).fill(-1);
  const isSameRow = (beforeRow: number, afterRow: number) =>
    pairs.every((pair) => isSameCell(pair, beforeRow, afterRow));
  const shift = afterCount - beforeCount;
  let start = 0;
  let end = beforeCount;
  for (; start < Math.min(beforeCount, afterCount) && isSameRow(start, start); start++) matches[start] = start;
  for (; end > start && end + shift > start && isSameRow(end - 1, end - 1 + shift); end--) {
    matches[end - 1] = end - 1 + shift;
  }

  // Between the common ends, rows may have been moved or sorted.
  const formatKey = (side: 0 | 1, row: number) => JSON.stringify(pairs.map((pair) => cellText(pair[side], row)));
  const rowsByKey = new Map<string, number[]>();
  for (let row = end + shift - 1; row >= start; row--) {
    if (shift === 0 && isSameRow(row, row)) {
      matches[row] = row;
      continue;
    }
    const key = formatKey(1, row);
    const rows = rowsByKey.get(key);
    if (rows) rows.push(row);
    else rowsByKey.set(key, [row]);
  }
  for (let row = start; row < end; row++) {
    if (matches[row] < 0) matches[row] = rowsByKey.get(formatKey(0, row))?.pop() ?? -1;
  }
  return matches;
}

/** For each row of `before`, its index in `after`, or -1 if it was deleted or cannot be recognized. */
export function matchRows(before: Table, after: Table, columns: Map<Column, Column>): Int32Array {
  const pairs = [...columns];
  if (!pairs.length) return new Int32Array(before.rowCount).fill(-1);
  const matches = matchIdenticalRows(pairs, before.rowCount, after.rowCount);
  const isTaken = new Uint8Array(after.rowCount);
  for (const match of matches) if (match >= 0) isTaken[match] = 1;
  const countSameCells = (beforeRow: number, afterRow: number): number =>
    isTaken[afterRow] === 0 ? pairs.filter((pair) => isSameCell(pair, beforeRow, afterRow)).length : -1;

  // An edited row keeps its distance from the unchanged row above it, or from the one below.
  for (let start = 0, end = 0; start < before.rowCount; start = end + 1) {
    for (end = start; end < before.rowCount && matches[end] < 0; ) end++;
    const shiftAbove = (start > 0 ? matches[start - 1] + 1 : 0) - start;
    const shiftBelow = (end < before.rowCount ? matches[end] : after.rowCount) - end;
    const minCellCount = end - start === 1 && shiftAbove === shiftBelow ? 0 : pairs.length / 2;
    for (let row = start; row < end; row++) {
      const [above, below] = [shiftAbove, shiftBelow].map((shift) => countSameCells(row, row + shift));
      if (Math.max(above, below) < minCellCount || (above === below && shiftAbove !== shiftBelow)) continue;
      matches[row] = row + (above > below ? shiftAbove : shiftBelow);
      isTaken[matches[row]] = 1;
    }
  }
  return matches;
}
