import { callEngine } from '../engine/call.js';
import type { Reply } from '../engine/message.js';
import { check, copyOfNumbers } from '../options.js';
import type { Diagnostics, LackOfFit } from '../types/inference.js';
import type { Model } from '../types/model.js';
import type { Data } from '../types/table.js';
import type { AddedVariable } from '../types/working.js';
import { sendModelAndFittedData } from './messages.js';

function readLackOfFit(reply: Reply): LackOfFit {
  return {
    df: reply.number(),
    sumSq: reply.number(),
    meanSq: reply.statistic(),
    dfPureError: reply.number(),
    sumSqPureError: reply.number(),
    meanSqPureError: reply.number(),
    statistic: reply.statistic(),
    pValue: reply.statistic(),
  };
}

/** Each row's residual and influence, and tests of the model's assumptions. `data` is what the model was fitted to. */
export function diagnose(model: Model, data: Data): Diagnostics {
  return callEngine(
    'diagnose',
    (request) => sendModelAndFittedData(request, model, data),
    (reply) => ({
      fitted: reply.array(),
      residual: reply.array(),
      leverage: reply.array(),
      standardizedResidual: reply.array(),
      studentizedResidual: reply.array(),
      cooksDistance: reply.array(),
      dffits: reply.array(),
      press: reply.statistic(),
      predictedRSquared: reply.statistic(),
      durbinWatson: reply.statistic(),
      breuschPagan: { statistic: reply.statistic(), df: reply.number(), pValue: reply.statistic() },
      shapiroWilk: { statistic: reply.statistic(), pValue: reply.statistic() },
      lackOfFit: reply.flag() ? readLackOfFit(reply) : null,
      unusual: reply.list(() => ({ row: reply.number(), largeResidual: reply.flag(), highLeverage: reply.flag() })),
      notes: reply.notes(),
    }),
  );
}

/** The points of an added-variable plot for one coefficient. `data` is what the model was fitted to. */
export function addedVariable(model: Model, data: Data, term: string): AddedVariable {
  check('term', term, { expected: "a coefficient's name", accepts: (value) => typeof value === 'string' });
  return callEngine(
    'addedVariable',
    (request) => sendModelAndFittedData(request, model, data).text(term),
    (reply) => ({ term, x: reply.array(), y: reply.array(), slope: reply.number() }),
  );
}

/** The normal score of each value, in the values' order: the other axis of a Q-Q plot. A gap gives `NaN`. */
export function normalQuantiles(values: ArrayLike<number | null>): Float64Array {
  const scores = copyOfNumbers(values);
  return callEngine(
    'normalQuantiles',
    (request) => request.number(scores.length).array(scores),
    () => scores,
  );
}
