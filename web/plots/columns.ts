// Predictors as axes, and as columns to predict from.
import type { Column, Predictor, Table } from 'betahat';
import { dateText } from '../data/date-text.js';
import type { JobContext } from '../engine/session.js';
import type { Axis } from './chart.js';
import { findFactorLevels } from './factor-levels.js';

const MS_PER_DAY = 86_400_000;
/** The most levels that a model can have. */
const MAX_LEVEL_COUNT = 2048;

export const columnOf = (table: Table, name: string) => table.columns.find((column) => column.name === name) as Column;

/** The number that stands for a level in a column: its index, or, under `factor()`, the number or date itself. */
export function valueOfLevel({ kind, levels }: Column, level: string): number {
  if (levels) return levels.indexOf(level);
  if (kind === 'numeric') return Number(level);
  return Date.parse(level.length > 10 ? level.replace(' ', 'T').replace(/Z?$/, 'Z') : level) / MS_PER_DAY;
}

/** The model's predictors, in which a numeric or date column that a factor reads is categorical. */
export function getPlotPredictors({ table, model, description, diagnostics }: JobContext): Predictor[] {
  return model.predictors.map((predictor) => {
    const { name, kind } = predictor;
    const factor = kind !== 'categorical' && findFactorLevels(description, name);
    if (!factor) return predictor;
    if (!factor.isComputed) return { name, kind: 'categorical', levels: factor.levels };
    const { fitted } = diagnostics();
    const values = new Set(columnOf(table, name).values.filter((_, row) => !Number.isNaN(fitted[row])));
    if (values.size > MAX_LEVEL_COUNT) return predictor;
    const levels = [...values].sort((a, b) => a - b).map(kind === 'date' ? dateText : String);
    return { name, kind: 'categorical', levels };
  });
}

export const predictorNamed = (predictors: Predictor[], name: string | null) =>
  predictors.find((predictor) => predictor.name === name);

export function axisOf(predictor: Predictor): Axis {
  const { name: label, kind } = predictor;
  return predictor.kind === 'categorical' ? { label, kind, levels: predictor.levels } : { label, kind };
}

/** Each row's place along the predictor's axis. */
export function positionsOf(table: Table, predictor: Predictor): Float64Array {
  const column = columnOf(table, predictor.name);
  if (predictor.kind !== 'categorical') return column.values;
  const codes = new Map(column.levels?.map((level, code) => [level, code]));
  const places = new Map(
    predictor.levels.map((level, place) => [codes.get(level) ?? valueOfLevel(column, level), place]),
  );
  return column.values.map((value) => places.get(value) ?? Number.NaN);
}
