import { callEngine } from '../engine/call.js';
import { check, checkOptions, oneOf, type Rule } from '../options.js';
import type { AssumptionOptions, AssumptionTest, AssumptionTestName } from '../types/assumptions.js';
import type { Model } from '../types/model.js';
import type { Data } from '../types/table.js';
import { sendModelAndFittedData } from './messages.js';

type AnyOptions = AssumptionOptions['breusch-pagan'] &
  AssumptionOptions['brown-forsythe'] &
  AssumptionOptions['durbin-watson'] &
  AssumptionOptions['breusch-godfrey'];

/** In the order of the engine's `Alternative`. */
const ALTERNATIVES = ['two-sided', 'less', 'greater'];

function createIntegerRule(min: number, max: number): Rule {
  return {
    expected: `an integer from ${min} to ${max}`,
    accepts: (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  };
}

/** The keys are in the order of the engine's `AssumptionTest`. */
function getOptionRules(): Record<AssumptionTestName, Partial<Record<keyof AnyOptions, Rule>>> {
  const simulation = { replicates: createIntegerRule(1, 1_000_000), seed: createIntegerRule(0, 2 ** 32 - 1) };
  return {
    'breusch-pagan': { studentize: oneOf(true, false), ...simulation },
    white: {},
    'brown-forsythe': { groupBy: { expected: 'a column name', accepts: (value) => typeof value === 'string' } },
    reset: {},
    'durbin-watson': { alternative: oneOf(...ALTERNATIVES) },
    'breusch-godfrey': { order: createIntegerRule(1, 1000) },
    'shapiro-wilk': simulation,
    'jarque-bera': simulation,
    'anderson-darling': simulation,
    'cooks-distance': {},
  };
}

/**
 * Tests one assumption on the model's weighted residuals. `data` is what the model was fitted to.
 *
 * @example
 * testAssumption(model, data, 'durbin-watson', { alternative: 'two-sided' }).pValue;
 */
export function testAssumption<Name extends AssumptionTestName>(
  model: Model,
  data: Data,
  test: Name,
  options?: AssumptionOptions[Name],
): AssumptionTest {
  const rules = getOptionRules();
  const names = Object.keys(rules);
  check('test', test, oneOf(...names));
  const {
    studentize = true,
    groupBy,
    alternative = 'greater',
    order = 1,
    replicates = 0,
    seed = 1,
  } = checkOptions(
    `testAssumption with "${test}"`,
    options as AnyOptions,
    rules[test] as Record<keyof AnyOptions, Rule>,
  );
  return callEngine(
    'testAssumption',
    (request) =>
      sendModelAndFittedData(request, model, data)
        .number(names.indexOf(test))
        .flag(studentize)
        .optionalText(groupBy)
        .number(ALTERNATIVES.indexOf(alternative))
        .number(order)
        .number(replicates)
        .number(seed),
    (reply) => ({
      statistic: reply.statistic(),
      df: reply.statistic(),
      dfResidual: reply.statistic(),
      expected: reply.statistic(),
      pValue: reply.statistic(),
      notes: reply.notes(),
    }),
  );
}
