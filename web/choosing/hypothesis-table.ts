import type { HypothesisTest } from 'betahat';
import { type Format, levelText } from '../tables/format.js';
import { type Cell, numberCell, type TableSpec } from '../tables/spec.js';

/** The F test is in the cells, so that every copy of the table has it. */
export function createHypothesisTable(test: HypothesisTest, level: number, format: Format): TableSpec {
  const group = `${levelText(level)} CI`;
  const testCells = [
    numberCell(test.statistic, format.number),
    numberCell(test.df, String),
    numberCell(test.dfResidual, String),
    numberCell(test.pValue, format.p),
  ];
  const isJoint = test.rows.length > 1;
  const rows = test.rows.map(({ restriction, estimate, stdError, lower, upper }): Cell[] => [
    restriction,
    ...[estimate, stdError, lower, upper].map((value) => numberCell(value, format.number)),
    ...(isJoint ? testCells.map(() => '') : testCells),
  ]);
  return {
    caption: 'Hypothesis test',
    columns: [
      { label: 'Hypothesis', text: true },
      { label: 'Estimate' },
      { label: 'Std. error' },
      { label: 'Lower', group },
      { label: 'Upper', group },
      ...['F', 'df', 'Residual df', 'p-value'].map((label) => ({ label })),
    ],
    rows: isJoint ? [...rows, ['All together', '', '', '', '', ...testCells]] : rows,
    notes: test.notes,
    footnotes: ['Each estimate is the left side of its equation less the right.'],
  };
}
