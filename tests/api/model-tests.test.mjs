// F tests of terms in models that span the constant without an intercept, and the denominators of compare.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anova, compare, fit } from 'betahat';
import { column, seeded } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';

const random = seeded(3);
const share = column(40, () => random.whole(9) / 8);
const data = {
  g: column(40, (row) => 'abc'[row % 3]),
  h: column(40, (row) => 'pq'[Math.floor(row / 7) % 2]),
  share,
  rest: share.map((value) => 1 - value),
  ...Object.fromEntries(['x', 'z', 'v', 'u'].map((name) => [name, column(40, random.normal)])),
  w: column(40, () => 1 + random.whole(3)),
  y: column(40, () => 100 + random.normal()),
};

test('a factor that spans the constant is tested about the mean in every type', () => {
  for (const shift of [0, 2 ** 30]) {
    // The means are 2 and 5, so the sum of squares is 6 × 1.5² over an MSE of 1.
    const model = fit({ g: [...'aaabbb'], y: [1, 2, 3, 4, 5, 6].map((value) => value + shift) }, 'y ~ 0 + g');
    for (const type of [1, 2, 3, 'adjusted']) {
      const row = { df: 1, sumSq: 13.5, statistic: 13.5, sseWithout: 17.5, sseWith: 4 };
      assertClose(anova(model, { type }), { rows: [row, { df: 4 }], notes: [] });
    }
  }
});

test('a model that spans the constant has the table of the same model with an intercept', () => {
  for (const right of ['g + x', 'x + g + h', 'g*h', 'g*x', 'g/x', 'g:h', 'share + rest + x', 'share + rest + g']) {
    for (const type of [2, 3, 'adjusted']) {
      const computeRows = (formula) => anova(fit(data, formula, { weights: 'w' }), { type }).rows;
      assertClose(computeRows(`y ~ 0 + ${right}`), computeRows(`y ~ ${right}`), 11, 0, `${right}, type ${type}`);
    }
  }
});

test('a model through the origin is still tested about 0', () => {
  const model = fit({ x: [1, 2, 2], y: [1, 2, 5] }, 'y ~ 0 + x');
  for (const type of [1, 2, 3]) assertClose(anova(model, { type }).rows[0], { df: 1, sumSq: 15 ** 2 / 9 });
});

const getResidualRow = (right) => fit(data, `y ~ ${right}`).anova[1];
function computeF(smaller, larger, denominator) {
  const [before, after] = [smaller, larger].map(getResidualRow);
  return (before.sumSq - after.sumSq) / (before.df - after.df) / getResidualRow(denominator).meanSq;
}
const compareModels = (rights, options) =>
  fieldsOf(
    compare(
      data,
      rights.map((right) => `y ~ ${right}`),
      options,
    ).models,
  );

test('F is over the largest listed model that contains the pair', () => {
  for (const [rights, index, denominator] of [
    [['x', 'x + z', 'poly(v, 5)'], 1, 'x + z'],
    [['poly(v, 5)', 'x + z', 'x'], 2, 'x + z'],
    [['x', 'x + z', 'x + poly(v, 5)'], 1, 'x + z'],
    [['x', 'x + z', 'x + z + u', 'poly(v, 5)'], 1, 'x + z + u'],
    [['x', 'x + z', 'poly(v, 5)', 'poly(x, 2) + z + u'], 1, 'poly(x, 2) + z + u'],
    [['x*z*u', 'poly(v, 9)', 'x', 'x + z', 'x + z + g'], 3, 'x*z*u'],
  ]) {
    assertClose(compareModels(rights).statistic[index], computeF('x', 'x + z', denominator), 10, 0, rights.join());
  }
});

test('a pairwise F is the square of the added coefficient’s t', () => {
  const { statistic, pValue } = compareModels(['x', 'x + z', 'x + z + u', 'x + z'], { denominator: 'pairwise' });
  const added = ['x + z', 'x + z + u', 'x + z + u'].map((right) => fit(data, `y ~ ${right}`).coefficients.at(-1));
  assertClose(statistic, [null, ...added.map((row) => row.statistic ** 2)], 12);
  assertClose(pValue, [null, ...added.map((row) => row.pValue)], 12);
  assert.throws(() => compareModels(['x'], { denominator: 'smallest' }), { code: 'bad-option' });
});

test('rSquaredChange is defined for nested models with one total sum of squares', () => {
  const { rSquared, rSquaredChange } = compareModels(['x', 'x + z', 'z', 'g', '0 + g', 'g + x', '0 + x']);
  const getChange = (index) => rSquared[index] - rSquared[index - 1];
  assertClose(rSquaredChange, [null, getChange(1), getChange(2), null, 0, getChange(5), null], 13, 1);
  assert.equal(compareModels(['offset(x)', 'x']).rSquaredChange[1], null);
});
