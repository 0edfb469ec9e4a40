import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTable } from 'betahat';
import { load } from './load.mjs';

const { createState, stateFromJson, stateToJson, suggestFormula } = await load(
  'web/state/state.ts',
  'web/model/suggest.ts',
);

test('a state survives JSON, with a workbook’s bytes', () => {
  const bytes = Uint8Array.from({ length: 20_000 }, (_, index) => index * 7);
  const state = createState({
    data: { bytes, sheet: 'Two' },
    formula: 'y ~ x',
    options: { exclude: [3], reference: { constructor: 'b' } },
    view: { digits: 8 },
  });
  assert.deepEqual(stateFromJson(stateToJson(state)), state);
  assert.equal(state.options.reference.constructor, 'b');
});

test('a faulty state is refused by the name of its field', () => {
  assert.throws(() => createState({ options: { confidenceLevel: 95 } }), /options\.confidenceLevel/);
  assert.throws(() => createState({ view: { panels: ['script'] } }), /view\.panels/);
  assert.throws(() => createState({ data: { text: 5 } }), /data\.text/);
  assert.throws(() => createState({ version: 3 }), /later release/);
});

test('the first model has a likely response, and leaves out labels', () => {
  const table = (header, cells) =>
    readTable([header, ...Array.from({ length: 30 }, (_, row) => cells(row + 1, (row * row) % 17))].join('\n'));
  const suggest = (header, cells) => suggestFormula(table(header, cells));
  assert.equal(
    suggest('a,b,c', (i, r) => [r, i * i, r + i]),
    'c ~ a + b',
  );
  assert.equal(
    suggest('Y,a,b', (i, r) => [r, i * i, r + i]),
    'Y ~ a + b',
  );
  assert.equal(
    suggest('ID,name,size,price,sold,same', (i, r) => [i, `n${i}`, r, r + i, i % 2, 5]),
    'price ~ size + sold',
  );
  assert.equal(
    suggest('unit cost,group,year', (i, r) => [r, 'ab'[i % 2], 1990 + r]),
    '`unit cost` ~ group + year',
  );
  assert.equal(
    suggest('a,b', (i) => ['ab'[i % 2], 'cde'[i % 3]]),
    '',
  );
  assert.equal(
    suggest('a', (_, r) => [r]),
    'a ~ 1',
  );
});
