// A Table's column, which was read without the model, as the model's own column would have been read.
import { shown } from '../options.js';
import type { FittedColumn } from '../types/model.js';
import type { Column } from '../types/table.js';
import { MAX_PROBLEM_ROWS, matchLevels, readCells, readLevels } from './cells.js';

/** Each number with its unit, so that the engine applies the rules that it has for strings. */
function restoreUnits({ values, format = {} }: Column, fitted: FittedColumn): unknown[] {
  const isFraction = format.unit === '%' && format.percent === 'fraction';
  return Array.from(values, (value) => {
    if (!Number.isFinite(value)) return value;
    // A percent has at most 15 digits; any more are the rounding of this product.
    const amount = String(isFraction ? Number((value * 100).toPrecision(15)) : value);
    // The exponent keeps `1.234` from passing for thousands.
    const figures = (/e/.test(amount) ? amount : `${amount}e0`).replace('.', fitted.format?.decimal ?? '.');
    return `${figures} ${format.unit}`;
  });
}

function withProblem(column: Column, code: 'bad-cell' | 'ambiguous', message: string): Column {
  return { ...column, problem: { code, message: `Column ${shown(column.name)} ${message}` } };
}

/** The table took `300K` as 300,000, where the fitted column may have had `K` as its unit. */
function undoScaling(column: Column, fittedUnit: string): Column {
  const { kind, values } = readCells(column.name, [`1${fittedUnit}`]);
  const scale = kind === 'numeric' && values[0] > 1 ? values[0] : 1;
  return { ...column, values: column.values.map((value) => value / scale) };
}

function convertNumbers(column: Column, fitted: FittedColumn): Column {
  const { unit, percent = 'number' } = column.format ?? {};
  const expected = fitted.format ?? {};
  if (column.assumedDecimal && expected.decimal === ',') {
    const message =
      'has cells such as "1.234", which were read with a decimal point, but was fitted with a decimal comma. ' +
      'Set readTable\'s option decimal to "," for thousands, or to "." for decimals.';
    return withProblem(column, 'ambiguous', message);
  }
  if (!unit && expected.unit && column.notes?.some(({ code }) => code === 'unit'))
    return undoScaling(column, expected.unit);
  if (!unit || (unit === expected.unit && (unit !== '%' || percent === (expected.percent ?? 'number')))) return column;

  const reread = readCells(column.name, restoreUnits(column, fitted), fitted);
  if (!reread.problem) return { ...reread, problem: column.problem };
  const fittedUnit = expected.unit ? `in ${expected.unit}` : 'with no unit';
  return withProblem(
    column,
    'bad-cell',
    `holds numbers in ${unit}, but was fitted ${fittedUnit}. Convert the new cells.`,
  );
}

export function convertToFitted(column: Column, fitted: FittedColumn): Column {
  const { name, kind, values, levels = [], problem } = column;
  if (kind === 'categorical') {
    // Whether letter case counts was settled by the fit.
    return problem && problem.option !== 'ignoreCase'
      ? { ...column, kind: fitted.kind }
      : readLevels(name, levels, values, fitted);
  }
  if (fitted.kind !== 'categorical' && kind !== fitted.kind && !problem && !values.every(Number.isNaN)) {
    const [actual, expected] = kind === 'date' ? ['dates', 'numbers'] : ['numbers', 'dates'];
    return { ...withProblem(column, 'bad-cell', `holds ${actual}, but was fitted as ${expected}.`), kind: fitted.kind };
  }
  const converted = kind === 'numeric' && fitted.kind === 'numeric' ? convertNumbers(column, fitted) : column;
  // The cells that could not be read alone may be readable in the fitted format, or be among the fitted levels.
  const { rows = [], cells = [] } = converted.problem ?? {};
  if (rows.length > 0 && rows.length < MAX_PROBLEM_ROWS && cells.length === rows.length) {
    const merged: unknown[] = Array.from(converted.values);
    for (const [i, row] of rows.entries()) if (row < values.length) merged[row] = cells[i];
    return readCells(name, merged, fitted);
  }
  return fitted.kind === 'categorical'
    ? { ...matchLevels(column, fitted), problem }
    : { ...converted, kind: fitted.kind };
}
