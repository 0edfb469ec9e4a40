// The expected values of the first tests are R's, from tests/reference/assumptions.R.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { diagnose, fit, testAssumption } from 'betahat';
import { column, seeded } from '../reference/random.mjs';
import { assertClose } from './close.mjs';

const { sets, cases, simulation } = JSON.parse(
  readFileSync(new URL('../reference/fixtures/assumptions.json', import.meta.url), 'utf8'),
);
const TEST_NAMES = [...new Set(cases[0].tests.map(([name]) => name))];
const runTest = (data, formula, name, options) => testAssumption(fit(data, formula), data, name, options);

function assertUndefined({ pValue, notes }, reason) {
  assert.equal(pValue, null);
  assert.deepEqual(
    notes.map(({ code }) => code),
    ['undefined-test'],
  );
  assert.match(notes[0].message, reason);
}

for (const { set, formula, options, tests } of cases) {
  describe(`${formula} on ${set}`, () => {
    const data = sets[set];
    const model = fit(data, formula, { ...options });
    for (const [name, testOptions, expected] of tests) {
      test(`${name} ${JSON.stringify(testOptions ?? {})}`, () => {
        assertClose(testAssumption(model, data, name, testOptions), { ...expected, notes: [] }, 9, 1e-3);
      });
    }

    test('the alternatives of durbin-watson share one distribution', () => {
      const [greater, less, twoSided] = ['greater', 'less', 'two-sided'].map(
        (alternative) => testAssumption(model, data, 'durbin-watson', { alternative }).pValue,
      );
      assertClose([greater + less, twoSided], [1, 2 * Math.min(greater, less)]);
    });

    test('the statistics that diagnose also returns are identical', () => {
      const { durbinWatson, breuschPagan, shapiroWilk, cooksDistance } = diagnose(model, data);
      const getStatistic = (name) => testAssumption(model, data, name).statistic;
      assert.deepEqual(['durbin-watson', 'breusch-pagan', 'shapiro-wilk'].map(getStatistic), [
        durbinWatson,
        breuschPagan.statistic,
        shapiroWilk.statistic,
      ]);
      assertClose(getStatistic('cooks-distance'), Math.max(...cooksDistance.filter(Number.isFinite)));
    });
  });
}

test('durbin-watson on three rows follows the arcsine law', () => {
  // The eigenvalues are 1 and 3, so d = 1 + 2 sin²θ for a uniform angle θ. Here d = 15/14.
  const result = runTest({ y: [1, 2, 4] }, 'y ~ 1', 'durbin-watson');
  assertClose(result, { statistic: 15 / 14, expected: 2, pValue: (2 / Math.PI) * Math.asin(Math.sqrt(1 / 28)) }, 12);
});

test('durbin-watson resolves both far tails', () => {
  const runSeries = (getValue, alternative) =>
    runTest({ y: column(60, getValue) }, 'y ~ 1', 'durbin-watson', { alternative }).pValue;
  for (const pValue of [runSeries((row) => row, 'greater'), runSeries((row) => (-1) ** row, 'less')])
    assert.ok(pValue > 1e-200 && pValue < 1e-20, String(pValue));
});

test('durbin-watson on a million rows has the moments of the closed form', () => {
  const n = 1_000_000;
  const random = seeded(1);
  const data = { y: Float64Array.from({ length: n }, random.normal) };
  const { statistic, expected, pValue } = runTest(data, 'y ~ 1', 'durbin-watson', { alternative: 'two-sided' });
  assertClose(expected, 2);
  // Von Neumann's variance. A z test of a mean with standard error 1 gives the normal tail.
  const z = (statistic - 2) / Math.sqrt((4 * (n - 2)) / (n * n - 1));
  assertClose(pValue, fit({ y: [z - 1, z + 1] }, 'y ~ 1', { distribution: 'z' }).coefficients[0].pValue, 9);
});

test('a statistic that is 0 but for rounding is 0', () => {
  const x = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6];
  // The squared residuals are symmetric about the middle of x, and the residuals are orthogonal to x.
  const symmetric = { x, y: [1.1, -0.3, -0.8, -0.8, -0.3, 1.1].map((error, row) => 0.7 * x[row] + error) };
  const zero = { statistic: 0, pValue: 1 };
  assertClose(diagnose(fit(symmetric, 'y ~ x'), symmetric).breuschPagan, zero);
  for (const name of ['breusch-pagan', 'brown-forsythe']) assertClose(runTest(symmetric, 'y ~ x', name), zero);
  const shifted = { x: [-0.3, -0.1, 0.1, 0.3], y: [0.4, 0.6, 0.8, 1] };
  assert.equal(diagnose(fit(shifted, 'y ~ 0 + x'), shifted).durbinWatson, 0);
  assertClose(runTest({ y: [0, 0.1, 0.1, 0.1, 0.1, 0.2] }, 'y ~ 1', 'jarque-bera'), zero);
});

