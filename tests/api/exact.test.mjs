// Hard problems against exact arithmetic, at each size for which the solver takes another path.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { anova, describeModel, diagnose, fit, parseFormula, predict } from 'betahat';
import { exactFit } from '../reference/exact.mjs';
import { hardCases } from '../reference/hard-cases.mjs';
import { column, seeded } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

function solved({ formula, data }, options) {
  const model = fit(data, formula, { weights: data.w && 'w', ...options });
  const terms = model.coefficients.map(({ term }) => term);
  return { data, model, terms, exact: exactFit(data, terms, data.w) };
}

function checkFit({ data, model, exact }) {
  assertClose(fieldsOf(model.coefficients), { estimate: exact.estimates, stdError: exact.stdErrors });
  assertClose(model, { sigma: exact.sigma, dfResidual: exact.dfResidual });
  if (noteCodes(model).includes('uncentered')) return;
  assertClose(model.anova[0].sumSq, exact.gainOver(exactFit(data, ['(Intercept)'], data.w)), 12);
}

/** A value that may be near 0 is measured against its standard error. */
function checkRows({ data, model, exact }) {
  const [diagnostics, predicted] = [diagnose(model, data), predict(model, data)];
  assert.deepEqual(noteCodes(predicted), []);
  for (let i = 0; i < 12; i++) {
    const { fitted, residual, leverage, oneLessLeverage } = exact.row(i);
    const sigma = exact.sigma / Math.sqrt(data.w?.[i] ?? 1);
    const stdErrorMean = sigma * Math.sqrt(leverage);
    assertClose([diagnostics.leverage[i], predicted.stdErrorMean[i]], [leverage, stdErrorMean], 11);
    assertClose([diagnostics.fitted[i], predicted.fitted[i]], [fitted, fitted], 12, stdErrorMean);
    assertClose(diagnostics.residual[i], residual, 12, sigma);
    assertClose(diagnostics.standardizedResidual[i], residual / sigma / Math.sqrt(oneLessLeverage), 12, 1);
  }
}

/** Each sum of squares is the difference between two exact fits. */
function checkAnova({ data, model, terms }) {
  const description = describeModel(model);
  const fitWith = (keeps) =>
    exactFit(
      data,
      terms.filter((_, j) => description.coefficients[j].term === null || keeps(description.coefficients[j].term)),
      data.w,
    );
  const contains = (whole, part) =>
    description.terms[part].variables.every((v) => description.terms[whole].variables.includes(v));
  const givens = new Map([
    [1, (term, other) => other < term],
    [2, (term, other) => !contains(other, term)],
    ['adjusted', (term, other) => other !== term],
  ]);
  for (const [type, isGiven] of givens) {
    for (const [term, row] of anova(model, { type }).rows.slice(0, -1).entries()) {
      const smaller = fitWith((other) => isGiven(term, other));
      const larger = fitWith((other) => other === term || isGiven(term, other));
      assertClose(row, { df: smaller.dfResidual - larger.dfResidual, sumSq: larger.gainOver(smaller) }, 12);
    }
  }
}

/** HC3 is the sum of the squared changes that leaving out each row makes. */
function checkRobust({ data, model, exact }) {
  const rows = data.y.map((_, i) => exact.row(i));
  const least = Math.min(...rows.map(({ oneLessLeverage }) => oneLessLeverage));
  const jackknife = (estimate, j) =>
    estimate === null || least === 0 ? null : Math.hypot(...rows.map((row) => row.influence[j] / row.oneLessLeverage));
  assertClose(fieldsOf(model.coefficients).stdError, exact.estimates.map(jackknife), 12);
}

for (const [name, make] of Object.entries(hardCases)) {
  describe(name, () => {
    const random = seeded(1);
    const small = make(60, random);

    test('on few rows', () => {
      const problem = solved(small);
      checkFit(problem);
      checkRows(problem);
      if (problem.terms[0] === '(Intercept)') checkAnova(problem);
      checkRobust(solved(small, { standardErrors: 'HC3' }));
    });

    test('on many rows', () => {
      const width = fit(small.data, small.formula).coefficients.length + 1;
      const problem = solved(make(Math.max(1500, Math.ceil(210_000 / width ** 2)), random));
      checkFit(problem);
      checkRows(problem);
    });

    // The sparse path needs some five columns for each term, and the oracle slows down beyond 50.
    const levels = 6 * (parseFormula(small.formula, small.data).terms.length + 3);
    if (levels > 42) return;
    test('beside a factor of many levels', () => {
      const { formula, data } = make(300, random);
      const site = column(300, () => `s${random.whole(levels)}`);
      const problem = solved({ formula: `${formula} + site`, data: { ...data, site } });
      checkFit(problem);
      checkRows(problem);
    });
  });
}
