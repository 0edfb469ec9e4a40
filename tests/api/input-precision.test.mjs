// Rank allows for the precision of the input, and for no more. The data is simulated, apart from NIST's.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compare, diagnose, fit, predict, selectModels } from 'betahat';
import { exactFit } from '../reference/exact.mjs';
import { column, seeded } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

const mapColumns = (data, convert) =>
  Object.fromEntries(Object.entries(data).map(([name, values]) => [name, convert(values)]));
const toFloat32Array = (values) => Float32Array.from(values);
const roundToFloat32 = (values) => values.map(Math.fround);
const roundTo15Digits = (values) => values.map((value) => Number(value.toPrecision(15)));

function simulateRelations(rowCount) {
  const { normal, uniform } = seeded(21);
  const [a, b] = [column(rowCount, () => 10 + 900 * uniform()), column(rowCount, () => 50 * Math.exp(normal()))];
  const total = a.map((value, row) => value + b[row]);
  return {
    a,
    b,
    total,
    product: a.map((value, row) => value * b[row]),
    shareA: a.map((value, row) => value / total[row]),
    shareB: b.map((value, row) => value / total[row]),
    kelvin: a.map((value) => 273.15 + value / 100),
    revenueA: a.map((value) => 1e6 * value),
    revenueB: b.map((value) => 1e6 * value),
    revenue: total.map((value) => 1e6 * value),
    fee: b.map((value) => value / 20),
    price: a.map((value) => 1e6 + value),
    gross: a.map((value, row) => 1e6 + value + b[row] / 20),
    z: column(rowCount, normal),
    y: a.map((value) => value / 100 + normal()),
  };
}

function assertMatchesExactFit(data, formula, digits = 12) {
  const model = fit(data, formula);
  const terms = model.coefficients.map(({ term }) => term);
  const exact = exactFit(mapColumns(data, Array.from), terms);
  assertClose(fieldsOf(model.coefficients), { estimate: exact.estimates, stdError: exact.stdErrors }, digits);
  return model;
}

for (const [form, convert] of Object.entries({ Float32Array: toFloat32Array, 'Math.fround': roundToFloat32 })) {
  for (const rowCount of [12, 20_000]) {
    describe(`${rowCount} rows through ${form}`, () => {
      const data = mapColumns(simulateRelations(rowCount), convert);

      for (const [kept, aliased, relation] of [
        ['a + b', 'total', 'a + b'],
        ['total + a', 'b', 'total - a'],
        ['revenueA + revenueB', 'revenue', 'revenueA + revenueB'],
        ['gross + price', 'fee'],
        ['shareA', 'shareB', '1 - shareA'],
        ['z', 'I(shareA + shareB)'],
        ['a', 'kelvin'],
        ['total', 'I(a + b)', 'total'],
        ['log(a) + log(b)', 'log(product)'],
        ['product', 'a:b', 'product'],
        ['a:z + b:z', 'z:total', 'a:z + z:b'],
        ['I(a^2) + I(b^2) + I(a * b)', 'I(total^2)'],
        ['scale(a) + scale(b)', 'scale(total)'],
      ]) {
        test(`${aliased} is aliased after ${kept}`, () => {
          const model = fit(data, `y ~ ${kept} + ${aliased}`);
          assert.deepEqual(noteCodes(model), ['aliased']);
          if (relation) assert.ok(model.notes[0].message.endsWith(` = ${relation}.`), model.notes[0].message);
          assertClose(model.coefficients.slice(0, -1), fit(data, `y ~ ${kept}`).coefficients, 9);
          assertClose(predict(model, data).fitted, [...diagnose(model, data).fitted], 12, 1);
        });
      }

      test('a total is an exact fit, and shares span the constant', () => {
        assert.deepEqual(noteCodes(fit(data, 'total ~ a + b')), ['exact-fit']);
        assert.deepEqual(noteCodes(fit(data, 'y ~ 0 + shareA + shareB')), []);
      });

      test('compare finds the total nested in its parts', () => {
        const [, { df, statistic }] = compare(data, ['y ~ total', 'y ~ a + b']).models;
        const [smaller, larger] = [['total'], ['a', 'b']].map((terms) =>
          exactFit(mapColumns(data, Array.from), ['(Intercept)', ...terms]),
        );
        assert.equal(df, 1);
        assertClose(statistic, larger.gainOver(smaller) / larger.sigma ** 2, 4);
      });

      test('selectModels gains nothing from the total beside its parts', () => {
        const { candidates } = selectModels(data, 'y ~ a + b + total');
        assertClose(candidates.at(-1).sse, fit(data, 'y ~ a + b').anova[1].sumSq, 6);
      });
    });
  }
}

