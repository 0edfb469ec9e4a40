// The assumption checks in words. None says that an assumption holds: a test can only fail to find trouble.
import type { AssumptionTest, Diagnostics, Model, ModelDescription } from 'betahat';
import type { Format } from '../tables/format.js';

export type Tests = Pick<Diagnostics, 'breuschPagan' | 'shapiroWilk' | 'lackOfFit'> & {
  /** As `chooseReplicateCount` gives it. */
  replicateCount: number | null;
  /** Monte Carlo p-values for this design. Absent without replicates. */
  simulated?: Record<'breuschPagan' | 'shapiroWilk', number | null>;
  /** Two-sided. */
  durbinWatson: AssumptionTest;
  /** The row with the largest Cook's distance. `pValue` is computed only above HIGH_COOKS_DISTANCE. */
  mostInfluential: { name: string; distance: number; leverage: number; pValue: number | null } | null;
  /** A row of leverage 1, which has no Cook's distance. */
  decisive: string | null;
};

export interface Finding {
  question: string;
  verdict: 'clear' | 'doubt' | 'chance' | 'untested';
  answer: string;
  /** The test and its numbers. */
  evidence?: string;
  offersRobustErrors?: boolean;
}

interface Subject {
  tests: Tests;
  model: Model;
  description: ModelDescription;
  format: Format;
}

type Answer = Omit<Finding, 'question'>;

const SIGNIFICANT = 0.05;
const HIGH_VIF = 10;
export const HIGH_COOKS_DISTANCE = 1;
/** Above this a row is as decisive as at leverage 1, whatever its residual. */
const EXTREME_LEVERAGE = 0.99;
const CONSTANT_STATISTIC = 'On this design the statistic is the same whatever the response, so it is no evidence.';

const untested = (answer: string): Answer => ({ verdict: 'untested', answer });

const judged = (trouble: boolean, evidence: string, ifTrouble: string, otherwise: string): Answer => ({
  verdict: trouble ? 'doubt' : 'clear',
  answer: trouble ? ifTrouble : otherwise,
  evidence,
});

const pText = (p: number, format: Format) => `p = ${format.p(p)}`.replace('= <', '< ');

/** Takes the verdict of an approximate test from its simulated p-value, if there is one. */
function judgeApproximateTest(
  { tests, format }: Subject,
  name: 'breuschPagan' | 'shapiroWilk',
  {
    statisticText,
    plotName,
    ifTrouble,
    otherwise,
  }: Record<'statisticText' | 'plotName' | 'ifTrouble' | 'otherwise', string>,
): Answer {
  const { replicateCount, simulated } = tests;
  const approximate = tests[name].pValue as number;
  const evidence = `${statisticText}, ${pText(approximate, format)}.`;
  const advice = `Look at ${plotName}.`;
  if (replicateCount === null) {
    const reason =
      'With so few rows per coefficient the usual p-value misleads, and the model is too large to simulate.';
    return untested(`${reason} ${advice}`);
  }
  if (!simulated) return judged(approximate < SIGNIFICANT, evidence, ifTrouble, otherwise);
  const pValue = simulated[name];
  if (pValue === null) return untested(`${CONSTANT_STATISTIC} ${advice}`);
  // No replicate was as extreme, so this is only a bound.
  const relation = pValue * (replicateCount + 1) < 1.5 ? '≤' : '=';
  const simulatedText = `p ${relation} ${Number(pValue.toPrecision(3))}`;
  return judged(
    pValue <= SIGNIFICANT,
    `${evidence} The verdict uses ${simulatedText}, simulated for this design.`,
    ifTrouble,
    otherwise,
  );
}

function shape({ tests: { lackOfFit: test }, format }: Subject): Answer {
  if (test?.pValue == null) {
    return untested(
      'The lack-of-fit test needs rows that repeat the same predictor values, and more settings than coefficients. Look for a bend in the plot of residuals against fitted values.',
    );
  }
  return judged(
    test.pValue < SIGNIFICANT,
    `Lack of fit: F = ${format.brief(test.statistic)} on ${test.df} and ${test.dfPureError} df, ${pText(test.pValue, format)}.`,
    'The equation misses by more than repeated rows differ from each other. Try a square, a logarithm or an interaction.',
    'The equation misses by about as much as repeated rows differ from each other.',
  );
}

function spread(subject: Subject): Answer {
  const { tests, model, format } = subject;
  const test = tests.breuschPagan;
  if (test.pValue === null)
    return untested('The test needs at least one predictor, and residuals that differ in size.');
  const robust = model.options.standardErrors !== 'classical';
  const consequence = robust
    ? 'Your robust standard errors allow for that; the prediction intervals and the analysis of variance do not.'
    : 'Standard errors and intervals may mislead. Try the logarithm of the response, weights, or robust standard errors.';
  const answer = judgeApproximateTest(subject, 'breuschPagan', {
    statisticText: `Breusch–Pagan (Koenker): χ² = ${format.brief(test.statistic)} on ${test.df} df`,
    plotName: 'the plot of residuals against fitted values',
    ifTrouble: `The size of the residuals changes with the predictors. ${consequence}`,
    otherwise: 'The size of the residuals shows no steady trend with the predictors.',
  });
  return { ...answer, offersRobustErrors: answer.verdict === 'doubt' && !robust };
}

