import assert from 'node:assert/strict';
import { test } from 'node:test';
import { predict } from 'betahat';
import fc from 'fast-check';
import { load } from './load.mjs';
import { contextFor, studyRows } from './study.mjs';

const { applyPaste, predictNewRows, splitLine } = await load(
  'web/results/predict-rows.ts',
  'web/results/paste-rows.ts',
  'web/results/new-rows.ts',
);

// By hand: the line is 2.2 + 0.6x.
const LINE = 'x\ty\n1\t2\n2\t4\n3\t5\n4\t4\n5\t5';
const getFitted = (details) => [...details.prediction.value.fitted];
const getInvalidCells = ({ rowErrors }) => rowErrors.map(({ row, names }) => `${row}:${names}`);
const createColumnData = (cells) => `x\ty\n${cells.map((cell, row) => `${cell}\t${(row * row) % 7}`).join('\n')}`;

function assertFitted(details, expected) {
  const rounded = getFitted(details).map((value) => Number(value.toPrecision(12)));
  assert.deepEqual(rounded, expected);
}

test('a default cell shows the value that it uses', () => {
  const cases = [
    [[2011, 2014, 2017, 2020], '2015.5', 2015.5],
    [[1, 2, 4], '2.33333', 2.33333],
    [['1,5', '2', '-8'], '-1,5', -1.5],
    [[1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.4], '1000000000.2333', 1000000000.2333],
    [[-0.3, 0.1, 0.2], '0', 0],
    [['13/01/2024', '14/01/2024', '16/01/2024'], '2024-01-14', 19_736],
    [['2024-01-14 06:00', '2024-01-14 07:00', '2024-01-14 23:10'], '2024-01-14 12:00:00', 19_736.5],
  ];
  for (const [cells, text, value] of cases) {
    const { cellTexts, typed } = predictNewRows(contextFor(createColumnData(cells), 'y ~ x'), []);
    assert.deepEqual([cellTexts, typed], [[[text]], [{ x: value }]]);
  }
});

test('typing what the default row shows changes no digit of its prediction', () => {
  const formulas = [
    'conc ~ time * sex + day',
    'conc ~ dose + factor(dose)',
    'conc ~ factor(day)',
    'conc ~ w + factor(2 * dose)',
    'conc ~ third + time',
    'conc ~ I(1 / (dose - mean(dose))) + site',
  ];
  const rows = studyRows(50).map((row) => ({ ...row, third: row.time / 3 }));
  for (const formula of formulas) {
    const context = contextFor(rows, formula, { weights: 'twice' });
    const details = predictNewRows(context, []);
    assert.ok(Number.isFinite(getFitted(details)[0]), formula);
    const retyped = Object.fromEntries(details.inputs.map(({ name }, index) => [name, details.cellTexts[0][index]]));
    assert.deepEqual(predictNewRows(context, [retyped]).prediction, details.prediction, formula);
  }
});

test('a column that is both a number and a factor starts at the reference level', () => {
  const context = contextFor('x,y\n1,1\n1,3\n4,6\n4,8', 'y ~ x + factor(x)', { reference: { x: 4 } });
  const details = predictNewRows(context, [{}, { x: '1' }, { x: '2.5' }]);
  assertFitted(details, [7, 2, Number.NaN]);
  assert.deepEqual(getInvalidCells(details), ['2:x']);
});

test('an invalid cell is reported, and affects only its own row', () => {
  const invalid = ['abc', '', 'NA', '5%', '1,500', '1e400', '2024-01-01', '1/2'];
  const context = contextFor(LINE, 'y ~ x');
  for (const text of invalid) {
    const details = predictNewRows(context, [{ x: '1' }, { x: text }, { x: 3 }]);
    assertFitted(details, [2.8, Number.NaN, 4]);
    assert.deepEqual(getInvalidCells(details), ['1:x']);
  }
});

test('values outside the domain of the formula, unknown levels and negative weights are reported', () => {
  const context = contextFor(studyRows(), 'conc ~ log(time) + I(1 / dose) + sex + site', { weights: 'w' });
  const rows = [
    { time: '0' },
    { dose: '0' },
    { sex: 'X', site: 'moon' },
    { w: '-1' },
    { sex: 'm', site: 'East' },
    { site: 'East' },
  ];
  const details = predictNewRows(context, rows);
  assert.deepEqual(getInvalidCells(details), ['0:time', '1:dose', '2:sex', '2:site', '3:w', '4:sex']);
  assert.deepEqual(getFitted(details).map(Number.isNaN), [true, true, true, true, true, false]);
  assert.deepEqual(details.prediction.value.notes, []);
  // The working and the R script predict from these rows.
  assert.equal(predict(context.model, details.typed).fitted[5], getFitted(details)[5]);
});

