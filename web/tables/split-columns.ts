// Splits a table that is too wide for paper into parts that each repeat its row headers.
import type { TableSpec } from './spec.js';

export const CONTINUED_SUFFIX = ' (continued)';

/** Packs items, in order, into groups whose `sizes` sum to at most `capacity`. An oversized item is alone. */
export function packInOrder<Item>(items: Item[], getSize: (item: Item) => number, capacity: number): Item[][] {
  const groups: Item[][] = [];
  let total = Number.POSITIVE_INFINITY;
  for (const item of items) {
    total += getSize(item);
    if (total > capacity) {
      groups.push([]);
      total = getSize(item);
    }
    groups[groups.length - 1].push(item);
  }
  return groups;
}

/** The column indexes of each part. `widths` include padding, and are in the unit of `maxWidth`. */
export function splitColumns(
  { columns, rowHeaders = true }: TableSpec,
  widths: number[],
  maxWidth: number,
): number[][] {
  const repeated = rowHeaders ? [0] : [];
  const capacity = maxWidth - (rowHeaders ? widths[0] : 0);
  const sumWidths = (indexes: number[]) => indexes.reduce((sum, index) => sum + widths[index], 0);

  // The columns under one group heading, such as the bounds of an interval, stay together if they fit.
  const runs: number[][] = [];
  for (let index = repeated.length; index < columns.length; index++) {
    const { group } = columns[index];
    if (group && runs.length > 0 && group === columns[index - 1].group) runs[runs.length - 1].push(index);
    else runs.push([index]);
  }
  const units = runs.flatMap((run) => (sumWidths(run) <= capacity ? [run] : run.map((index) => [index])));
  const parts = packInOrder(units, sumWidths, capacity).map((part) => [...repeated, ...part.flat()]);
  return parts.length > 0 ? parts : [repeated];
}

export const selectColumns = (spec: TableSpec, indexes: number[]): TableSpec => ({
  ...spec,
  columns: indexes.map((index) => spec.columns[index]),
  rows: spec.rows.map((cells) => indexes.map((index) => cells[index])),
});
