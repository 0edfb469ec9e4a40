// The values with which a new row starts. They do not depend on the Digits setting.
import type { Predictor } from 'betahat';
import { cellText } from '../data/jobs.js';
import type { JobContext } from '../engine/session.js';
import { columnOf } from '../plots/columns.js';
import { type InputColumn, newRowInputs, type TypedRow, usualValue } from './new-rows.js';

const MIN_SIGNIFICANT_DIGITS = 6;
/** The rounding error of a mean is at most this fraction of the column's range. */
const MAX_RELATIVE_ERROR = 1e-3;
/** Days, hours, minutes and seconds. */
const DATE_UNITS_PER_DAY = [1, 24, 1440, 86_400];

export interface DefaultRow {
  values: TypedRow;
  /** Completes "Rows start at …". */
  source: string;
}

function roundMean(predictor: Predictor): string | number {
  if (predictor.kind === 'categorical') return usualValue(predictor);
  const { kind, mean, min, max } = predictor;
  if (kind === 'date') {
    if (Number.isInteger(min) && Number.isInteger(max)) return Math.round(mean);
    const unitsPerDay = DATE_UNITS_PER_DAY.find((count) => count * (max - min) >= 10);
    return unitsPerDay ? Math.round(mean * unitsPerDay) / unitsPerDay : mean;
  }
  // The mean of a centred column is rounding noise, such as 1e-17.
  if (min < 0 && max > 0 && Math.abs(mean) < 1e-12 * (max - min)) return 0;
  const integerDigits = Math.floor(Math.log10(Math.abs(mean))) + 1;
  for (let digits = Math.max(MIN_SIGNIFICANT_DIGITS, integerDigits); digits < 17; digits++) {
    const rounded = Number(mean.toPrecision(digits));
    if (Math.abs(rounded - mean) <= MAX_RELATIVE_ERROR * (max - min)) return rounded;
  }
  return mean;
}

/** The first candidate row for which `hasPrediction` holds. */
export function findDefaultRow(
  context: JobContext,
  inputs: InputColumn[],
  hasPrediction: (row: TypedRow) => boolean,
): DefaultRow {
  const { model, table } = context;
  const createRow = (getValue: (predictor: Predictor, input: InputColumn) => string | number): TypedRow =>
    Object.fromEntries(
      newRowInputs(model).map((predictor, index) => [predictor.name, getValue(predictor, inputs[index])]),
    );

  const rounded = {
    values: createRow((predictor, { levels }) => levels?.[0] ?? roundMean(predictor)),
    source: 'the rounded means',
  };
  if (hasPrediction(rounded.values)) return rounded;

  // Rounding breaks an exact relation between collinear columns.
  const exact = createRow((predictor, { levels }) => levels?.[0] ?? usualValue(predictor));
  if (hasPrediction(exact)) return { values: exact, source: 'the means' };

  // The means are outside the model's domain, as with `factor(2 * x)` or an empty combination of levels.
  const row = context.diagnostics().fitted.findIndex((value) => !Number.isNaN(value));
  const observed = createRow(({ name }) => {
    const column = columnOf(table, name);
    return column.levels ? (cellText(column, row) ?? '') : column.values[row];
  });
  return { values: observed, source: `row ${row + 1} of the data` };
}
