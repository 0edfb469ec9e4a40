// How often each check says "Worth a look" under a true model with independent normal errors.
// `node tests/web/false-alarms.mjs [data sets per design]` prints the table in docs/learning.md.
import { fileURLToPath } from 'node:url';
import { column, seeded } from '../reference/random.mjs';
import { load } from './load.mjs';
import { contextFor } from './study.mjs';

const { checkJobs, findings, createFormat } = await load(
  'web/checks/jobs.ts',
  'web/checks/findings.ts',
  'web/tables/format.ts',
);

/** In the order of `findings`. */
const CHECK_NAMES = ['shape', 'spread', 'normality', 'independence', 'overlap', 'influence'];

const createGroupRow = (size) => (row) => ({ g: `g${Math.floor(row / size)}`, time: `t${row % size}` });
const createSkewedRow = (_, { normal }) => ({ x: Math.exp(1.5 * normal()) });

/** Each is a row count, a formula, and the predictors of a row. The predictors are drawn once. */
export const DESIGNS = {
  'A line, 5 rows at each of 6 values': [30, 'y ~ x', (row) => ({ x: Math.floor(row / 5) })],
  'A line, 8 rows': [8, 'y ~ x', (row) => ({ x: row })],
  '30 before-and-after pairs': [60, 'y ~ time + g', createGroupRow(2)],
  '100 before-and-after pairs': [200, 'y ~ time + g', createGroupRow(2)],
  '12 subjects at 3 times': [36, 'y ~ time + g', createGroupRow(3)],
  'One-way, 6 groups of 4': [24, 'y ~ g', createGroupRow(4)],
  'A cubic, 2 rows at each of 10 values': [20, 'y ~ x + x^2 + x^3', (row) => ({ x: row >> 1 })],
  'A quadratic in 25 years': [25, 'y ~ year + year^2', (row) => ({ year: 2000 + row })],
  '10 predictors, 18 rows': [
    18,
    'y ~ .',
    (_, { normal }) => Object.fromEntries(column(10, (j) => [`x${j}`, normal()])),
  ],
  'Weights from 1 to 25, 40 rows': [40, 'y ~ x', (row) => ({ x: row % 5, w: (1 + (row % 5)) ** 2 })],
  'Log-normal x, 25 rows': [25, 'y ~ x', createSkewedRow],
  'Log-normal x, 1,000 rows': [1000, 'y ~ x', createSkewedRow],
};

/**
 * By check, the share of data sets with an alarm, or `null` if it is never tested. `largeResidual` is the share of rows
 * flagged R. `uncorrected` is for the approximate p-values and for Cook's distance above 1.
 */
export function measureFalseAlarms(designName, dataSetCount) {
  const [rowCount, formula, createRow] = DESIGNS[designName];
  const random = seeded(1 + Object.keys(DESIGNS).indexOf(designName));
  const predictors = column(rowCount, (row) => createRow(row, random));
  const options = 'w' in predictors[0] ? { weights: 'w' } : {};
  const outcomes = column(dataSetCount, () => {
    // No check depends on the coefficients, so the true mean is a constant.
    const rows = predictors.map((row) => ({ ...row, y: 10 + random.normal() / Math.sqrt(row.w ?? 1) }));
    const context = contextFor(rows, formula, options);
    const { tests } = checkJobs.checks(context);
    const verdicts = findings({ ...context, tests, format: createFormat(4) }).map(({ verdict }) => verdict);
    const largeCount = context.diagnostics().unusual.filter(({ largeResidual }) => largeResidual).length;
    return { tests, verdicts, largeCount };
  });
  const computeMean = (getValue) => outcomes.reduce((sum, outcome) => sum + getValue(outcome), 0) / dataSetCount;
  const computeRate = (index) =>
    outcomes.every(({ verdicts }) => verdicts[index] === 'untested')
      ? null
      : computeMean(({ verdicts }) => verdicts[index] === 'doubt');
  return {
    ...Object.fromEntries(CHECK_NAMES.map((name, index) => [name, computeRate(index)])),
    largeResidual: computeMean(({ largeCount }) => largeCount / rowCount),
    uncorrected: {
      spread: computeMean(({ tests }) => tests.breuschPagan.pValue < 0.05),
      normality: computeMean(({ tests }) => tests.shapiroWilk.pValue < 0.05),
      influence: computeMean(({ tests }) => tests.mostInfluential.distance > 1),
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const formatPercent = (rate) => (rate === null ? '—' : (100 * rate).toFixed(1));
  for (const designName of Object.keys(DESIGNS)) {
    const { uncorrected, overlap, ...rates } = measureFalseAlarms(designName, Number(process.argv[2] ?? 2000));
    const cells = Object.entries(rates).map(
      ([name, rate]) => formatPercent(rate) + (name in uncorrected ? ` (${formatPercent(uncorrected[name])})` : ''),
    );
    console.log(`| ${[designName, ...cells].join(' | ')} |`);
  }
}
