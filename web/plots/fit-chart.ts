// The data, with the fitted curves and their bands.
import { backTransform, designMatrix, type Predictor, predict, type Table } from 'betahat';
import { rowNamer } from '../checks/row-name.js';
import { dateText } from '../data/date-text.js';
import { unlessRefused } from '../engine/refusal.js';
import type { JobContext } from '../engine/session.js';
import { plainLabel } from '../results/styles.js';
import { type Chart, type CurvePoint, MOST_GROUPS, type Point } from './chart.js';
import { axisOf, columnOf, getPlotPredictors, positionsOf, predictorNamed, valueOfLevel } from './columns.js';
import { extent, MOST_POINTS, thin } from './thin.js';

export interface FitRequest {
  x: string;
  by: string | null;
  /** Moves each point to where it would be if the other predictors were at the values that the curves hold. */
  adjusted: boolean;
  /** Undoes the logarithm of the response. */
  ownUnits: boolean;
}

const CURVE_STEPS = 80;
const LIMITS = ['fitted', 'confidenceLower', 'confidenceUpper', 'predictionLower', 'predictionUpper'] as const;

/** Each group's name and value, and the group that each row is drawn in. */
function groupsOf(table: Table, by: Predictor) {
  const positions = positionsOf(table, by);
  if (by.kind === 'categorical') {
    const column = columnOf(table, by.name);
    return {
      names: by.levels,
      values: by.levels.map((level) => valueOfLevel(column, level)),
      of: (row: number) => positions[row],
    };
  }
  // The middle of each third of the range, rounded, so that each curve runs through the points of its own colour.
  const third = (by.max - by.min) / 3;
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(third || 1)));
  const seen = new Set<number>();
  for (let row = 0; row < positions.length && seen.size <= 3; row++) {
    if (positions[row] >= by.min && positions[row] <= by.max) seen.add(positions[row]);
  }
  const middles = [0.5, 1.5, 2.5].map((at) => Number((by.min + at * third).toFixed(Math.min(decimals, 100))));
  const values = seen.size <= 3 ? [...seen].sort((a, b) => a - b) : middles;
  const boundaries = values.slice(1).map((value, at) => (value + values[at]) / 2);
  return {
    names: values.map((value) => (by.kind === 'date' ? dateText(value) : String(value))),
    values,
    of: (row: number) => Number(positions[row] > boundaries[0]) + Number(positions[row] > boundaries[1]),
  };
}

/** The table of the predictors, with `held` ones at their mean or reference level and the rest as `given`. */
function newRows(
  table: Table,
  predictors: Predictor[],
  rowCount: number,
  given: (name: string) => Float64Array | undefined,
): Table {
  const columns = predictors.map((predictor) => {
    const column = columnOf(table, predictor.name);
    const usual = predictor.kind === 'categorical' ? valueOfLevel(column, predictor.levels[0]) : predictor.mean;
    return { ...column, values: given(predictor.name) ?? new Float64Array(rowCount).fill(usual) };
  });
  return { ...table, rowCount, columns };
}

/** A weight from the middle of those in use: the band for a weight of 1 may be far off the plot. */
function typicalWeight({ table, model }: JobContext, points: Point[]): number | undefined {
  if (model.options.weights === null) return undefined;
  const { values } = columnOf(table, model.options.weights);
  return Float64Array.from(points, ({ row }) => values[row]).sort()[points.length >> 1];
}

export function fitChart(context: JobContext, request: FitRequest): Chart {
  const { table, model, description } = context;
  const predictors = getPlotPredictors(context);
  const x = predictorNamed(predictors, request.x) ?? predictors[0];
  const requestedBy = predictorNamed(predictors, request.by);
  // A column inside a computed factor may have more values than the factor has levels.
  const by = requestedBy?.kind === 'categorical' && requestedBy.levels.length > MOST_GROUPS ? undefined : requestedBy;
  const groups = by && groupsOf(table, by);
  const held = predictors.filter((predictor) => predictor !== x && predictor !== by);

  const shown = (values: ArrayLike<number>) => (request.ownUnits && backTransform(model, values)) || values;

  const { fitted, residual, cooksDistance } = context.diagnostics();
  const ownValues = (name: string) =>
    name === x.name || name === by?.name
      ? columnOf(table, name).values.map((value, row) => (Number.isNaN(fitted[row]) ? Number.NaN : value))
      : undefined;
  const wanted = request.adjusted && held.length > 0;
  const moved = wanted
    ? unlessRefused(() => predict(model, newRows(table, predictors, table.rowCount, ownValues)).fitted)
    : undefined;
  // Where one predictor determines another, the model cannot say what holding one of them would give.
  const adjusted = moved?.every((value, row) => Number.isNaN(value) === Number.isNaN(fitted[row])) ?? false;
  const base = adjusted && moved ? moved : fitted;
  const positions = positionsOf(table, x);
  const nameOf = rowNamer(table);
  const y = shown(base.map((value, row) => value + residual[row]));
  const cloud = thin({ x: positions, y, group: groups?.of, groupCount: groups?.names.length, cooksDistance }, nameOf);

  const weight = typicalWeight(context, cloud.points);
  const curves = (groups?.values ?? [0]).map((groupValue, group): CurvePoint[] => {
    // A level's curve covers its own rows, as beyond them it is extrapolation.
    const inGroup = (row: number) => by?.kind !== 'categorical' || groups?.of(row) === group;
    const [low, high] = extent(positions, (row) => !Number.isNaN(fitted[row]) && inGroup(row));
    const steps = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => low + ((high - low) * step) / CURVE_STEPS);
    const places = x.kind === 'categorical' ? x.levels.map((_, place) => place) : steps;
    const xColumn = columnOf(table, x.name);
    const values = Float64Array.from(
      x.kind === 'categorical' ? x.levels.map((level) => valueOfLevel(xColumn, level)) : steps,
    );
    const given = (name: string) =>
      name === x.name ? values : name === by?.name ? values.map(() => groupValue) : undefined;
    const prediction = unlessRefused(() =>
      predict(model, newRows(table, predictors, places.length, given), { weights: weight }),
    );
    if (!prediction) return [];
    const limits = LIMITS.map((limit) => [limit, shown(prediction[limit])] as const);
    return places.map(
      (place, at) =>
        ({ x: place, ...Object.fromEntries(limits.map(([limit, all]) => [limit, all[at]])) }) as CurvePoint,
    );
  });

  const excludedRows = adjusted ? [] : model.options.exclude.slice(0, MOST_POINTS);
  // A row may have been excluded just because its response has no value, as with log(0).
  const responses = shown(unlessRefused(() => designMatrix(model, table, { rows: excludedRows }).response) ?? []);
  return {
    ...cloud,
    x: axisOf(x),
    y: {
      label: `${request.ownUnits ? description.response.columns[0] : plainLabel(description.response)}${adjusted ? ', adjusted' : ''}`,
      kind: 'numeric',
    },
    guides: [],
    groups: groups?.names.map((name) => `${by?.name} = ${name}`),
    curves,
    excluded: excludedRows
      .map((row, at) => ({ row, name: nameOf(row), x: positions[row], y: responses[at], group: 0, count: 1 }))
      .filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y)),
    held: held.map((predictor) => ({
      name: predictor.name,
      kind: predictor.kind,
      value: predictor.kind === 'categorical' ? predictor.levels[0] : predictor.mean,
    })),
    weight,
    adjusted,
  };
}
