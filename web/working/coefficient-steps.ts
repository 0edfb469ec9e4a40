// The standard error, test and interval of one coefficient.
import { levelText } from '../tables/format.js';
import { describeUnderflow, getMaxElasticity, residualDf, rowCount } from './anova-steps.js';
import {
  abs,
  bold,
  call,
  type Expression,
  exceeds,
  letter,
  matrix,
  minus,
  over,
  plus,
  power,
  type Quantity,
  quantity,
  root,
  squared,
  sub,
  sum,
  text,
  times,
  transpose,
  value,
} from './expression.js';
import type { Facts } from './facts.js';
import {
  crossRows,
  design,
  estimate,
  gramName,
  inverse,
  isRobust,
  leverages,
  numberOf,
  ofRow,
  residuals,
  rowWeight,
} from './fit-steps.js';
import { sigma } from './summary-steps.js';
import type { CoefficientField } from './target.js';

const usesZ = ({ model }: Facts) => model.options.distribution === 'z';

export const levelOf = ({ model }: Facts) => levelText(model.options.confidenceLevel);

export function critical(facts: Facts): Quantity {
  const curve = usesZ(facts)
    ? 'the standard normal curve'
    : `the t curve with ${facts.model.dfResidual} degrees of freedom`;
  return quantity(power(letter(facts.model.options.distribution), text('∗')), facts.critical, () => ({
    title: 'The critical value',
    explanation: `The middle ${levelOf(facts)} of ${curve} lies within this distance of 0.`,
    uses: usesZ(facts) ? [] : [residualDf(facts)],
  }));
}

function meat(facts: Facts): Quantity {
  const { columns, cross, model, sample } = facts;
  const kind = model.options.standardErrors;
  const scaleResidual = (weight: Expression[], residual: Expression, leverage: Expression) => {
    const squares = times(...weight.map(squared), squared(residual));
    const room = minus(1, leverage);
    return kind === 'HC2' ? over(squares, room) : kind === 'HC3' ? over(squares, squared(room)) : squares;
  };
  const applyCorrection = (total: Expression) =>
    kind === 'HC1' ? times(over(rowCount(facts), residualDf(facts)), total) : total;
  const row = sub(bold('x'), letter('i'));
  const total = sum(times(scaleResidual(rowWeight(facts), ofRow('e'), ofRow('h')), row, transpose(row)));
  const workedTotal = crossRows(facts, design(facts), (index) => [
    scaleResidual(rowWeight(facts, index), value(sample.residual[index]), value(sample.leverage[index])),
  ]);
  const entries = matrix(columns, columns, (down, across) => value(cross.meat?.[down][across]));
  return quantity(bold('M'), entries, () => ({
    title: `The middle of the ${kind} sandwich`,
    explanation: 'Each row of X is counted by its own squared residual, in place of one s² for all rows.',
    formula: applyCorrection(total),
    worked: workedTotal && applyCorrection(workedTotal),
    uses: [residuals(facts), ...(kind === 'HC2' || kind === 'HC3' ? [leverages(facts)] : [])],
  }));
}

export function robustCovariance(facts: Facts): Quantity {
  const { columns, model } = facts;
  const entries = matrix(columns, columns, (row, column) => value(model.covariance[row][column]));
  return quantity(bold('V'), entries, () => ({
    title: 'The robust covariance of the estimates',
    explanation: 'This “sandwich” does not assume that the errors have the same spread in every row.',
    formula: times(inverse(facts), meat(facts), inverse(facts)),
  }));
}

