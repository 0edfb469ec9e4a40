import { addedVariable, normalQuantiles } from 'betahat';
import { rowNamer } from '../checks/row-name.js';
import type { JobContext } from '../engine/session.js';
import { plainLabel } from '../results/styles.js';
import { counted } from '../tables/format.js';
import type { Axis, Chart, Guide } from './chart.js';
import { axisOf, getPlotPredictors, positionsOf, predictorNamed } from './columns.js';
import { fitChart } from './fit-chart.js';
import { getXExtent, thin } from './thin.js';

export type DiagnosticRequest =
  | { kind: 'fitted' | 'order' | 'normal' | 'leverage' }
  | { kind: 'predictor'; name: string }
  | { kind: 'added'; term: string; label: string };

const MOST_LABELS = 3;
const MAX_NAMED_ROWS = 5;
const FEW_ROWS = 100;
const CONTOUR_STEPS = 60;

type Side = [axis: Axis, values: ArrayLike<number>];

const side = (label: string, values: ArrayLike<number>): Side => [{ label, kind: 'numeric' }, values];

const through0 = (slope: number, low: number, high: number): Guide => ({
  points: [
    [low, slope * low],
    [high, slope * high],
  ],
});

/** Where Cook's distance, r²h / (p(1 − h)), takes a given value. */
function cooksContours(parameters: number, highest: number): Guide[] {
  const leverages = Array.from(
    { length: CONTOUR_STEPS },
    (_, step) => (Math.min(1, highest) * (step + 1)) / CONTOUR_STEPS,
  );
  return [0.5, 1].flatMap((distance) =>
    [1, -1].map((sign) => ({
      label: `D = ${distance}`,
      points: leverages.map((h): [number, number] => [h, sign * Math.sqrt((distance * parameters * (1 - h)) / h)]),
    })),
  );
}

function sidesOf(context: JobContext, request: DiagnosticRequest): { x: Side; y: Side; slope: number } {
  const { table, model, description, diagnostics } = context;
  const { fitted, residual, standardizedResidual, leverage } = diagnostics();
  const standardized = side('Standardized residual', standardizedResidual);
  // Under weights raw residuals are meant to differ in size, so only standardized ones should look even.
  const y = model.options.weights === null ? side('Residual', residual) : standardized;
  switch (request.kind) {
    case 'fitted':
      return { x: side('Fitted value', fitted), y, slope: 0 };
    case 'order':
      return {
        x: side(
          'Row',
          fitted.map((_, row) => row + 1),
        ),
        y,
        slope: 0,
      };
    case 'predictor': {
      const predictors = getPlotPredictors(context);
      const predictor = predictorNamed(predictors, request.name) ?? predictors[0];
      return { x: [axisOf(predictor), positionsOf(table, predictor)], y, slope: 0 };
    }
    case 'normal':
      return { x: side('Normal quantile', normalQuantiles(standardizedResidual.slice())), y: standardized, slope: 1 };
    case 'leverage':
      return { x: side('Leverage', leverage), y: standardized, slope: 0 };
    case 'added': {
      const added = addedVariable(model, table, request.term);
      return {
        x: side(`${request.label} | others`, added.x),
        y: side(`${plainLabel(description.response)} | others`, added.y),
        slope: added.slope,
      };
    }
  }
}

/** The rows in use that have no value in `values`. */
function findOmittedRows(leverage: Float64Array, values: ArrayLike<number>): number[] {
  const rows: number[] = [];
  for (let row = 0; row < leverage.length; row++) {
    if (!Number.isNaN(leverage[row]) && !Number.isFinite(values[row])) rows.push(row);
  }
  return rows;
}

function diagnosticChart(context: JobContext, request: DiagnosticRequest): Chart {
  const { table, model } = context;
  const { cooksDistance, standardizedResidual, leverage } = context.diagnostics();
  const { x, y, slope } = sidesOf(context, request);
  const nameOf = rowNamer(table);
  const { points, rowCount } = thin({ x: x[1], y: y[1], cooksDistance }, nameOf);
  // In an exact fit every row is omitted, and the figure says so.
  const omittedRows = rowCount > 0 && rowCount < model.n ? findOmittedRows(leverage, y[1]) : [];
  const omitted = omittedRows.length
    ? { names: omittedRows.slice(0, MAX_NAMED_ROWS).map(nameOf), count: omittedRows.length }
    : undefined;

  const byLeverage = request.kind === 'leverage';
  const size = (row: number) => Math.abs((byLeverage ? cooksDistance : standardizedResidual)[row]);
  // Among many rows, some residuals pass 2 by chance: √(2 ln n) is about the largest to expect.
  const large = model.n > FEW_ROWS ? Math.sqrt(2 * Math.log(model.n)) : 2;
  const notable = points.filter(
    ({ row }) => Math.abs(standardizedResidual[row]) > large || (byLeverage && cooksDistance[row] > 0.5),
  );
  for (const point of notable.sort((a, b) => size(b.row) - size(a.row)).slice(0, MOST_LABELS)) point.labelled = true;

  const markerLabel = omittedRows.length === 1 ? `Row ${omittedRows[0] + 1}` : counted(omittedRows.length, 'row');
  const marker = byLeverage && omitted ? { x: 1, label: markerLabel } : undefined;
  const [low, high] = getXExtent({ points, marker });
  const reach = high - low || 1;
  const guides = points.length === 0 ? [] : [through0(slope, low - reach, high + reach)];
  if (byLeverage && points.length > 0) guides.push(...cooksContours(model.n - model.dfResidual, high * 1.2));
  return { x: x[0], y: y[0], points, rowCount, guides, omitted, marker };
}

export const plotJobs = { fitChart, diagnosticChart };
