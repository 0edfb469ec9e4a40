// Deletion statistics and robust errors beside gross outliers, against exact arithmetic. The data is simulated.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { diagnose, fit, predict, selectModels, testHypothesis } from 'betahat';
import { exactFit } from '../reference/exact.mjs';
import { column, rowsOf, seeded } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

const DIGITS = 12;
const MAGNITUDES = [1e4, 9_999_999, 1e11, 1e15];
/** A larger F means a standard error below 1e-20 of its estimate, of which 32-digit arithmetic leaves under 12. */
const MAX_RESOLVED_F = 1e40;
/** Every outlier lies in these first rows. */
const CHECKED_ROW_COUNT = 12;

function simulate(rowCount) {
  const { normal, uniform, whole } = seeded(11);
  const roundToCents = (value) => Math.round(100 * value) / 100;
  const [x, z] = [column(rowCount, () => roundToCents(5 + 2 * normal())), column(rowCount, normal)];
  return {
    x,
    z,
    year: column(rowCount, () => 1995 + whole(30)),
    g: column(rowCount, (row) => 'abc'[row % 3]),
    site: column(rowCount, (row) => `s${row % 30}`),
    w: column(rowCount, () => 0.2 + 3 * uniform()),
    y: x.map((value, row) => roundToCents(1 + 2 * value - z[row] + normal())),
  };
}

/** Each outlier is a column, a row, and a multiple of the magnitude. */
const OUTLIER_SETS = {
  'one y': [['y', 3, 1]],
  'two y in one group': [
    ['y', 3, 1],
    ['y', 6, -0.37],
  ],
  'one x': [['x', 3, 1]],
  'two x': [
    ['x', 3, 1],
    ['x', 7, -0.01],
  ],
  'two x in different groups, and y': [
    ['x', 3, 1],
    ['x', 7, -0.37],
    ['y', 9, 1],
  ],
  'x and z in different rows': [
    ['x', 3, 1],
    ['z', 7, 1],
  ],
  'x and y in different rows': [
    ['x', 3, 1],
    ['y', 7, 1],
  ],
  'x and y in one row': [
    ['x', 3, 1],
    ['y', 3, 2],
  ],
  'x, z and y in one row': [
    ['x', 3, 1],
    ['z', 3, 1],
    ['y', 3, 1],
  ],
};

function createData(rowCount, outliers, magnitude) {
  const data = simulate(rowCount);
  for (const [name, row, multiple] of outliers) data[name][row] = multiple * magnitude;
  return data;
}

function solveExactly(data, formula, weights) {
  const model = fit(data, formula, { weights });
  const terms = model.coefficients.map(({ term }) => term);
  const exact = exactFit(data, terms, data[weights]);
  return { data, formula, weights, model, terms, exact, rows: data.y.map((_, row) => exact.row(row)) };
}

function assertDeletionStatistics({ data, weights, model, exact, rows }) {
  const { dfResidual, sigma } = exact;
  const rank = rows.length - dfResidual;
  assertClose(model, { dfResidual, sigma }, DIGITS);
  assertClose(fieldsOf(model.coefficients), { estimate: exact.estimates, stdError: exact.stdErrors }, DIGITS);
  const diagnostics = diagnose(model, data);
  const residuals = rows.map(({ residual }, row) => residual * Math.sqrt(data[weights]?.[row] ?? 1));
  for (const [row, { leverage, oneLessLeverage, computeDeletedSse }] of rows.slice(0, CHECKED_ROW_COUNT).entries()) {
    const standardized = residuals[row] / sigma / Math.sqrt(oneLessLeverage);
    const studentized = (standardized * sigma) / Math.sqrt(computeDeletedSse() / (dfResidual - 1));
    const expected = {
      standardizedResidual: standardized,
      studentizedResidual: studentized,
      cooksDistance: (standardized ** 2 * leverage) / oneLessLeverage / rank,
      dffits: studentized * Math.sqrt(leverage / oneLessLeverage),
    };
    for (const [name, value] of Object.entries(expected)) {
      assertClose(diagnostics[name][row], value, DIGITS, 0, `${name}[${row}]`);
    }
  }
  const deletedResiduals = rows.map(({ oneLessLeverage }, row) => residuals[row] / oneLessLeverage);
  assertClose(diagnostics.press, Math.hypot(...deletedResiduals) ** 2, DIGITS, 0, 'press');
  assert.deepEqual(noteCodes(diagnostics), []);
}

