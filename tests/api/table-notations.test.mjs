// Numbers and dates in notations of their own, and cells that would make a misleading factor.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compare, diagnose, fit, predict, readTable } from 'betahat';
import { cellsOf, noteCodes } from './tables.mjs';

const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
const createResponse = (cells) => cells.map((_, row) => (row * 7) % 5);

function createTable(cells, options, delimiter = '\t') {
  const lines = createResponse(cells).map((y, row) => `${y}${delimiter}${quote(cells[row])}`);
  return readTable(`y${delimiter}x\n${lines.join('\n')}`, options);
}

function testParses(cells, expected, notes = []) {
  test(cells.join(' | '), () => {
    const column = createTable(cells).columns[1];
    assert.equal(column.problem?.message, undefined);
    assert.deepEqual([cellsOf(column), noteCodes(column)], [expected, notes]);
  });
}

const testStaysText = (cells) => testParses(cells, cells);

/** In a table with each delimiter, and as strings. */
function testFitThrows(cells, formula, code, message) {
  test(`${formula}: ${cells.join(' | ')}`, () => {
    const forms = [
      { x: cells, y: createResponse(cells) },
      ...[...'\t,;|'].map((delimiter) => createTable(cells, {}, delimiter)),
    ];
    for (const data of forms) assert.throws(() => fit(data, formula), { code, message });
  });
}

describe('powers of 1,000', () => {
  testParses(['$56.7M', '$540K', '($1.1bn)', '$0.5 million', '$25,000'], [56.7e6, 540e3, -1.1e9, 5e5, 25e3], ['unit']);
  testParses(['12', '850', '1.2K', '8.2M', '1B'], [12, 850, 1200, 8.2e6, 1e9], ['unit']);
  testParses(['1.1M', '2.3M', '4.35M'], [1.1e6, 2.3e6, 4.35e6], ['unit']);
  testParses(['1,5 Mio. €', '250 Tsd. €'], [1.5e6, 25e4], ['unit']);
  testParses(['300 K', '310 K', '295 K'], [300, 310, 295], ['unit']);
  testParses(['5m', '7m', '12m'], [5, 7, 12], ['unit']);
  test('beside numbers', () => {
    const [{ min, max }] = fit({ x: [850, '1.2K', 300, '2M', 12], y: [1, 2, 3, 4, 5] }, 'y ~ x').predictors;
    assert.deepEqual([min, max], [12, 2e6]);
  });
  testStaysText(['5K', '10K', '5K', '10K']);
  testStaysText(['12A', '12B', '14B', '15B']);
  testFitThrows(['45k', '60k', '52', '71k'], 'y ~ x', 'bad-cell', /"52" in row 3/);
});

describe('durations and lengths', () => {
  testParses(['1:02:11', '0:58:30', '27:00:00.5', '-0:00:09'], [3731, 3510, 97200.5, -9], ['unit']);
  testParses(['3:05', '12:40', '121:05'], [185, 760, 7265], ['unit']);
  testParses(['58:30', '1:02:11', '59:01'], [3510, 3731, 3541], ['unit']);
  testParses(['1:02.34', '0:59.8'], [62.34, 59.8], ['unit']);
  testParses(['12:10 AM', '9:30 am', '12:05 PM', '2:30 p.m.'], [10, 570, 725, 870], ['unit']);
  testParses(['2h 22min', '45m', '2h', '1h30', '2h'], [142, 45, 120, 90, 120], ['unit']);
  testParses(['1m 30.5s', '45 s', '1h 0m 2s'], [90.5, 45, 3602], ['unit']);
  testStaysText(['08:00', '12:00', '08:00', '12:00', '16:00', '16:00']);
  testFitThrows(['9:30', '9:45:10', '10:02:00', '11:15:30'], 'y ~ x', 'bad-cell', /"9:30" in row 1/);
  testParses([`5'11"`, "6'", "5' 4", '5 ft 10 in', '5′7.5″', "6'0''"], [71, 72, 64, 70, 67.5, 72], ['unit']);
  testParses([`5'9"`, `5'9"`, `6'1"`, `6'1"`], [69, 69, 73, 73], ['unit']);
  testFitThrows([`5'9"`, `6'1"`, '5.5', `5'4"`], 'y ~ x', 'bad-cell', /"5\.5" in row 3/);
});

