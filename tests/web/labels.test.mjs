// The names of categories, levels and computed terms in the coefficient table, the equation and the readings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.mjs';
import { contextFor, studyRows } from './study.mjs';

const { createReport, coefficientsTable, equationTable, readCoefficients, plainText } = await load(
  'web/results/report.ts',
  'web/results/coefficients.ts',
  'web/results/equation.ts',
  'web/reading/readings.ts',
  'web/reading/phrase.ts',
);

const ROWS = studyRows(72).map((row) => ({
  ...row,
  room: `${row.site} ${row.sex}`,
  ratio: row.w > 3 ? '1:2' : '1:1',
  'body mass': row.time + row.w,
}));

const getReport = (terms, options) =>
  createReport(
    { ...contextFor(ROWS, `conc ~ ${terms}`, options), details: {} },
    { style: 'textbook', digits: 5, choices: {} },
  );

for (const [terms, expected, options] of [
  ['factor(dose)', 'Reference level: dose = 10.'],
  ['sex', 'Reference level: sex = M.', { reference: { sex: 'M' } }],
  ['0 + factor(dose)', undefined],
  ['0 + site / time', undefined],
  ['0 + site:sex', undefined],
  ['w:I(time > 30)', undefined],
  ['0 + site + sex', 'Reference level: sex = F.'],
  ['0 + site * time', 'Reference level: site = east (in interactions only).'],
  ['site / sex', 'Reference levels: site = east; sex = F.'],
  ['site / room', 'Reference level: site = east.'],
  ['I(time > 30)', 'Reference level: (time > 30) = FALSE.'],
  ['w * I(time > dose)', 'Reference level: (time > dose) = FALSE.'],
  ['I(site == "west")', 'Reference level: (site == "west") = FALSE.'],
  ['factor(dose / 10)', 'Reference level: factor(dose/10) = 1.'],
]) {
  test(`the reference levels of conc ~ ${terms}`, () => {
    assert.equal(coefficientsTable(getReport(terms, options)).footnotes[0], expected);
  });
}

test('a group’s equation names computed terms as the whole equation does', () => {
  const getLastGroup = (terms) =>
    equationTable(getReport(terms))
      .rows.at(-1)
      .map((text) => text.replace(/(?:[+−] ?)?\d+\.\d+/g, '#'));
  assert.deepEqual(getLastGroup('w * I(time > 30)'), ['(time > 30) = TRUE', 'conc = # # w']);
  assert.deepEqual(getLastGroup('I(ratio == "1:2")'), ['(ratio == "1:2") = TRUE', 'conc = #']);
  assert.deepEqual(getLastGroup('sex + poly(`body mass`, 1):time'), [
    'sex = M',
    'conc = # # poly(body mass, 1)[1] × time',
  ]);
});

test('a reading does not imply that conditions on one column can all hold', () => {
  const readIntercept = (terms) =>
    plainText(readCoefficients({ ...getReport(terms), backTransformed: null, format: String })[0].meaning);
  assert.match(readIntercept('time * I(time < 30)'), /I\(time < 30\) is FALSE.*check that a row could meet them all/);
  assert.doesNotMatch(readIntercept('w * I(time < 30)'), /could meet/);
});
