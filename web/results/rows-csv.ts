// The data with each row's results beside it, as CSV.
import { cellText } from '../data/jobs.js';
import type { JobContext } from '../engine/session.js';
import { csvLine } from '../tables/delimited.js';

const ROWS_PER_PART = 20_000;

/** `name`, or else the first of `name_2`, `name_3`, … that is not in `lowercaseNames`. */
function getUniqueName(name: string, lowercaseNames: Set<string>): string {
  let candidate = name;
  for (let suffix = 2; lowercaseNames.has(candidate.toLowerCase()); suffix++) candidate = `${name}_${suffix}`;
  return candidate;
}

export function createRowsCsv(context: JobContext): Blob {
  const { table, progress } = context;
  const { decimal } = table.format;
  const { fitted, residual, leverage, standardizedResidual, studentizedResidual, cooksDistance, dffits } =
    context.diagnostics();
  const results = { fitted, residual, leverage, standardizedResidual, studentizedResidual, cooksDistance, dffits };
  const unread = table.columns.map(
    ({ problem }) => new Map(problem?.rows?.map((row, index) => [row, problem.cells?.[index]])),
  );
  const arrays = Object.values(results);
  const formatRow = (row: number) => {
    const cells = table.columns.map(
      (column, index) =>
        unread[index].get(row) ?? (column.kind === 'numeric' ? column.values[row] : cellText(column, row)),
    );
    return csvLine([row + 1, ...cells, ...arrays.map((values) => values[row])], decimal);
  };

  // The data keeps its names, so that the formula still applies when the download is opened again.
  const dataNames = table.columns.map(({ name }) => name);
  const lowercaseNames = new Set(dataNames.map((name) => name.toLowerCase()));
  const [rowName, ...resultNames] = ['row', ...Object.keys(results)].map((name) => getUniqueName(name, lowercaseNames));
  const parts: BlobPart[] = ['\ufeff', csvLine([rowName, ...dataNames, ...resultNames], decimal)];
  for (let first = 0; first < table.rowCount; first += ROWS_PER_PART) {
    progress(`Writing rows, ${Math.floor((100 * first) / table.rowCount)}% done`);
    const length = Math.min(ROWS_PER_PART, table.rowCount - first);
    parts.push(new Blob([Array.from({ length }, (_, index) => formatRow(first + index)).join('')]));
  }
  return new Blob(parts, { type: 'text/csv' });
}