test('one Float32Array among doubles is allowed its rounding', () => {
  const data = simulateRelations(30);
  for (const name of ['a', 'total']) {
    assert.deepEqual(noteCodes(fit({ ...data, [name]: toFloat32Array(data[name]) }, 'y ~ a + b + total')), ['aliased']);
  }
});

describe('float32 data that is only ill-conditioned', () => {
  const { normal, uniform, whole } = seeded(22);
  const year = column(60, () => 1995 + whole(30));
  const a = column(60, normal);
  const count = column(60, () => 4e6 + whole(4e6));
  const data = mapColumns(
    {
      year,
      yearSquared: year.map((value) => value ** 2),
      time: column(60, () => 2000 + 20 * uniform()),
      share: column(60, uniform),
      a,
      nearA: a.map((value) => value + 1e-5 * normal()),
      count,
      nearCount: count.map((value, row) => value + Number(row % 20 === 0)),
      y: column(60, normal),
    },
    toFloat32Array,
  );
  const listPowers = (name, degree) => [name, ...column(degree - 1, (i) => `I(${name}^${i + 2})`)].join(' + ');

  for (const right of [
    listPowers('year', 6),
    'year + yearSquared',
    listPowers('time', 8),
    `0 + a + ${listPowers('time', 5)}`,
    'I(time^4) + I(time^3) + I(time^2) + time',
    listPowers('share', 14),
    'a + nearA',
    'count + nearCount',
  ]) {
    test(`keeps every column of ${right}`, () => {
      const model = assertMatchesExactFit(data, `y ~ ${right}`, 11);
      assert.equal(noteCodes(model).includes('uncentered'), right.startsWith('0'));
    });
  }

  test('is no exact fit for one row of 9999999', () => {
    const withOutlier = { a: data.a.with(3, 9_999_999), y: data.y.map((value) => value / 100).with(3, 9_999_999) };
    assertMatchesExactFit(withOutlier, 'y ~ a');
  });
});

describe('the allowance for 15 digits', () => {
  for (const rowCount of [40, 60_000]) {
    const { normal } = seeded(23);
    const tick = column(rowCount, (row) => row);
    const scheduled = tick.map((value) => Number((1.7e9 + 600.125 * value + 0.001).toFixed(3)));
    const y = scheduled.map((value) => value + 5e-6 * normal());

    for (const formula of ['y ~ tick', 'y ~ scheduled']) {
      test(`does not make ${formula} exact on ${rowCount} epoch seconds with 5 µs of jitter`, () => {
        const model = assertMatchesExactFit({ tick, scheduled, y }, formula);
        assert.deepEqual(noteCodes(model), []);
      });
    }

    test(`does not alias ${rowCount} epoch seconds with 5 µs of jitter`, () => {
      assertMatchesExactFit({ scheduled, actual: y, y: column(rowCount, normal) }, 'y ~ scheduled + actual');
    });

    test(`covers ${rowCount} rows that were saved with 15 digits, in all columns or in one`, () => {
      const data = simulateRelations(rowCount);
      for (const saved of [mapColumns(data, roundTo15Digits), { ...data, kelvin: roundTo15Digits(data.kelvin) }]) {
        assert.deepEqual(noteCodes(fit(saved, 'y ~ a + kelvin')), ['aliased']);
        assert.deepEqual(noteCodes(fit(saved, 'y ~ a + b + total')), ['aliased']);
        assert.deepEqual(noteCodes(fit(saved, 'kelvin ~ a')), ['exact-fit']);
      }
    });

    test(`is not needed for relations among ${rowCount} rows that were computed in doubles`, () => {
      const data = simulateRelations(rowCount);
      for (const right of ['a + b + total', 'a + kelvin', 'shareA + shareB', 'log(a) + log(b) + log(product)']) {
        assert.deepEqual(noteCodes(fit(data, `y ~ ${right}`)), ['aliased']);
      }
    });
  }
});
