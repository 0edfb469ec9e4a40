// The note for relations that hold only to the typed decimals. The data is simulated.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { fit } from 'betahat';
import { column, seeded } from '../reference/random.mjs';

const roundColumn = (values, decimals) => values.map((value) => Number(value.toFixed(decimals)));

/** The equation in each `near-collinear` note. */
const findRelations = (data, formula, options) =>
  fit(data, formula, options)
    .notes.filter(({ code }) => code === 'near-collinear')
    .map(({ message }) => message.split(' to within')[0]);

function simulateRounded(rowCount) {
  const { normal, uniform } = seeded(31);
  const [a, b, c] = [1000, 500, 800].map((scale) => column(rowCount, () => scale * uniform()));
  const total = a.map((value, row) => value + b[row]);
  const toPercent = (values) => values.map((value, row) => (100 * value) / (total[row] + c[row]));
  const roundToDigits = (values) => values.map((value) => Number(value.toPrecision(4)));
  const fee = column(rowCount, () => uniform());
  return {
    ...{ a: roundColumn(a, 2), b: roundColumn(b, 2), total: roundColumn(total, 2) },
    ...{ exactA: a, exactB: b, shortA: roundToDigits(a), shortB: roundToDigits(b), shortTotal: roundToDigits(total) },
    ...{ p: roundColumn(toPercent(a), 1), q: roundColumn(toPercent(b), 1), r: roundColumn(toPercent(c), 1) },
    ...{ i: roundColumn(toPercent(a), 0), j: roundColumn(toPercent(b), 0), k: roundColumn(toPercent(c), 0) },
    fee: roundColumn(fee, 2),
    gross: roundColumn(
      a.map((value, row) => value + fee[row]),
      2,
    ),
    taxed: roundColumn(
      a.map((value) => 1.0825 * value),
      2,
    ),
    g: column(rowCount, (row) => 'uvw'[row % 3]),
    w: column(rowCount, () => 1 + 9 * uniform()),
    z: column(rowCount, normal),
    y: column(rowCount, normal),
  };
}

for (const rowCount of [20, 200, 20_000]) {
  describe(`on ${rowCount} rows`, () => {
    const data = simulateRounded(rowCount);
    for (const [right, ...relations] of [
      ['a + b + total', 'total = a + b'],
      ['total + z + g + a + b', 'b = total - a'],
      ['0 + a + b + total', 'total = a + b'],
      ['0 + g + p + q + r', 'r = 100 - p - q'],
      ['exactA + exactB + total', 'total = exactA + exactB'],
      ['shortA + shortB + shortTotal', 'shortTotal = shortA + shortB'],
      ['i + j + k', 'k = 100 - i - j'],
      ['gross + a + fee', 'fee = gross - a'],
      ['a + taxed', 'taxed = 1.0825*a'],
      ['a + b + total + p + q + r + z', 'total = a + b', 'r = 100 - p - q'],
      ['a + b + z'],
    ]) {
      test(`${right} gives ${relations.join(' and ') || 'no note'}`, () => {
        assert.deepEqual(findRelations(data, `y ~ ${right}`), relations);
        assert.deepEqual(findRelations(data, `y ~ ${right}`, { weights: 'w' }), relations);
      });
    }

    test('cents in a Float32Array give the note too', () => {
      const [a, b, total] = [data.a, data.b, data.total].map((values) => Float32Array.from(values));
      assert.deepEqual(findRelations({ a, b, total, y: data.y }, 'y ~ a + b + total'), ['total = a + b']);
    });
  });
}

test('the note names its column, gives the difference, and leaves the column in the model', () => {
  const data = simulateRounded(200);
  const { notes, coefficients } = fit(data, 'y ~ a + b + total');
  const differences = data.total.map((value, row) => value - data.a[row] - data.b[row]);
  const rms = Math.hypot(...differences) / Math.sqrt(200);
  assert.equal(notes[0].column, 'total');
  assert.ok(notes[0].message.includes(`difference ${Number(rms.toPrecision(2))})`), notes[0].message);
  assert.ok(Number.isFinite(coefficients[3].estimate));
});

/** Each makes the predictors of `rowCount` rows. */
const UNRELATED_DESIGNS = {
  'correlated measurements': (rowCount, { normal, pick }) => {
    const [noise, decimals] = [pick([0.03, 0.1, 0.3, 1]), pick([1, 2, 3])];
    const common = column(rowCount, normal);
    return column(4, () =>
      roundColumn(
        common.map((value) => 50 + 10 * (value + noise * normal())),
        decimals,
      ),
    );
  },
  'correlated ratings': (rowCount, { normal, pick }) => {
    const [noise, top] = [pick([0.1, 0.3, 1]), pick([5, 7, 10])];
    const common = column(rowCount, normal);
    const rate = (value) => Math.max(1, Math.min(top, Math.round(top / 2 + (top / 4) * (value + noise * normal()))));
    return column(4, () => common.map(rate));
  },
  'small integers': (rowCount, { whole, pick }) => {
    const limit = pick([2, 4, 10, 20]);
    return column(4, () => column(rowCount, () => whole(limit)));
  },
  'a column and its square': (rowCount, { whole, pick }) => {
    const [start, span] = [pick([0, 20, 60, 1900]), pick([20, 50, 120])];
    const x = column(rowCount, () => start + whole(span));
    return [x, x.map((value) => value ** 2)];
  },
  'a year and a smooth trend': (rowCount, { pick }) => {
    const growth = pick([0.001, 0.003, 0.01]);
    return [column(rowCount, (row) => 1950 + row), column(rowCount, (row) => Math.round(1e6 * (1 + growth) ** row))];
  },
  'a total with a further part': (rowCount, { uniform }) => {
    const [a, b] = column(2, () => column(rowCount, () => 1000 * uniform()));
    return [a, b, a.map((value, row) => value + b[row] + uniform())].map((values) => roundColumn(values, 2));
  },
};

for (const [name, createPredictors] of Object.entries(UNRELATED_DESIGNS)) {
  test(`there is no note for ${name}`, () => {
    const random = seeded(32);
    for (let trial = 0; trial < 400; trial++) {
      const rowCount = random.pick([6, 8, 12, 20, 50, 200]);
      const predictors = createPredictors(rowCount, random).map((values, j) => [`x${j}`, values]);
      const data = { ...Object.fromEntries(predictors), y: column(rowCount, random.normal) };
      assert.deepEqual(findRelations(data, 'y ~ .'), [], `trial ${trial} on ${rowCount} rows`);
    }
  });
}
