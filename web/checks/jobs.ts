import { designMatrix, testAssumption } from 'betahat';
import type { JobContext } from '../engine/session.js';
import { HIGH_COOKS_DISTANCE, type Tests } from './findings.js';
import { chooseReplicateCount } from './replicates.js';
import { rowNamer } from './row-name.js';

const MOST_ROWS_LISTED = 50;

export interface ListedRow {
  row: number;
  name: string;
  /** Absent for an excluded row, which is listed so that it can be restored. */
  measures?: {
    response: number;
    fitted: number;
    residual: number;
    standardizedResidual: number;
    leverage: number;
    cooksDistance: number;
    largeResidual: boolean;
    highLeverage: boolean;
  };
}

function runTests({ table, model, diagnostics, progress }: JobContext, nameOf: (row: number) => string): Tests {
  const { cooksDistance, leverage, breuschPagan, shapiroWilk, lackOfFit, unusual } = diagnostics();
  progress('Testing the assumptions');
  const replicateCount = chooseReplicateCount(model.n, model.n - model.dfResidual);
  const simulatePValue = (test: 'breusch-pagan' | 'shapiro-wilk', replicates: number) =>
    testAssumption(model, table, test, { replicates }).pValue;

  let top = -1;
  for (let row = 0; row < cooksDistance.length; row++) if (cooksDistance[row] > (cooksDistance[top] ?? -1)) top = row;
  const distance = cooksDistance[top];
  const pValue = distance > HIGH_COOKS_DISTANCE ? testAssumption(model, table, 'cooks-distance').pValue : null;
  const decisive = unusual.find(({ row, highLeverage }) => highLeverage && Number.isNaN(cooksDistance[row]));
  return {
    breuschPagan,
    shapiroWilk,
    lackOfFit,
    replicateCount,
    simulated: replicateCount
      ? {
          breuschPagan: simulatePValue('breusch-pagan', replicateCount),
          shapiroWilk: simulatePValue('shapiro-wilk', replicateCount),
        }
      : undefined,
    durbinWatson: testAssumption(model, table, 'durbin-watson', { alternative: 'two-sided' }),
    mostInfluential: top < 0 ? null : { name: nameOf(top), distance, leverage: leverage[top], pValue },
    decisive: decisive ? nameOf(decisive.row) : null,
  };
}

export const checkJobs = {
  checks(context: JobContext) {
    const { table, model } = context;
    const found = context.diagnostics();
    const { cooksDistance, unusual, notes } = found;
    const nameOf = rowNamer(table);
    const tests = runTests(context, nameOf);

    const pull = (row: number) => (Number.isNaN(cooksDistance[row]) ? Number.MAX_VALUE : cooksDistance[row]);
    const worst = unusual.toSorted((a, b) => pull(b.row) - pull(a.row)).slice(0, MOST_ROWS_LISTED);
    const { response } = designMatrix(model, table, { rows: worst.map(({ row }) => row) });
    const flagged = worst.map(({ row, largeResidual, highLeverage }, at) => ({
      row,
      name: nameOf(row),
      measures: {
        response: response?.[at] ?? Number.NaN,
        fitted: found.fitted[row],
        residual: found.residual[row],
        standardizedResidual: found.standardizedResidual[row],
        leverage: found.leverage[row],
        cooksDistance: cooksDistance[row],
        largeResidual,
        highLeverage,
      },
    }));
    const excluded = model.options.exclude.slice(-MOST_ROWS_LISTED).map((row) => ({ row, name: nameOf(row) }));
    const rows: ListedRow[] = [...flagged, ...excluded].sort((a, b) => a.row - b.row);
    return { tests, rows, unusualCount: unusual.length, notes };
  },
};