describe('periods', () => {
  const notes = ['two-digit-year'];
  testParses(['Nov-20', 'Dec-20', 'Jan-21', 'Feb-21'], ['2020-11-01', '2020-12-01', '2021-01-01', '2021-02-01'], notes);
  testParses(['Dec-98', 'Dec-99', 'Dec-00'], ['1998-12-01', '1999-12-01', '2000-12-01'], notes);
  testParses(["Mar '21", "Mar '22"], ['2021-03-01', '2022-03-01'], notes);
  testParses(['21-Jan', '21-Feb', '21-Mar'], ['2021-01-01', '2021-02-01', '2021-03-01'], notes);
  testStaysText(['Jan-29', 'Jan-30', 'Jan-31', 'Feb-01']);
  testStaysText(['Nov 15', 'Dec 15', 'Jan 15', 'Feb 15']);
  testParses(
    ['2020-Q1', '2020Q2', 'Q3 2020', '4Q2020', '2021q1'],
    ['2020-01-01', '2020-04-01', '2020-07-01', '2020-10-01', '2021-01-01'],
  );
  testParses(['2020M01', '2020-M11', '2021-H2'], ['2020-01-01', '2020-11-01', '2021-07-01']);
  testParses(['2020-W01', '2020-W53', '2021-W01'], ['2019-12-30', '2020-12-28', '2021-01-04']);
  testStaysText(['Q1', 'Q2', 'Q10', 'Q120']);
});

describe('marks around numbers', () => {
  testParses(['="7"', '="08"', '="1,200.5"'], [7, 8, 1200.5]);
  test('="7" with no quotes around it', () =>
    assert.deepEqual(cellsOf(readTable('x,y\n="1,200.5",1\n="7",2').columns[0]), [1200.5, 7]));
  testParses(['1', ':', '---', '***', '#NULL!', '.a', '.Z', '…', ': c', '(X)'], [1, ...Array(9).fill(null)]);
  testStaysText(['**', '***', '**']);
  const notes = ['flagged-numbers'];
  testParses(['2.1', '3.9 b', '7.8 ep', '10.1p'], [2.1, 3.9, 7.8, 10.1], notes);
  testParses(['1,204,000[3]', '950[a]', '12*', '7.5†', '8 (e)', '9²', '15'], [1204000, 950, 12, 7.5, 8, 9, 15], notes);
  testParses(['5%*', '6%', '7% p'], [5, 6, 7], notes);
  testFitThrows(['1', '2', '10²', '5'], 'y ~ x', 'bad-cell', /"10²"/);
  testFitThrows(['60', '45', '5 s', '30'], 'y ~ x', 'bad-cell', /"5 s"/);
  testStaysText(['1', '2a', '2b', '2a', '2b']);
});

describe('two readings of a mark', () => {
  testFitThrows(
    ['650', '850', '1.200', '2.350'],
    'y ~ x',
    'ambiguous',
    /"1\.200" in row 3 is 1\.2 or 1200.*option decimal/,
  );
  testFitThrows(['$85', '$1.234', '$2.345'], 'y ~ x', 'ambiguous', /1\.234 or 1234/);
  testParses(['1.125', '2', '0', '3.375'], [1.125, 2, 0, 3.375]);
  testParses(['850', '1.200', '12.5'], [850, 1.2, 12.5]);
  test('decimal points elsewhere do not explain 850 beside 1.200', () => {
    assert.equal(readTable('x,y\n850,2.5\n1.200,3.5').columns[0].problem.option, 'decimal');
    assert.deepEqual(cellsOf(readTable('x;y\n850;2,5\n1.200;3,5').columns[0]), [850, 1200]);
  });

  const choices = ['1', '1,2', '3', '2,4', '2', '1,3'];
  testFitThrows(
    choices,
    'y ~ x',
    'ambiguous',
    /"1,2" in row 2 is the number 1\.2 or a list of two codes.*option kinds/,
  );
  test('the option kinds settles that', () => {
    assert.deepEqual(cellsOf(createTable(choices, { kinds: { x: 'numeric' } }).columns[1]), [1, 1.2, 3, 2.4, 2, 1.3]);
    assert.deepEqual(cellsOf(createTable(choices, { kinds: { x: 'categorical' } }).columns[1]), choices);
  });
  testParses(['1', '1,5', '2,5', '4'], [1, 1.5, 2.5, 4]);
  testParses(['1', '1,2', '3,1', '2,4'], [1, 1.2, 3.1, 2.4]);
});

