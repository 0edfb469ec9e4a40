// Sums of squares, their degrees of freedom, and the F tests.
import type { AnovaOptions, AnovaRow } from 'betahat';
import {
  bar,
  call,
  type Expression,
  exceeds,
  getNumber,
  letter,
  minus,
  over,
  type Quantity,
  quantity,
  type Step,
  series,
  squared,
  sub,
  sum,
  text,
  times,
  value,
} from './expression.js';
import type { Facts } from './facts.js';
import { hasOffset, isRobust, isWeighted, ofRow, residuals, response, rowWeight } from './fit-steps.js';
import type { AnovaField, AnovaSource } from './target.js';

type Line = Record<AnovaField, Quantity>;

export const isCentered = ({ model }: Facts) => !model.notes.some(({ code }) => code === 'uncentered');

export const rowCount = ({ model }: Facts) =>
  quantity(letter('n'), model.n, () => ({
    title: 'The number of rows, n',
    explanation: 'The rows that were used: not those with a missing value or a weight of 0, nor any that you excluded.',
  }));

export const slopeCount = (facts: Facts) =>
  quantity(letter('k'), facts.model.anova[0].df, () => ({
    title: 'The regression degrees of freedom, k',
    explanation: isCentered(facts)
      ? 'The number of coefficients that were estimated, less one for the intercept or for the columns that take its place.'
      : 'The number of coefficients that were estimated. This model has no intercept.',
  }));

const rowsLeftOver = (facts: Facts) => minus(rowCount(facts), slopeCount(facts), ...(isCentered(facts) ? [1] : []));

export const residualDf = (facts: Facts) =>
  quantity(sub(text('df'), text('E')), facts.model.dfResidual, () => ({
    title: 'The residual degrees of freedom',
    explanation: 'Each coefficient that is estimated uses up one row’s worth of information. This is what is left.',
    formula: rowsLeftOver(facts),
  }));

export const totalDf = (facts: Facts) =>
  quantity(sub(text('df'), text('T')), facts.model.anova[2].df, () => ({
    title: 'The total degrees of freedom',
    explanation: isCentered(facts) ? 'One is used up by the mean.' : 'With no intercept, none is used up by a mean.',
    formula: isCentered(facts) ? minus(rowCount(facts), 1) : rowCount(facts),
  }));

export const sse = (facts: Facts) =>
  quantity(text('SSE'), facts.model.anova[1].sumSq, () => ({
    title: 'The residual sum of squares, SSE',
    explanation: `The variation that the equation leaves over${isWeighted(facts) ? ', each row counted by its weight' : ''}.`,
    formula: sum(times(...rowWeight(facts), squared(ofRow('e')))),
    worked: series(facts.rows, (row) => times(...rowWeight(facts, row), squared(value(facts.sample.residual[row])))),
    uses: [residuals(facts)],
  }));

export function sst(facts: Facts): Quantity {
  const { model, sample, cross } = facts;
  const deviation = (y: Expression, offset: Expression, mean: Expression) =>
    squared(minus(y, ...(hasOffset(facts) ? [offset] : []), ...(isCentered(facts) ? [mean] : [])));
  const subject = `the response${hasOffset(facts) ? ' less the offset' : ''}`;
  const written = (row: number) =>
    deviation(value(sample.design.response?.[row]), value(sample.design.offset?.[row]), value(cross.responseMean));
  return quantity(text('SST'), model.anova[2].sumSq, () => ({
    title: 'The total sum of squares, SST',
    explanation: isCentered(facts)
      ? `The variation of ${subject} about its ${isWeighted(facts) ? 'weighted ' : ''}mean, before any predictor is used.`
      : `With no intercept, ${subject} is measured from 0, not from its mean.`,
    formula: sum(times(...rowWeight(facts), deviation(ofRow('y'), ofRow('o'), bar(letter('y'))))),
    worked: series(facts.rows, (row) => times(...rowWeight(facts, row), written(row))),
    uses: [response(facts)],
  }));
}

const ssr = (facts: Facts) =>
  quantity(text('SSR'), facts.model.anova[0].sumSq, () => ({
    title: 'The regression sum of squares, SSR',
    explanation: 'The part of the total that the equation accounts for.',
    formula: minus(sst(facts), sse(facts)),
  }));

export const variance = (facts: Facts) =>
  quantity(squared(letter('s')), facts.model.anova[1].meanSq, () => ({
    title: 'The residual mean square, s²',
    explanation: `Also called MSE. It estimates the variance of the errors${isWeighted(facts) ? ' in a row of weight 1' : ''}.`,
    formula: over(sse(facts), rowsLeftOver(facts)),
  }));

interface Tested {
  /** Completes "The mean square for". */
  name: string;
  meanSqSymbol: Expression;
  row: Pick<AnovaRow, 'meanSq' | 'statistic' | 'pValue'>;
  df: Quantity;
  sumSq: Quantity;
  against: Pick<Line, 'df' | 'meanSq'>;
  /** Completes "If". */
  hypothesis: string;
}

function meanSquare({ name, meanSqSymbol, row, df, sumSq }: Omit<Tested, 'against' | 'hypothesis'>): Quantity {
  return quantity(meanSqSymbol, row.meanSq, () => ({
    title: `The mean square for ${name}`,
    explanation: 'The sum of squares for each degree of freedom.',
    formula: over(sumSq, df),
  }));
}

/** Bounds |d ln p / d ln F|: by its limit for large F, and by the bound for χ², whose tail is lighter. */
export const getMaxElasticity = (statistic: number, numeratorDf: number, denominatorDf: number) =>
  Math.min(denominatorDf, numeratorDf * statistic + 1) / 2;

