import { toFrame } from '../data/frame.js';
import { sendFrame } from '../data/send.js';
import { callEngine } from '../engine/call.js';
import type { Reply } from '../engine/message.js';
import { check, checkOptions, copyOfNumbers, oneOf } from '../options.js';
import type { Model } from '../types/model.js';
import type { Data } from '../types/table.js';
import type {
  CoefficientMeaning,
  FormulaStructure,
  GroupEquation,
  ModelDescription,
  ParseFormulaOptions,
  Variable,
} from '../types/working.js';
import { fitOptionRules, formulaRule } from './fit-options.js';
import { sendModel } from './messages.js';

function readVariable(reply: Reply): Variable {
  return {
    label: reply.text(),
    columns: reply.texts(),
    form: reply.text() as Variable['form'],
    degree: reply.statistic(),
  };
}

function readStructure(reply: Reply): FormulaStructure {
  return {
    response: readVariable(reply),
    intercept: reply.flag(),
    variables: reply.list(readVariable),
    terms: reply.list(() => ({ label: reply.text(), variables: reply.numbers() })),
    offsets: reply.texts(),
  };
}

function readMeaning(reply: Reply): CoefficientMeaning {
  return {
    term: reply.statistic(),
    parts: reply.list(() => ({ variable: reply.number(), level: reply.optionalText(), polyColumn: reply.statistic() })),
    change: reply.statistic(),
    percentChange: reply.statistic(),
  };
}

function readGroup(reply: Reply): GroupEquation {
  return {
    levels: reply.list(() => ({ variable: reply.text(), level: reply.text() })),
    coefficients: reply.list(() => ({ term: reply.text(), estimate: reply.statistic() })),
  };
}

function readNestedVariables(reply: Reply): Pick<ModelDescription, 'nestedVariables'> {
  const nestedVariables = reply.numbers();
  return nestedVariables.length > 0 ? { nestedVariables } : {};
}

/** A formula's terms, without fitting it. Name the weights so that `.` leaves them out. */
export function parseFormula(formula: string, data: Data, options?: ParseFormulaOptions): FormulaStructure {
  check('The formula', formula, formulaRule, 'formula-syntax');
  const rules = { weights: fitOptionRules.weights, formulaVersion: oneOf(1, 2) };
  const { weights, formulaVersion = 2 } = checkOptions('parseFormula', options, rules);
  return callEngine(
    'parseFormula',
    (request) => {
      sendFrame(request, toFrame(data));
      request.text(formula).optionalText(weights).number(formulaVersion);
    },
    readStructure,
  );
}

/** What each coefficient multiplies, the correlation of the estimates, and the fitted equation of each group. */
export function describeModel(model: Model): ModelDescription {
  return callEngine(
    'describeModel',
    (request) => sendModel(request, model),
    (reply) => ({
      ...readStructure(reply),
      levels: reply.list(() => (reply.flag() ? reply.texts() : null)),
      coefficients: reply.list(readMeaning),
      correlation: reply.matrix(),
      groups: reply.list(readGroup),
      ...readNestedVariables(reply),
    }),
  );
}

/** Takes values from the scale of a logged response back to its own; `null` if the response is not logged. */
export function backTransform(model: Model, values: ArrayLike<number | null>): Float64Array | null {
  const result = copyOfNumbers(values);
  return callEngine(
    'backTransform',
    (request) => sendModel(request, model).number(result.length).array(result),
    (reply) => (reply.flag() ? result : null),
  );
}

/** A column's name as a formula must spell it: in backticks where it has spaces or operators. */
export function quoteName(name: string): string {
  check('name', name, { expected: 'a string', accepts: (value) => typeof value === 'string' }, 'bad-value');
  return callEngine(
    'quoteName',
    (request) => request.text(name),
    (reply) => reply.text(),
  );
}
