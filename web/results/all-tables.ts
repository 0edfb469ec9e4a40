import type { Panel } from '../state/state.js';
import type { TableSpec } from '../tables/spec.js';
import { anovaTable } from './anova.js';
import { coefficientsTable } from './coefficients.js';
import { equationTable } from './equation.js';
import { predictionTables } from './predictions.js';
import type { Report } from './report.js';
import { criticalTable, matrixTable, summaryTable } from './summary.js';

/** A larger matrix is offered as a copy only. */
export const MOST_MATRIX_COLUMNS = 20;

export const TABLE_PANELS = {
  equation: (report) => [equationTable(report)],
  coefficients: (report) => [coefficientsTable(report)],
  summary: (report) => [summaryTable(report)],
  anova: (report) => [anovaTable(report)],
  predictions: (report) => predictionTables(report),
  covariance: (report) => (report.names.length > MOST_MATRIX_COLUMNS ? [] : [matrixTable(report)]),
  critical: (report) => [criticalTable(report)],
} satisfies Partial<Record<Panel, (report: Report) => TableSpec[]>>;

/** The tables on show, in their order on the page. */
export function allTables(report: Report, panels: readonly Panel[]): TableSpec[] {
  return Object.entries(TABLE_PANELS).flatMap(([panel, describe]) =>
    panels.includes(panel as Panel) ? describe(report) : [],
  );
}