describe('levels are neither merged nor made up', () => {
  const repeat = (cells) => [...cells, ...cells];
  const codes = [
    ['3.1', '3.10', '3.9'],
    ['010', '10', '20'],
    ['1234567890123456789', '1234567890123456790', '7'],
    ['123456789012345678901', '123456789012345678902', '7'],
  ];
  for (const cells of codes.map(repeat)) {
    testFitThrows(cells, 'y ~ factor(x)', 'ambiguous', /one number but may be two levels.*option kinds/);
    test(`${cells[0]} as a number, or as the option kinds says`, () => {
      assert.equal(fit(createTable(cells), 'y ~ x').n, 6);
      const countLevels = (kind) =>
        fit(createTable(cells, { kinds: { x: kind } }), 'y ~ factor(x)').coefficients.length;
      assert.deepEqual(['categorical', 'numeric'].map(countLevels), [3, 2]);
      assert.throws(() => compare(createTable(cells), ['y ~ 1', 'y ~ factor(x)']), { code: 'ambiguous' });
    });
  }
  test('big integers', () => {
    const x = BigInt64Array.from(repeat([2n ** 60n, 2n ** 60n + 1n, 7n]));
    assert.throws(() => fit({ x, y: createResponse([...x]) }, 'y ~ factor(x)'), { code: 'ambiguous' });
  });
  test('3 and 3.0 are one level', () =>
    assert.equal(fit(createTable(['3', '3.0', '1.50', '1.50', '2.5']), 'y ~ factor(x)').coefficients.length, 3));

  for (const cells of [
    ['A/A', 'A/a', 'B/B'],
    ['AaBb', 'AABB', 'ccdd'],
    ['Adh/Adh', 'Adh/adh', 'x'],
  ]) {
    testFitThrows(repeat(cells), 'y ~ x', 'ambiguous', /ignoreCase/);
  }
  testParses(
    ['Yes/No', 'yes/no', 'Yes/No', 'Aaron', 'aaron', 'Aaron'],
    ['Yes/No', 'Yes/No', 'Yes/No', 'Aaron', 'Aaron', 'Aaron'],
    ['merged-levels'],
  );

  const weights = ['9 st 4 lb', '11 st 0 lb', '8 st 13 lb', '12 st 7 lb', '9 st 4 lb', '14 st 1 lb'];
  testFitThrows(
    weights,
    'y ~ x',
    'ambiguous',
    /5 different texts in 6 rows.*numbers in a notation that cannot be read, or levels.*option kinds/,
  );
  testFitThrows(['ID1', 'ID2', 'ID3', 'ID4', 'ID5', 'ID5'], 'y ~ x', 'ambiguous', /5 different texts/);
  test('unless factor() or the option kinds asks for them', () => {
    assert.equal(fit(createTable(weights), 'y ~ factor(x)').dfResidual, 1);
    assert.equal(fit(createTable(weights, { kinds: { x: 'categorical' } }), 'y ~ x').dfResidual, 1);
  });
  test('subjects of a paired design are levels', () => {
    const x = repeat(['S1', 'S2', 'S3', 'S4', 'S5', 'S6']);
    for (const data of [createTable(x), { x, y: createResponse(x) }]) assert.equal(fit(data, 'y ~ x').dfResidual, 6);
  });
});

