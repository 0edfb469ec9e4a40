import { ignoreExcludedCells } from '../data/excluded-rows.js';
import { toFrame } from '../data/frame.js';
import { sendFrame } from '../data/send.js';
import { callEngine } from '../engine/call.js';
import type { Reply } from '../engine/message.js';
import { check, checkOptions } from '../options.js';
import type { Note } from '../types/common.js';
import type { Coefficient, FitOptions, FittedColumn, Model, ModelOptions, Predictor } from '../types/model.js';
import type { Column, Data } from '../types/table.js';
import { fitOptionRules, formulaRule, sendFitOptions, settleOptions } from './fit-options.js';
import { readAnovaRow, STATE_VERSION } from './messages.js';

function readPredictor(reply: Reply, columns: Column[]): Predictor {
  const { name, kind } = columns[reply.count()];
  if (!reply.flag()) return { name, kind: 'categorical', levels: reply.texts() };
  return {
    name,
    kind: kind === 'date' ? kind : 'numeric',
    min: reply.number(),
    max: reply.number(),
    mean: reply.number(),
  };
}

function readCoefficient(reply: Reply): Coefficient {
  return {
    term: reply.text(),
    estimate: reply.statistic(),
    stdError: reply.statistic(),
    statistic: reply.statistic(),
    pValue: reply.statistic(),
    lower: reply.statistic(),
    upper: reply.statistic(),
    vif: reply.statistic(),
    standardizedEstimate: reply.statistic(),
  };
}

function fittedColumnOf({ name, kind, format, levels }: Column, predictors: Predictor[]): FittedColumn {
  const fitted: FittedColumn = { name, kind };
  if (format) fitted.format = { ...format };
  if (kind !== 'categorical') return fitted;
  // The model's own levels, so that the text of rows that it did not use stays out of it.
  const predictor = predictors.find((candidate) => candidate.name === name);
  fitted.levels = [...((predictor?.kind === 'categorical' ? predictor.levels : levels) ?? [])];
  return fitted;
}

export function withCellNotes(notes: Note[], columns: Column[]): Note[] {
  for (const column of columns) if (column.notes) notes.push(...column.notes.filter((note) => !notes.includes(note)));
  return notes;
}

function readModel(reply: Reply, formula: string, options: ModelOptions, columns: Column[]): Model {
  const used = reply.list(() => columns[reply.count()]);
  const response = reply.text();
  const predictors = reply.list(() => readPredictor(reply, columns));
  return {
    formula,
    response,
    predictors,
    options,
    coefficients: reply.list(readCoefficient),
    covariance: reply.matrix(),
    anova: [readAnovaRow(reply), readAnovaRow(reply), readAnovaRow(reply)],
    n: reply.number(),
    dfResidual: reply.number(),
    sigma: reply.statistic(),
    rSquared: reply.statistic(),
    adjRSquared: reply.statistic(),
    logLik: reply.statistic(),
    aic: reply.statistic(),
    bic: reply.statistic(),
    notes: withCellNotes(reply.notes(), used),
    state: {
      version: STATE_VERSION,
      columns: used.map((column) => fittedColumnOf(column, predictors)),
      numbers: reply.numbers(),
      texts: reply.texts(),
    },
  };
}

/**
 * Fits a linear model by least squares.
 *
 * @example
 * const model = fit({ x: [1, 2, 3, 4], y: [2.1, 3.9, 6.2, 7.8] }, 'y ~ x');
 * model.coefficients[1].estimate; // 1.94
 */
export function fit(data: Data, formula: string, options?: FitOptions): Model {
  const frame = toFrame(data);
  check('The formula', formula, formulaRule, 'formula-syntax');
  const settled = settleOptions(checkOptions('fit', options, fitOptionRules));
  let columns: Column[] = [];
  return callEngine(
    'fit',
    (request) => {
      columns = sendFrame(request, ignoreExcludedCells(frame, settled.exclude));
      sendFitOptions(request.text(formula), settled);
    },
    (reply) => readModel(reply, formula, settled, columns),
  );
}