function assertRobustErrors({ data, formula, weights, terms, exact, rows }, types = ['HC0', 'HC1', 'HC2', 'HC3']) {
  const inflations = {
    HC0: () => 1,
    HC1: () => Math.sqrt(rows.length / exact.dfResidual),
    HC2: (row) => 1 / Math.sqrt(row.oneLessLeverage),
    HC3: (row) => 1 / row.oneLessLeverage,
  };
  for (const standardErrors of types) {
    const computeError = (getInfluence) =>
      Math.hypot(...rows.map((row) => getInfluence(row) * inflations[standardErrors](row)));
    // A stored model must carry all that these digits need.
    const model = JSON.parse(JSON.stringify(fit(data, formula, { weights, standardErrors })));
    assert.ok(!noteCodes(model).includes('leverage-one'));
    const stdErrors = terms.map((_, j) => computeError((row) => row.influence[j]));
    assertClose(fieldsOf(model.coefficients).stdError, stdErrors, DIGITS, 0, `${standardErrors} stdError`);

    const newRows = [0, 1, 2];
    assertClose(
      predict(model, rowsOf(data, newRows)).stdErrorMean,
      newRows.map((other) => computeError((row) => row.computeInfluenceOnFit(other))),
      DIGITS,
      0,
      `${standardErrors} stdErrorMean`,
    );
    const last = terms.length - 1;
    const single = testHypothesis(model, `${terms[last]} = 0`);
    assertClose(single.statistic, (exact.estimates[last] / stdErrors[last]) ** 2, DIGITS, 0, `${standardErrors} F`);
    if (standardErrors !== 'HC0') continue;
    const expectedF = exact.computeHc0Wald(0, last) / 2;
    if (expectedF > MAX_RESOLVED_F) continue;
    const joint = testHypothesis(model, [`${terms[0]} = 0`, `${terms[last]} = 0`]);
    assertClose(joint.statistic, expectedF, DIGITS, 0, 'joint F');
  }
}

for (const [name, outliers] of Object.entries(OUTLIER_SETS)) {
  describe(`outliers: ${name}`, () => {
    for (const [formula, weights] of [
      ['y ~ x'],
      ['y ~ x + z + year', 'w'],
      ['y ~ 0 + x + z'],
      ['y ~ g * x'],
      ['y ~ 0 + g + z + x', 'w'],
      ['y ~ x + I(x^2) + z'],
    ]) {
      for (const magnitude of MAGNITUDES) {
        test(`of ${magnitude} in ${formula}${weights ? ', weighted' : ''}`, () => {
          const problem = solveExactly(createData(24, outliers, magnitude), formula, weights);
          assertDeletionStatistics(problem);
          assertRobustErrors(problem);
        });
      }
    }

    test('of 1e15 on many rows', () => {
      const problem = solveExactly(createData(4500, outliers, 1e15), 'y ~ g * x + z', 'w');
      assertDeletionStatistics(problem);
      assertRobustErrors(problem, ['HC3']);
    });

    test('of 1e15 beside a factor of many levels', () => {
      const problem = solveExactly(createData(120, outliers, 1e15), 'y ~ x + site');
      assertDeletionStatistics(problem);
      assertRobustErrors(problem, ['HC3']);
    });
  });
}

for (const [formula, outliers, magnitude] of [
  ['y ~ x + I(x^2) + I(x^3)', [['x', 3, 1]], 9_999_999],
  ['y ~ year + I(year^2)', [['year', 3, 1]], 99_999_999],
  ['y ~ x * z', OUTLIER_SETS['x, z and y in one row'], 9_999_999],
  ['y ~ x + z', [['w', 3, 1]], 1e20],
]) {
  test(`an outlier of ${magnitude} in ${outliers[0][0]} keeps 12 digits in ${formula}`, () => {
    const problem = solveExactly(createData(24, outliers, magnitude), formula, 'w');
    assertDeletionStatistics(problem);
    assertRobustErrors(problem);
  });
}

test('the fit at the outlier itself has its robust error', () => {
  const data = createData(24, OUTLIER_SETS['one x'], 1e15);
  const { rows } = solveExactly(data, 'y ~ x + z');
  assertClose(
    predict(fit(data, 'y ~ x + z', { standardErrors: 'HC0' }), data).stdErrorMean[3],
    Math.hypot(...rows.map((row) => row.computeInfluenceOnFit(3))),
    DIGITS,
  );
});