test('a residual that is 0 but for rounding is 0, and so is its influence', () => {
  for (const [data, row] of [
    [{ x: [0.1, 0.2, 0.3, 0.4, 2], y: [0.2, 0.1, 0.1, 0.2, 0.15] }, 4],
    [{ x: [1, 2, 3, 4, 5, 6, 7], y: [0.2, 0.1, 0.3, 0.4, 0.6, 0.5, 0.7] }, 3],
  ]) {
    const diagnostics = diagnose(fit(data, 'y ~ x'), data);
    for (const name of ['residual', 'standardizedResidual', 'studentizedResidual', 'cooksDistance', 'dffits'])
      assert.equal(diagnostics[name][row], 0, name);
  }
});

test('an undefined test says why', () => {
  const x = [1, 2, 3, 4, 5, 6];
  const data = { x, g: [...'aabbcc'], y: [1, 3, 2, 7, 4, 5], square: x.map((value) => value * value) };
  for (const name of TEST_NAMES) assertUndefined(runTest(data, 'I(2 * x) ~ x', name), /fit is exact/);
  for (const name of ['durbin-watson', 'cooks-distance'])
    assertUndefined(runTest(data, 'y ~ poly(x, 4)', name), /design fixes/);
  assertUndefined(runTest(data, 'y ~ 1', 'breusch-pagan'), /no predictor/);
  for (const name of ['white', 'reset']) assertUndefined(runTest(data, 'y ~ 1', name), /no column/);
  assertUndefined(runTest(data, 'y ~ g', 'reset'), /no column/);
  assertUndefined(runTest(data, 'square ~ x', 'reset'), /exact fit/);
  assertUndefined(runTest(data, 'y ~ poly(x, 3)', 'white'), /no residual degrees/);
  assertUndefined(runTest(data, 'y ~ x', 'breusch-godfrey', { order: 4 }), /no residual degrees/);
  assertUndefined(runTest(data, 'y ~ 1', 'brown-forsythe'), /one group/);
  assertUndefined(runTest(data, 'y ~ x', 'brown-forsythe', { groupBy: 'g' }), /do not vary/);
  assertUndefined(runTest(data, 'y ~ x', 'anderson-darling'), /8 rows/);
  assertUndefined(runTest(sets.sleep, 'extra ~ group + ID', 'breusch-pagan', { replicates: 99 }), /design fixes/);
});

test('anderson-darling survives a residual whose tail probability underflows', () => {
  const y = column(2000, (row) => (row === 0 ? 1e6 : row % 7));
  // nortest::ad.test
  assertClose(runTest({ y }, 'y ~ 1', 'anderson-darling').statistic, 772.14206262507, 10);
});

test('a Monte Carlo p-value agrees with R’s refits of simulated responses', () => {
  const { set, formula, options, pValues, replicateCount } = simulation;
  const model = fit(sets[set], formula, options);
  for (const [name, expected] of Object.entries(pValues)) {
    const { pValue } = testAssumption(model, sets[set], name, { replicates: replicateCount });
    const standardError = Math.sqrt((2 * expected * (1 - expected)) / replicateCount);
    assert.ok(Math.abs(pValue - expected) < 3 * standardError, `${name}: ${pValue}, not ${expected}`);
  }
});

test('the seed alone decides a Monte Carlo p-value', () => {
  const [unseeded, first, second] = [undefined, 1, 2 ** 32 - 1].map(
    (seed) => runTest(sets.mtcars, 'mpg ~ wt + hp', 'breusch-pagan', { replicates: 999, seed }).pValue,
  );
  assert.equal(unseeded, first);
  assert.notEqual(first, second);
});

test('bad input is a BetahatError', () => {
  const data = { ...sets.mtcars, partial: sets.mtcars.cyl.with(4, null) };
  const model = fit(data, 'mpg ~ wt');
  for (const [name, options, code] of [
    ['levene', undefined, 'bad-option'],
    ['constructor', undefined, 'bad-option'],
    ['white', { order: 2 }, 'bad-option'],
    ['durbin-watson', { alternative: 'positive' }, 'bad-option'],
    ['breusch-godfrey', { order: 0 }, 'bad-option'],
    ['shapiro-wilk', { replicates: 1.5 }, 'bad-option'],
    ['brown-forsythe', { groupBy: 'gear' }, 'unknown-column'],
    ['brown-forsythe', { groupBy: 'partial' }, 'bad-value'],
  ]) {
    assert.throws(() => testAssumption(model, data, name, options), { name: 'BetahatError', code }, name);
  }
  // The second has a row that the fit dropped.
  const gapModel = fit(data, 'mpg ~ partial');
  for (const name of TEST_NAMES) {
    assert.throws(() => testAssumption(model, { ...data, mpg: data.hp }, name), { code: 'bad-value' }, name);
    assert.throws(() => testAssumption(gapModel, { ...data, partial: data.cyl }, name), { code: 'bad-value' }, name);
  }
  const wide = Object.fromEntries(column(65, (index) => [`x${index}`, column(80, seeded(index).normal)]));
  assert.throws(() => runTest(wide, 'x0 ~ .', 'white'), { code: 'too-large' });
});