export const describeUnderflow = (pValue: number | null) =>
  pValue === 0 ? ' Here it is not 0, but is below 10⁻³⁰⁰, which is too small to hold.' : '';

function testedLine(facts: Facts, tested: Tested): Line {
  const { name, row, df, sumSq, against, hypothesis } = tested;
  const meanSq = meanSquare(tested);
  const classical = isRobust(facts) ? ' This test assumes an even spread: it does not use the robust errors.' : '';
  const statistic = quantity(letter('F'), row.statistic, () => ({
    title: `The F statistic for ${name}`,
    explanation: `If ${hypothesis}, both mean squares estimate the same variance, and F is near 1.${classical}`,
    formula: over(meanSq, against.meanSq),
  }));
  const pValue = quantity(letter('p'), row.pValue, () => ({
    title: `The p-value for ${name}`,
    explanation: `If ${hypothesis}, this is the chance of an F at least as large as this one. It is the upper tail of the F distribution with these two degrees of freedom.${describeUnderflow(row.pValue)}`,
    maxElasticity: getMaxElasticity(row.statistic ?? 0, getNumber(df), getNumber(against.df)),
    formula: call(
      'P',
      exceeds(sub(letter('F'), df, against.df), { ...statistic, symbol: sub(letter('F'), text('obs')) }),
    ),
  }));
  return { df, sumSq, meanSq, statistic, pValue };
}

const residualLine = (facts: Facts) => ({ df: residualDf(facts), sumSq: sse(facts), meanSq: variance(facts) });

function pureErrorLine(facts: Facts) {
  const found = facts.diagnostics.lackOfFit;
  const df = quantity(sub(text('df'), text('PE')), found?.dfPureError, () => ({
    title: 'The pure-error degrees of freedom',
    explanation: 'The number of rows, less the number of different settings of the predictors.',
  }));
  const sumSq = quantity(text('SSPE'), found?.sumSqPureError, () => ({
    title: 'The pure-error sum of squares',
    explanation:
      'The variation of each row about the mean of the rows with the same predictors. No equation could remove it.',
    formula: sum(times(...rowWeight(facts), squared(minus(ofRow('y'), sub(bar(letter('y')), text('group')))))),
    worked: null,
  }));
  const row = { meanSq: found?.meanSqPureError ?? null, statistic: null, pValue: null };
  return { df, sumSq, meanSq: meanSquare({ name: 'pure error', meanSqSymbol: text('MSPE'), row, df, sumSq }) };
}

function lackOfFitLine(facts: Facts): Line {
  const found = facts.diagnostics.lackOfFit;
  const against = pureErrorLine(facts);
  const remainder = (title: string, formula: Expression) => (): Step => ({
    title,
    explanation: 'What is left of the residual line after pure error is taken out.',
    formula,
  });
  const df = remainder('The lack-of-fit degrees of freedom', minus(residualDf(facts), against.df));
  const sumSq = remainder('The lack-of-fit sum of squares', minus(sse(facts), against.sumSq));
  return testedLine(facts, {
    name: 'lack of fit',
    meanSqSymbol: text('MSLF'),
    row: found ?? { meanSq: null, statistic: null, pValue: null },
    df: quantity(sub(text('df'), text('LF')), found?.df, df),
    sumSq: quantity(text('SSLF'), found?.sumSq, sumSq),
    against,
    hypothesis: 'the equation has the right shape',
  });
}

export function anovaLine(facts: Facts, source: AnovaSource): Partial<Line> {
  if (source === 'residual') return residualLine(facts);
  if (source === 'pureError') return pureErrorLine(facts);
  if (source === 'lackOfFit') return lackOfFitLine(facts);
  if (source === 'total') {
    const line = { df: totalDf(facts), sumSq: sst(facts) };
    return {
      ...line,
      meanSq: meanSquare({ name: 'the total', meanSqSymbol: text('MST'), row: facts.model.anova[2], ...line }),
    };
  }
  return testedLine(facts, {
    name: 'the regression',
    meanSqSymbol: text('MSR'),
    row: facts.model.anova[0],
    df: slopeCount(facts),
    sumSq: ssr(facts),
    against: residualLine(facts),
    hypothesis: isCentered(facts) ? 'the mean response were unrelated to every predictor' : 'every coefficient were 0',
  });
}

const COMPANY = {
  1: 'the terms above it in the table',
  2: 'every other term that does not contain it',
  3: 'every other term, with the levels of each category coded to sum to 0',
  adjusted: 'every other term, as coded',
};

export function termLine(facts: Facts, type: NonNullable<AnovaOptions['type']>): Partial<Line> {
  const row = facts.term;
  if (!row) return residualLine(facts);
  const fitted = (label: string, amount?: number | null) => quantity(sub(text('SSE'), text(label)), amount);
  return testedLine(facts, {
    name: row.source,
    meanSqSymbol: text('MS'),
    row,
    df: quantity(text('df'), row.df, () => ({
      title: `The degrees of freedom for ${row.source}`,
      explanation:
        'The number of estimable coefficients that this term adds: one for a number, and for a category one for each level that is not a reference level.',
    })),
    sumSq: quantity(text('SS'), row.sumSq, () => ({
      title: `The sum of squares for ${row.source}`,
      explanation: `How far the residual sum of squares falls when this term joins a model that has ${COMPANY[type]}.`,
      formula: minus(fitted('without', row.sseWithout), fitted('with', row.sseWith)),
    })),
    against: residualLine(facts),
    hypothesis: 'this term added nothing',
  });
}