function normality(subject: Subject): Answer {
  const test = subject.tests.shapiroWilk;
  if (test.pValue === null) return untested('The test covers 3 to 5,000 rows. Look at the normal Q-Q plot.');
  return judgeApproximateTest(subject, 'shapiroWilk', {
    statisticText: `Shapiro–Wilk: W = ${subject.format.brief(test.statistic)}`,
    plotName: 'the normal Q-Q plot',
    ifTrouble:
      'The residuals are not shaped like a normal sample; the Q-Q plot shows how. This matters for prediction intervals, and for tests when there are few rows.',
    otherwise: 'The residuals could be a sample from a normal distribution.',
  });
}

function independence({ tests: { durbinWatson }, format }: Subject): Answer {
  const { statistic, expected, pValue } = durbinWatson;
  if (statistic === null || expected === null || pValue === null) return untested(CONSTANT_STATISTIC);
  const pattern = statistic < expected ? 'are more alike' : 'alternate more';
  return judged(
    pValue < SIGNIFICANT,
    `Durbin–Watson: d = ${format.brief(statistic)}, two-sided ${pText(pValue, format)}. On this design, independent errors give ${format.brief(expected)} on average.`,
    `The residuals of neighbouring rows ${pattern} than chance explains. If the rows are in time order, the standard errors may mislead. If they are sorted by a predictor, a curve may be missing.`,
    'The residuals of neighbouring rows show no more pattern than chance explains. Only you can know whether rows share a person, a class or a batch.',
  );
}

function overlap({ model, description, format }: Subject): Answer {
  const inflated = model.coefficients.filter(({ vif }) => vif !== null).sort((a, b) => (b.vif ?? 0) - (a.vif ?? 0));
  const dropped = model.coefficients.find(({ estimate }) => estimate === null);
  if (dropped)
    return {
      verdict: 'doubt',
      answer: `${dropped.term} is constant, or earlier terms determine it, so it has no estimate.`,
    };
  if (inflated.length < 2) return untested('It takes two predictors to overlap.');
  const [{ term, vif }] = inflated;
  const built = description.terms.some(
    ({ variables }) => variables.length > 1 || description.variables[variables[0]].degree !== null,
  );
  return judged(
    (vif ?? 0) > HIGH_VIF,
    `The largest VIF is ${format.brief(vif)}, for ${term}. Above ${HIGH_VIF} is commonly called high.`,
    `Some terms carry much the same information, so their separate coefficients are imprecise. Predictions within the data are not harmed.${built ? ' This is to be expected of powers and interactions.' : ''}`,
    'By the usual rule, no term is too near a combination of the others.',
  );
}

function influence({ tests: { mostInfluential: row, decisive }, format }: Subject): Answer {
  if (decisive !== null) {
    return {
      verdict: 'doubt',
      answer: `Row ${decisive} has leverage 1: it alone settles a coefficient, and the equation must pass through it.`,
    };
  }
  if (!row) return untested('Cook’s distance is not defined for these rows.');
  const evidence = `The largest Cook’s distance is ${format.brief(row.distance)}, for row ${row.name}. Above ${HIGH_COOKS_DISTANCE} is commonly called high.`;
  const effect = `Leaving out row ${row.name} would move the estimates a long way.`;
  if (row.pValue !== null && row.pValue >= SIGNIFICANT && row.leverage <= EXTREME_LEVERAGE) {
    return {
      verdict: 'chance',
      answer: `${effect} With predictor values like these, ordinary scatter can do that. Compare the fit with and without it.`,
      evidence: `${evidence} For one this large on this design, Bonferroni ${pText(row.pValue, format)}.`,
    };
  }
  return judged(
    row.distance > HIGH_COOKS_DISTANCE,
    evidence,
    `${effect} Check it for a mistake, and compare the fit with and without it.`,
    'By the usual rule, no one row pulls the estimates too far.',
  );
}

const CHECKS: [string, (subject: Subject) => Answer][] = [
  ['Does the equation have the right shape?', shape],
  ['Is the scatter even?', spread],
  ['Are the errors roughly normal?', normality],
  ['Are the rows independent?', independence],
  ['Can the predictors be told apart?', overlap],
  ['Does the fit stand without any one row?', influence],
];

export function findings(subject: Subject): Finding[] {
  return CHECKS.map(([question, check]) => {
    if (check !== overlap && !subject.model.sigma) {
      return { question, ...untested('The equation passes through every row, so there are no residuals to examine.') };
    }
    return { question, ...check(subject) };
  });
}
