// The rows of the Predictions table.
import type { ColumnKind, DecimalMark, Model, Predictor } from 'betahat';
import { dateText } from '../data/date-text.js';
import type { State } from '../state/state.js';

export type TypedRows = State['predictions'];
export type TypedRow = TypedRows[number];

/** One input column of the Predictions table. */
export interface InputColumn {
  name: string;
  /** The kind of the data column, also inside `factor()`. */
  kind: ColumnKind;
  decimal: DecimalMark;
  /** The only values that have a prediction, reference level first. */
  levels?: string[];
}

/** What a new row gives a value for: each predictor and, in a weighted model, the weight. */
export function newRowInputs({ predictors, options: { weights } }: Model): Predictor[] {
  if (weights === null || predictors.some(({ name }) => name === weights)) return predictors;
  return [...predictors, { name: weights, kind: 'numeric', min: 1, max: 1, mean: 1 }];
}

/** There is always a row to start from. */
export const atLeastOne = (rows: TypedRows): TypedRows => (rows.length ? rows : [{}]);

export const typedCell = (row: TypedRow, name: string) => (Object.hasOwn(row, name) ? row[name] : undefined);

export const usualValue = (input: Predictor) => (input.kind === 'categorical' ? input.levels[0] : input.mean);

/** Never rounds: the text reads back as `value`. */
export function formatInputValue(value: string | number, { kind, decimal, levels }: InputColumn): string {
  if (typeof value === 'string') return value;
  if (kind === 'date') return dateText(value);
  return levels ? String(value) : String(value).replace('.', decimal);
}

/** The text of a cell, which is both displayed and parsed for the prediction. */
export const getCellText = (row: TypedRow, input: InputColumn, defaults: TypedRow): string =>
  formatInputValue(typedCell(row, input.name) ?? typedCell(defaults, input.name) ?? '', input);