function stdError(facts: Facts, index: number): Quantity {
  const { model, cross } = facts;
  const { term, stdError } = model.coefficients[index];
  const place = text(`${numberOf(facts, index)},${numberOf(facts, index)}`);
  const title = `The standard error for ${term}`;
  const meaning = 'How much the estimate would vary from sample to sample.';
  return quantity(call('SE', estimate(facts, index).symbol), stdError, () =>
    isRobust(facts)
      ? {
          title,
          explanation: `${meaning} v is this term’s entry on the diagonal of the robust covariance V.`,
          formula: root(quantity(sub(letter('v'), place), model.covariance[index][index])),
          uses: [robustCovariance(facts)],
        }
      : {
          title,
          explanation: `${meaning} c is this term’s entry on the diagonal of the inverse of ${gramName(facts)}.`,
          formula: times(sigma(facts), root(quantity(sub(letter('c'), place), cross.xtxInverse[index][index]))),
          uses: [inverse(facts)],
        },
  );
}

function statistic(facts: Facts, index: number): Quantity {
  const { term, statistic } = facts.model.coefficients[index];
  const name = facts.model.options.distribution;
  return quantity(letter(name), statistic, () => ({
    title: `The ${name} statistic for ${term}`,
    explanation: 'How many standard errors the estimate is from 0.',
    formula: over(estimate(facts, index), stdError(facts, index)),
  }));
}

function pValue(facts: Facts, index: number): Quantity {
  const { term, pValue, statistic: t } = facts.model.coefficients[index];
  const random = usesZ(facts) ? letter('Z') : sub(letter('T'), residualDf(facts));
  return quantity(letter('p'), pValue, () => ({
    title: `The p-value for ${term}`,
    explanation: `If the true coefficient were 0, this is the chance of a statistic at least this far from 0, on either side. It is not the chance that the coefficient is 0.${describeUnderflow(pValue)}`,
    // t² is an F with 1 numerator degree of freedom.
    maxElasticity: 2 * getMaxElasticity((t ?? 0) ** 2, 1, usesZ(facts) ? Infinity : facts.model.dfResidual),
    formula: times(2, call('P', exceeds(random, abs(statistic(facts, index))))),
  }));
}

/** An estimate, less or plus its margin. */
export const limit = (facts: Facts, side: 'lower' | 'upper', centre: Expression, error: Expression) =>
  (side === 'lower' ? minus : plus)(centre, times(critical(facts), error));

function bound(facts: Facts, index: number, side: 'lower' | 'upper'): Quantity {
  const coefficient = facts.model.coefficients[index];
  return quantity(text(side), coefficient[side], () => ({
    title: `The ${side} ${levelOf(facts)} limit for ${coefficient.term}`,
    explanation: `Intervals made in this way hold the true coefficient in ${levelOf(facts)} of samples.`,
    formula: limit(facts, side, estimate(facts, index), stdError(facts, index)),
  }));
}

function vif(facts: Facts, index: number): Quantity {
  const { term, vif } = facts.model.coefficients[index];
  const explained = quantity(sub(squared(letter('R')), numberOf(facts, index)), facts.cross.columnRSquared[index]);
  return quantity(text('VIF'), vif, () => ({
    title: `The variance inflation factor for ${term}`,
    explanation:
      'This R² comes from regressing the term’s own column on the other columns. The more they overlap, the larger the variance of its estimate.',
    formula: over(1, minus(1, explained)),
  }));
}

function standardizedEstimate(facts: Facts, index: number): Quantity {
  const { term, standardizedEstimate } = facts.model.coefficients[index];
  const spread = (name: string, amount: number | null) => quantity(sub(letter('s'), letter(name)), amount);
  const ratio = over(spread('x', facts.cross.columnSd[index]), spread('y', facts.cross.responseSd));
  return quantity(sub(letter('b'), text('std')), standardizedEstimate, () => ({
    title: `The standardized estimate for ${term}`,
    explanation: 'The estimate, with this term’s column and the response each measured in its own standard deviations.',
    formula: times(estimate(facts, index), ratio),
  }));
}

export const coefficientSteps: Record<CoefficientField, (facts: Facts, index: number) => Quantity> = {
  estimate,
  stdError,
  statistic,
  pValue,
  lower: (facts, index) => bound(facts, index, 'lower'),
  upper: (facts, index) => bound(facts, index, 'upper'),
  vif,
  standardizedEstimate,
};
