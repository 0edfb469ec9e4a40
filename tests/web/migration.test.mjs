// Stored states open with the models that they were saved with.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertClose } from '../api/close.mjs';
import { createHistory, createState, createStore, openStore as openState, readFragment } from './local-store.mjs';

const readLinks = (version) =>
  JSON.parse(readFileSync(new URL(`fixtures/links-state-${version}.json`, import.meta.url)));
const listEstimates = ({ analysis }) => analysis.model.coefficients.filter(({ estimate }) => estimate !== null);
const listTerms = (store) => listEstimates(store).map(({ term }) => term);

// Each sample has the coefficients that its release showed.
for (const version of [1, 2]) {
  for (const { formula, link, coefficients } of readLinks(version)) {
    test(`a link of state version ${version} with ${formula} shows its model`, async () => {
      const store = await openState((await readFragment(link)).state);
      assertClose(listEstimates(store), coefficients, 11);
      assert.equal(store.state.version, 2);
    });
  }
}

const text = 'y,x,z,g\n1,1,5,a\n4,2,3,b\n2,3,8,a\n8,4,1,b\n5,5,9,a\n7,6,2,b';
const createOldState = (formula, rest) => createState({ version: 1, data: { text }, formula, ...rest });

test('only formulas whose meaning changed are rewritten, in the model and in the drafts', async () => {
  const choices = { 'choosing.compare': 'y ~ x*x\n\ny ~ x*g\ny ~ (', 'choosing.search': 'y ~ x/z', 'plots.x': 'x' };
  const opening = createOldState('y ~ x/z', { view: { choices } });
  const store = await openState(opening);
  assert.equal(store.state.formula, 'y ~ x + x:z');
  assert.deepEqual(store.state.view.choices, {
    'choosing.compare': 'y ~ x\n\ny ~ x*g\ny ~ (',
    'choosing.search': 'y ~ x + x:z',
    'plots.x': 'x',
  });
  store.setFormula('y ~ g');
  store.replaceState(opening);
  await store.settled();
  assert.equal(store.state.formula, 'y ~ x + x:z');
  assert.equal((await openState(createOldState('Y~g/x  + g*g'))).state.formula, 'Y~g/x  + g*g');
});

test('a stored state without its columns is migrated when they arrive', async () => {
  const store = await openState(createOldState('y ~ x*x', { data: { text: 'a,b\n1,2' } }));
  assert.equal(store.analysis.error.code, 'unknown-column');
  store.editData({ data: createOldState('').data });
  await store.settled();
  assert.deepEqual(listTerms(store), ['(Intercept)', 'x']);
});

test('a typed formula has the current meaning, and a stored state given later has its own', async () => {
  const store = await openState(createOldState('y ~ unknown'));
  store.setFormula('y ~ x*x');
  await store.settled();
  assert.deepEqual(listTerms(store), ['(Intercept)', 'x', 'I(x^2)']);
  store.replaceState({ ...store.state, version: 1 });
  await store.settled();
  assert.deepEqual(listTerms(store), ['(Intercept)', 'x']);
});

test('a cancelled migration shows no model', async () => {
  const store = createStore(createHistory(createOldState('y ~ x*x')));
  await new Promise(setImmediate);
  store.cancel();
  await store.settled();
  const { analysis } = store;
  assert.deepEqual([analysis.model, analysis.error.code], [undefined, 'cancelled']);
});

test('exclusions keep their rows when a total above them is skipped', async () => {
  const data = { text: 'g,x,y\nTotal,19,38.6\na,1,2.1\nb,2,4.4\nc,4,7.3\nd,5,11.6\ne,7,13.2' };
  const store = await openState(createOldState('y ~ x', { data, options: { exclude: [0, 3] } }));
  assert.deepEqual([store.state.options.exclude, store.analysis.model.n], [[2], 4]);
});
