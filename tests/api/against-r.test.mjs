// The expected values are R's, from tests/reference/models.R. R's own rounding leaves 10 digits to compare,
// and 9 in sandwich, which multiplies by (X'X)⁻¹ twice. exact.test.mjs checks the digits beyond.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import {
  anova,
  criticalValue,
  crossProducts,
  designMatrix,
  diagnose,
  fit,
  normalQuantiles,
  parseFormula,
  predict,
} from 'betahat';
import { rowsOf } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

const r = JSON.parse(readFileSync(new URL('../reference/fixtures/models.json', import.meta.url), 'utf8'));
const assertAsR = (actual, expected, scale = 0) => assertClose(actual, expected, 10, scale);

for (const expected of r.models) {
  const { formula, options } = expected;
  const data = r.sets[expected.set];
  const firstRows = rowsOf(data, [0, 1, 2, 3, 4, 5]);

  describe(`${formula}${options.weights ? ', weighted' : ''}`, () => {
    const model = fit(data, formula, options);

    test('fit agrees with lm', () => {
      assertAsR(fieldsOf(model.coefficients), { term: expected.terms, ...expected.coefficients });
      assertAsR(model, expected.summary, 1e-4);
      assertAsR(model.anova[0], expected.regression);
    });

    test('robust errors agree with sandwich', () => {
      for (const [standardErrors, stdError] of Object.entries(expected.robust)) {
        assertClose(fieldsOf(fit(data, formula, { ...options, standardErrors }).coefficients), { stdError }, 9);
      }
      const { stdErrorMean } = predict(fit(data, formula, { ...options, standardErrors: 'HC3' }), firstRows);
      assertClose(stdErrorMean.filter(Number.isFinite), expected.robustStdErrorMean, 9);
    });

    test('anova agrees with anova and car', () => {
      for (const [type, rows] of Object.entries(expected.anova)) {
        assertAsR(fieldsOf(anova(model, { type: Number(type) || type }).rows.slice(0, -1)), rows);
      }
    });

    test('predict agrees with predict.lm', () => assertAsR(predict(model, firstRows), expected.predict));

    test('diagnose agrees with the influence measures, lmtest and shapiro.test', () => {
      const diagnostics = diagnose(model, data);
      assertAsR(diagnostics, expected.diagnose, 1e-3);
      assertAsR(diagnostics.shapiroWilk, expected.shapiroWilk);
      assertAsR(diagnostics.lackOfFit, expected.lackOfFit);
    });
  });
}

/** R reads `x:x` as `x`, and nests numeric variables, as version 1 of formulas does. Lists R's terms where they differ. */
function writeWithRsMeaning(formula, data) {
  const inR = parseFormula(formula, data, { formulaVersion: 1 });
  try {
    if (isDeepStrictEqual(parseFormula(formula, data), inR)) return formula;
  } catch (error) {
    assert.match(error.message, /crossed with itself|operands are numeric/);
  }
  const joinLabels = (items) => items.map(({ label }) => label).join(' + ');
  // Adding and removing the variables fixes their order within each label.
  const variables = joinLabels(inR.variables);
  return `y ~ ${Number(inR.intercept)} + ${variables} - (${variables}) + ${joinLabels(inR.terms)}`;
}

describe('random formulas', () => {
  const data = r.sets.crossed;
  test('only the 17 that cross or nest numeric variables with one another differ from R', () => {
    assert.equal(r.codings.filter(({ formula }) => writeWithRsMeaning(formula, data) !== formula).length, 17);
  });

  for (const { formula, terms, xty, rank, referenceMatters, type3 } of r.codings) {
    test(`${formula} has the columns of model.matrix`, () => {
      const model = fit(data, writeWithRsMeaning(formula, data));
      const design = designMatrix(model, data);
      assert.deepEqual(design.terms, terms);
      assertAsR(
        design.columns.map((x) => x.reduce((sum, value, row) => sum + value * data.y[row], 0)),
        xty,
        1,
      );
      assertAsR(crossProducts(model).xty, xty, 1);
      assert.equal(model.n - model.dfResidual, rank);
      if (referenceMatters) assert.ok(noteCodes(model).includes('reference-matters'));
      if (type3) assertAsR(fieldsOf(anova(model, { type: 3 }).rows.slice(0, -1)).sumSq, type3, 1);
    });
  }
});

test('Shapiro-Wilk and normal scores agree with R on each side of every change of method', () => {
  for (const { y, scores, ...shapiroWilk } of r.normality) {
    assertAsR(diagnose(fit({ y }, 'y ~ 1'), { y }).shapiroWilk, shapiroWilk);
    assertAsR(normalQuantiles(y), scores);
  }
});

test('critical values agree with the inverse of pt', () => {
  const { level, df, value } = r.criticalValues;
  assertAsR(
    level.map((_, i) => criticalValue(level[i], df[i])),
    value,
  );
});

test('p-values agree with pt and pnorm far into the tail, up to millions of degrees of freedom', () => {
  r.tails.n.forEach((n, i) => {
    // -1, 0 and 1 in equal numbers, moved so that the mean has the wanted t.
    const mean = r.tails.t[i] * Math.sqrt(2 / 3 / (n - 1));
    const y = new Float64Array(n).map((_, row) => mean + (row % 3) - 1);
    assertAsR(fit({ y }, 'y ~ 1').coefficients[0], { statistic: r.tails.t[i], pValue: r.tails.p[i] });
    assertAsR(fit({ y }, 'y ~ 1', { distribution: 'z' }).coefficients[0].pValue, r.tails.z[i]);
  });
});
