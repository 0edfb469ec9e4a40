// The rows of the Predictions table as columns like the data's.
import { type Column, type Model, predict, type Table } from 'betahat';
import { unlessRefused } from '../engine/refusal.js';
import { columnOf } from '../plots/columns.js';
import { newRowInputs } from '../results/new-rows.js';

/** Parsed cells, as in `PredictionDetails.typed`. */
export type NewRows = Record<string, string | number>[];

/** The rows that have a prediction. */
export interface NewData {
  columns: Column[];
  /** Each row's number in the Predictions table, from 1. */
  rowNumbers: number[];
  hasInterval: boolean[];
}

const folded = (text: string) => text.trim().toLowerCase();

export const indexOfLevel = (levels: string[], text: string) =>
  levels.includes(text) ? levels.indexOf(text) : levels.findIndex((level) => folded(level) === folded(text));

function readColumn(cells: (string | number)[], column: Column): Column {
  if (!column.levels) return { ...column, values: Float64Array.from(cells, Number) };
  // A comparison such as `site == "west"` also has a value for a level that the data lacks.
  const levels = [...column.levels];
  const values = Float64Array.from(cells, (cell) => {
    const index = indexOfLevel(levels, String(cell));
    return index < 0 ? levels.push(String(cell)) - 1 : index;
  });
  return { ...column, levels, values };
}

export function readNewData(model: Model, table: Table, rows: NewRows): NewData {
  const prediction = unlessRefused(() => predict(model, rows));
  const predicted = rows.flatMap((row, index) => {
    if (!prediction || model.predictors.length === 0 || Object.values(row).includes('')) return [];
    if (Number.isNaN(prediction.fitted[index])) return [];
    return { row, rowNumber: index + 1, hasInterval: !Number.isNaN(prediction.stdErrorMean[index]) };
  });
  const columns = newRowInputs(model).map(({ name }) => {
    const cells = predicted.map(({ row }) => row[name]);
    const column = readColumn(cells, columnOf(table, name));
    if (name !== model.options.weights || model.predictors.some((each) => each.name === name)) return column;
    // A weight of 0 has no prediction interval, where R would print infinite limits.
    return { ...column, values: column.values.map((weight) => weight || Number.NaN) };
  });
  return {
    columns,
    rowNumbers: predicted.map(({ rowNumber }) => rowNumber),
    hasInterval: predicted.map(({ hasInterval }) => hasInterval),
  };
}