test('a square at the limit of extended precision makes no fit exact', () => {
  for (const magnitude of [1e19, 3e19, 1e20, 3e20, 1e21]) {
    const model = fit(createData(10, OUTLIER_SETS['one x'], magnitude), 'y ~ x + I(x^2)');
    assert.ok(model.sigma > 0, `sigma is ${model.sigma} for ${magnitude}`);
  }
});

test('a residual that dwarfs the others is studentized, though its response is ordinary', () => {
  const data = simulate(24);
  data.y = data.x.map((value, row) => 2 * value + (row === 3 ? 1 : 1e-9 * data.z[row]));
  assertDeletionStatistics(solveExactly(data, 'y ~ x'));
});

test('an outlier is reported at its row of the data when other rows are left out', () => {
  const data = createData(24, OUTLIER_SETS['x and y in one row'], 1e15);
  const expected = diagnose(fit(data, 'y ~ x'), data).studentizedResidual;
  const padded = { x: [null, 1e15, ...data.x], y: [1, 7, ...data.y] };
  const { studentizedResidual } = diagnose(fit(padded, 'y ~ x', { exclude: [1] }), padded);
  assertClose(studentizedResidual, [null, null, ...expected], DIGITS);
});

test('a row without which the fit is exact has no studentized residual', () => {
  const x = column(10, (row) => row / 10);
  for (const y of [x.map((value) => 0.3 + 7 * value), x.map(() => 0)]) {
    const data = { x, y: y.with(3, 9_999_999) };
    const { studentizedResidual } = diagnose(fit(data, 'y ~ x'), data);
    assert.deepEqual(
      [...studentizedResidual].map(Number.isNaN),
      x.map((_, row) => row === 3),
    );
  }
});

for (const magnitude of MAGNITUDES) {
  for (const singleRow of [3, 5]) {
    test(`a level of one row (${singleRow}) keeps leverage 1 beside an outlier of ${magnitude} in row 3`, () => {
      for (const level of ['A', 'single']) {
        const data = createData(24, OUTLIER_SETS['one x'], magnitude);
        data.g[singleRow] = level === 'A' ? '0' : level;
        const model = fit(data, 'y ~ x + g', { standardErrors: 'HC3' });
        const diagnostics = diagnose(model, data);
        for (const { notes } of [model, diagnostics]) {
          assert.deepEqual(notes.find(({ code }) => code === 'leverage-one').rows, [singleRow]);
        }
        const otherRows = column(24, (row) => row).filter((row) => row !== singleRow);
        const { rows } = solveExactly(rowsOf(data, otherRows), 'y ~ x + g');
        if (singleRow === 3) continue;
        const expected = Math.hypot(...rows.map((row) => row.influence[1] / row.oneLessLeverage));
        assertClose(model.coefficients[1].stdError, expected, DIGITS);
      }
    });
  }
}

test('a group that is fitted exactly has a robust error of 0 beside an outlier in another', () => {
  const data = createData(24, OUTLIER_SETS['one y'], 9_999_999);
  data.y = data.y.map((value, row) => (data.g[row] === 'b' ? 0.1 * data.x[row] : value));
  const model = fit(data, 'y ~ 0 + g/x', { standardErrors: 'HC1' });
  assertClose(model.coefficients[4], { term: 'g[b]:x', estimate: 0.1, stdError: 0, statistic: null });
  assert.deepEqual(noteCodes(testHypothesis(model, ['g[b]:x = 0', 'g[c]:x = 0'])), ['singular-covariance']);
});

test('a relation that also holds in the ordinary rows stays aliased, and the others keep their robust errors', () => {
  const data = createData(24, OUTLIER_SETS['one x'], 1e15);
  data.total = data.x.map((value, row) => value + data.z[row]);
  const options = { standardErrors: 'HC3' };
  const model = fit(data, 'y ~ x + z + total + year', options);
  assert.deepEqual(noteCodes(model), ['aliased']);
  const expected = fieldsOf(fit(data, 'y ~ x + z + year', options).coefficients).stdError;
  assertClose(fieldsOf(model.coefficients).stdError, expected.toSpliced(3, 0, null), DIGITS);
});

test('selectModels does not take a row of outliers for an exact fit', () => {
  const data = createData(24, OUTLIER_SETS['x and y in one row'], 1e15);
  data.h = column(24, (row) => 'pq'[row % 2]);
  const { best } = selectModels(data, 'y ~ 0 + g + h + x');
  assertClose(best.sse, solveExactly(data, best.formula).exact.sse, 9);
});
