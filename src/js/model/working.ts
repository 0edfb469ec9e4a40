import { callEngine } from '../engine/call.js';
import type { Reply } from '../engine/message.js';
import { checkOptions, rowIndexesRule } from '../options.js';
import type { Model } from '../types/model.js';
import type { Data } from '../types/table.js';
import type { CrossProducts, DesignMatrix, DesignMatrixOptions } from '../types/working.js';
import { sendModel, sendModelAndFittedData } from './messages.js';

const termsOf = (model: Model): string[] => model.coefficients.map(({ term }) => term);
const optionalArray = (reply: Reply): Float64Array | null => (reply.flag() ? reply.array() : null);

/** The rows of X that the model makes of `data`, which may be new rows. */
export function designMatrix(model: Model, data: Data, options?: DesignMatrixOptions): DesignMatrix {
  const { rows } = checkOptions('designMatrix', options, { rows: rowIndexesRule });
  return callEngine(
    'designMatrix',
    (request) =>
      sendModelAndFittedData(request, model, data)
        .flag(rows !== undefined)
        .counts(Array.from(rows ?? [])),
    (reply) => ({
      terms: termsOf(model),
      columns: reply.list(() => reply.array()),
      quadraticForm: reply.array(),
      response: optionalArray(reply),
      offset: optionalArray(reply),
      weights: optionalArray(reply),
    }),
  );
}

/** X'X, its inverse, X'y and the other quantities in a textbook's formulas. */
export function crossProducts(model: Model): CrossProducts {
  return callEngine(
    'crossProducts',
    (request) => sendModel(request, model),
    (reply) => ({
      terms: termsOf(model),
      xtx: reply.list(() => reply.numbers()),
      xtxInverse: reply.matrix(),
      xty: reply.numbers(),
      meat: reply.flag() ? reply.matrix() : null,
      responseMean: reply.number(),
      responseSd: reply.statistic(),
      sumLogWeights: reply.number(),
      columnSd: reply.list(() => reply.statistic()),
      columnRSquared: reply.list(() => reply.statistic()),
    }),
  );
}
