import type { Column } from '../types/table.js';
import { MAX_PROBLEM_ROWS } from './cells.js';
import type { Frame } from './frame.js';

function areBadCellsExcluded({ problem, values }: Column, excluded: ReadonlySet<number>): boolean {
  const rows = problem?.code === 'bad-cell' ? problem.rows : undefined;
  if (!Array.isArray(rows) || rows.length === 0 || !rows.every((row) => excluded.has(row))) return false;
  if (rows.length < MAX_PROBLEM_ROWS) return true;
  // Past the listed rows, any NaN may be a bad cell.
  const lastListed = rows[rows.length - 1];
  return values.every((value, row) => row <= lastListed || !Number.isNaN(value) || excluded.has(row));
}

/** The frame in which a bad cell of an excluded row is merely missing. */
export function ignoreExcludedCells(frame: Frame, excludedRows: ArrayLike<number> | undefined): Frame {
  if (!excludedRows?.length) return frame;
  let excluded: Set<number> | undefined;
  return {
    ...frame,
    column(index, fitted) {
      const column = frame.column(index, fitted);
      if (!column.problem) return column;
      excluded ??= new Set(Array.from(excludedRows));
      return areBadCellsExcluded(column, excluded) ? { ...column, problem: undefined } : column;
    },
  };
}