describe('new data is read as the fitted data was', () => {
  // Each model is y = x, so a prediction shows the number that was read.
  const fitIdentity = (cells, options) => {
    const { values } = createTable(cells, options).columns[1];
    const table = createTable(cells, options);
    table.columns[0].values = values;
    return fit(table, 'y ~ x');
  };
  const createForms = (cells, options) => [{ x: cells }, createTable(cells, options)];
  function testPredicts(name, model, cells, expected, options) {
    test(name, () => {
      for (const data of createForms(cells, options)) {
        assert.deepEqual(
          Array.from(predict(model(), data).fitted, (value) => Number(value.toPrecision(12))),
          expected,
        );
      }
    });
  }
  const fractions = () => fitIdentity(['5%', '12%', '15%'], { percent: 'fraction' });
  testPredicts('percents as fractions', fractions, ['10%', '1.125%', '0.5%'], [0.1, 0.01125, 0.005]);
  testPredicts('percents as numbers', () => fitIdentity(['5%', '12%', '15%']), ['10%', '7%'], [10, 7], {
    percent: 'fraction',
  });
  testPredicts('numbers with no unit', () => fitIdentity(['1 kg', '2 kg', '4 kg']), ['3', '5'], [3, 5]);
  testPredicts('suffixes', () => fitIdentity(['$1.5M', '$800K', '$2M']), ['$3M', '$900K'], [3e6, 9e5]);
  testPredicts('kelvins', () => fitIdentity(['300 K', '310 K', '295 K']), ['305K', '280K'], [305, 280]);
  testPredicts('metres', () => fitIdentity(['300 m', '900 m', '2000 m']), ['1.5K', '2K'], [1500, 2000]);
  testPredicts('hours', () => fitIdentity(['1h 30m', '45m', '2h']), ['3h', '1h'], [180, 60]);
  testPredicts('durations', () => fitIdentity(['1:02:11', '0:58:30', '1:30:00']), ['1:00:00', '2:00:01'], [3600, 7201]);

  for (const [fitted, cells] of [
    [
      ['1 kg', '2 kg', '4 kg'],
      ['3 lb', '5 lb'],
    ],
    [
      ['1', '2', '4'],
      ['2024-01-05', '2024-02-05'],
    ],
    [
      ['2024-01-05', '2024-02-05', '2024-04-05'],
      ['2025', '2026'],
    ],
    [
      ['$1', '$2', '$4'],
      ['€3', '€5'],
    ],
    [
      ['0.1', '0.2', '0.4'],
      ['30%', '50%'],
    ],
    [
      ['1:02:11', '0:58:30', '1:30:00'],
      ['1:10', '1:20'],
    ],
  ]) {
    test(`${cells[0]} is not ${fitted[0]}`, () => {
      for (const data of createForms(cells))
        assert.throws(() => predict(fitIdentity(fitted), data), { code: 'bad-cell' });
    });
  }
  test('a mistyped number is not taken for one with a unit', () => {
    const model = fitIdentity(['1', '2', '4']);
    for (const x of ['1o', '1oo', '2l', '3e', '7q'])
      assert.throws(() => predict(model, { x: [x] }), { code: 'bad-cell' });
    assert.equal(predict(model, { x: ['3 kg'] }).fitted[0], predict(model, { x: [3] }).fitted[0]);
  });
  test('a point that may group thousands', () => {
    assert.throws(() => predict(fitIdentity(['1.250,5', '900', '70']), readTable('x\n1.200')), { code: 'ambiguous' });
  });
  test('fitted levels that a table reads as dates', () => {
    const cells = ['2020-Q1', '2020-Q2', '2020-Q1', '2020-Q2'];
    const model = fit(createTable(cells, { kinds: { x: 'categorical' } }), 'y ~ x');
    assert.deepEqual(predict(model, createTable(cells)).fitted, predict(model, { x: cells }).fitted);
  });
});

describe('a bad cell in an excluded row', () => {
  const cells = ['1', '2', '4O', '4', '5', '7'];
  const y = createResponse(cells);
  const expected = fit({ x: [1, 2, 4, 5, 7], y: y.toSpliced(2, 1) }, 'y ~ x').sigma;
  const forms = { table: createTable(cells), strings: { x: cells, y }, objects: { x: [1, 2, {}, 4, 5, 7], y } };
  for (const [name, data] of Object.entries(forms)) {
    test(`does not block ${name}`, () => {
      const model = fit(data, 'y ~ x', { exclude: [2] });
      assert.equal(model.sigma, expected);
      assert.equal(diagnose(model, data).residual.length, 6);
      assert.equal(compare(data, ['y ~ 1', 'y ~ x'], { exclude: [2] }).n, 5);
      assert.throws(() => fit(data, 'y ~ x', { exclude: [3] }), { code: 'bad-cell' });
    });
  }
  test('does not hide an ambiguity', () => {
    assert.throws(() => fit(createTable(['1,200', 'oops', '2,350', '3,100', '4,000']), 'y ~ x', { exclude: [1] }), {
      code: 'ambiguous',
    });
  });
  test('also past the rows that the problem lists', () => {
    const many = Array.from({ length: 4000 }, (_, row) => (row < 1500 ? 'oops' : String(row)));
    const createRange = (length) => Array.from({ length }, (_, row) => row);
    assert.equal(fit(createTable(many), 'y ~ x', { exclude: createRange(1500) }).n, 2500);
    assert.throws(() => fit(createTable(many), 'y ~ x', { exclude: createRange(1499) }), { code: 'bad-cell' });
  });
});
