import { callEngine } from '../engine/call.js';
import { check, checkOptions, isTexts, oneOf, type Rule } from '../options.js';
import type { CompareOptions, Comparison } from '../types/choosing.js';
import type { Column, Data } from '../types/table.js';
import { readMeasures, readRowsAndNotes, sendFormulas, sharedOptionRules } from './shared-rows.js';

/** In the order of the engine's Denominator. */
const denominators: readonly CompareOptions['denominator'][] = ['largest', 'pairwise'];

const formulasRule: Rule = { expected: 'an array of strings such as ["y ~ x", "y ~ x + z"]', accepts: isTexts };

/**
 * Fits several models to the rows that they share, and tests each against the one before it.
 *
 * @example
 * compare(cars, ['mpg ~ wt', 'mpg ~ wt + hp']).models[1].pValue;
 */
export function compare(data: Data, formulas: readonly string[], options?: CompareOptions): Comparison {
  check('The formulas', formulas, formulasRule, 'formula-syntax');
  const rules = { denominator: oneOf(...denominators), ...sharedOptionRules() };
  const { denominator = 'largest', ...shared } = checkOptions('compare', options, rules);
  let columns: Column[] = [];
  return callEngine(
    'compare',
    (request) => {
      columns = sendFormulas(request, data, formulas, shared);
      request.number(denominators.indexOf(denominator));
    },
    (reply) => ({
      models: formulas.map((formula) => ({
        formula,
        ...readMeasures(reply),
        df: reply.statistic(),
        sumSq: reply.statistic(),
        statistic: reply.statistic(),
        pValue: reply.statistic(),
        rSquaredChange: reply.statistic(),
      })),
      ...readRowsAndNotes(reply, columns),
    }),
  );
}