test('all invalid cells among 10,000 rows are found', () => {
  const context = contextFor(LINE, 'y ~ log(x - 0.5)');
  const rows = Array.from({ length: 10_000 }, (_, row) => ({
    x: [`${row + 1}`, `text ${row % 9}`, `-${row % 100}`][row % 3],
  }));
  const details = predictNewRows(context, rows);
  assert.equal(details.rowErrors.length, 6666);
  assert.ok(getFitted(details).every((value, row) => Number.isFinite(value) === (row % 3 === 0)));
});

test('other cells settle an ambiguous date', () => {
  const context = contextFor(createColumnData(['2024-01-01', '2024-01-09', '2024-01-20']), 'y ~ x');
  const { typed } = predictNewRows(context, [{ x: '02/01/2024' }, { x: 'soon 1' }, { x: '14/01/2024' }]);
  assert.deepEqual(typed, [{ x: 19_724 }, { x: '' }, { x: 19_736 }]);
});

test('a cell is parsed as predict parses it', () => {
  const cell = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'0012345.,-e% $K'), maxLength: 7 }),
    fc.double().map(String),
  );
  for (const cells of [
    ['1.5', '2', '4'],
    ['1,5', '2', '4'],
    ['1%', '2%', '4%'],
  ]) {
    const context = contextFor(createColumnData(cells), 'y ~ x');
    const predictAlone = (x) => {
      try {
        return predict(context.model, [{ x }]).fitted[0];
      } catch {
        return Number.NaN;
      }
    };
    fc.assert(
      fc.property(cell, (x) => assert.equal(getFitted(predictNewRows(context, [{ x }]))[0], predictAlone(x))),
      { seed: 1, numRuns: 300 },
    );
  }
});

const INPUTS = [
  { name: 'x', kind: 'numeric', decimal: '.' },
  { name: 'city', kind: 'categorical', decimal: '.', levels: ['New York', 'x'] },
  { name: 'z', kind: 'numeric', decimal: '.' },
];
const pasteText = (text, column = 0, inputs = INPUTS) => applyPaste(text, [{}], inputs, { row: 0, column });

test('pasted cells are matched by name or by position', () => {
  const expected = [
    { x: '1', city: 'New York', z: '2' },
    { x: '3', city: '', z: '4' },
  ];
  const texts = [
    '1\tNew York\t2\r\n3\t\t4\r\n',
    'Z,X,city\n2,1,"New York"\n4,3',
    '1; New York; 2\n3;;4',
    '1 "New York"  2\n3 "" 4',
  ];
  for (const text of texts) assert.deepEqual(pasteText(text), { rows: expected, rowCount: 2, warning: undefined });
  assert.deepEqual(pasteText('x\nNew York', 1).rows, [{ city: 'x' }, { city: 'New York' }]);
  assert.deepEqual(pasteText('1,,3\n2,,4').rows[1], { x: '2', city: '', z: '4' });
  const commaInputs = INPUTS.map((input) => ({ ...input, decimal: ',' }));
  assert.deepEqual(pasteText('1,5\n2,5', 0, commaInputs).rows, [{ x: '1,5' }, { x: '2,5' }]);
});

test('no part of a paste is ignored silently', () => {
  assert.match(pasteText('x\ttown\tz\n1\ta\t2').error, /does not use “town”, and no column is named city/);
  assert.match(pasteText('x\tX\n1\t2').error, /Two columns are named x/);
  assert.match(pasteText('1\t2\n3\t4', 2).error, /2 columns.*only for z/);
  assert.match(pasteText('x\tz').error, /no rows/);
  assert.match(pasteText('1\n'.repeat(10_001)).error, /at most 10,000/);
  assert.match(pasteText('id\tx\tcity\tz\n7\t1\ta\t2\t9').warning, /Not pasted: “id” and the unnamed column 5/);
  assert.match(pasteText('z\n1').warning, /No column is named x and city/);
});

test('quoted cells survive splitting', () => {
  const cells = fc.array(fc.string({ unit: fc.constantFrom(...'a1",;| \t') }), { minLength: 1 });
  fc.assert(
    fc.property(cells, fc.constantFrom(...'\t,;| '), (expected, delimiter) => {
      const line = expected.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter);
      assert.deepEqual(splitLine(line, delimiter), expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('any paste is refused, warned of, or used in full', () => {
  const text = fc.string({
    unit: fc.constantFrom('x', 'z', 'city', '7', '7', '\n', '\n', ...'\t,; "'),
    size: 'medium',
  });
  const countSevens = (value) => value.split('7').length;
  fc.assert(
    fc.property(text, fc.nat(2), (pasted, column) => {
      const { rows, error, warning } = pasteText(pasted, column);
      if (!error && !warning) assert.equal(countSevens(JSON.stringify(rows)), countSevens(pasted));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
