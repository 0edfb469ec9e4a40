import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.mjs';
import { contextFor, studyRows } from './study.mjs';

const { ladder, choosingJobs, createComparisonTable, createFormat } = await load(
  'web/choosing/ladder.ts',
  'web/choosing/jobs.ts',
  'web/choosing/comparison-table.ts',
  'web/tables/format.ts',
);

test('the models offered for comparison build up to the current one', () => {
  const rungs = (formula) => ladder(contextFor(studyRows(), formula).description);
  assert.deepEqual(rungs('conc ~ time * sex'), [
    'conc ~ 1',
    'conc ~ time',
    'conc ~ time + sex',
    'conc ~ time + sex + time:sex',
  ]);
  assert.deepEqual(rungs('conc ~ 0 + time + offset(dose)'), ['conc ~ 0 + time + offset(dose)']);
  assert.equal(rungs('conc ~ time * sex * dose').length, 3);
});

test('a comparison names the model whose mean square each F is over', () => {
  const formulas = ['1', 'time', 'time + sex', 'sex', 'dose', 'dose + site + w'].map((terms) => `conc ~ ${terms}`);
  const context = contextFor(studyRows(), formulas[0]);
  const getFootnote = (denominator, count) => {
    const { models } = choosingJobs.compare(context, { formulas: formulas.slice(0, count), denominator });
    return createComparisonTable(models, denominator, createFormat(5)).footnotes[0];
  };
  assert.match(getFootnote('pairwise', 6), /of the larger of its two models\.$/);
  assert.match(getFootnote('largest', 1), /contains both of its models\.$/);
  assert.match(getFootnote('largest', 4), /: model 3\.$/);
  // Model 6 is the largest, but contains neither time nor sex. Models 4 and 5 are not nested.
  assert.match(
    getFootnote('largest', 6),
    /: model 3 in row 2, model 3 in row 3, model 3 in row 4, model 6 in row 6\.$/,
  );
});
