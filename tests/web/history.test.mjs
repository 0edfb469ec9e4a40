// The history against a plain list of the states that the user saw, under random edits, undos and reloads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  canMove,
  createData,
  createHistory,
  createState,
  createStore,
  HistoryCodec,
  MAX_STEP_COUNT,
  openStore,
  takeText,
} from './local-store.mjs';

const createTable = (header, seed, rowCount) =>
  [
    header,
    ...Array.from({ length: rowCount }, (_, i) => `${i + seed},${'ab'[i % 2]},${((i + seed) ** 2 % 23) + i / 8}`),
  ].join('\n');
const TABLES = [createTable('x,g,y', 1, 9), createTable('x,g,y', 50, 150), createTable('u,é😀,v', 7, 200)];
const INITIAL_STATE = createState({ data: { text: TABLES[0] }, formula: 'y ~ x + g' });
const NO_INLINE = { maxLength: 0, order: 'oldest-first' };

async function reload(store, policy, { losesBlobs = false, initialState = INITIAL_STATE } = {}) {
  const { stored, blobs } = new HistoryCodec(initialState).encode(store.history, policy);
  const loadBlob = async (blobId) => (losesBlobs ? undefined : new Uint8Array(Buffer.from(blobs.get(blobId))));
  const reloaded = createStore(
    await new HistoryCodec(initialState).decode(JSON.parse(JSON.stringify(stored)), loadBlob),
  );
  await reloaded.settled();
  return reloaded;
}

function editLines(store, edit) {
  const lines = store.state.data.text.split('\n');
  edit(lines);
  takeText(store, lines.join('\n'));
}

const CHANGES = {
  paste: (store, n) => takeText(store, TABLES[n % 3]),
  openBytes: (store, n) =>
    store.replaceData(createData({ name: 'a.csv', bytes: new TextEncoder().encode(TABLES[n % 3]) })),
  clear: (store) => store.replaceData(createData(), ''),
  startOver: (store) => store.replaceState(INITIAL_STATE),
  insertRow: (store, n) => editLines(store, (lines) => lines.splice(1 + (n % lines.length), 0, `${n},b,${n % 7}`)),
  deleteRow: (store, n) => editLines(store, (lines) => lines.splice(1 + (n % 6), 1)),
  breakRow: (store) => editLines(store, (lines) => lines.splice(2, 0, '1,2,3,4,5')),
  rename: (store, n) => editLines(store, (lines) => lines.splice(0, 1, lines[0].replace(/,.*,/, `,g😁${n},`))),
  readOption: (store, n) => store.editData({ read: { ...store.state.read, missing: [String(n)] } }),
  formula: (store, n) => store.setFormula(['y ~ x', 'y ~ x * g', 'v ~ u', 'y ~'][n % 4]),
  reference: (store) => store.setOptions({ reference: { [store.analysis.table?.columns[1]?.name]: 'b' } }),
  exclude: (store, n) => store.exclude(n % 6),
  predict: (store, n) => store.update({ predictions: [{ x: n }] }),
};

const getWork = ({ state: { view, ...work }, step, analysis }) => ({
  ...work,
  isGuess: step.isGuess,
  estimates: analysis.model?.coefficients.map(({ estimate }) => estimate) ?? analysis.error.code,
});

test('Undo, Redo and a reload give back exactly the states and the fits that were shown', async () => {
  const kinds = [...Object.keys(CHANGES), ...Array(5).fill('undo'), 'redo', 'redo', 'reload', 'reload'];
  const actions = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(99)), { minLength: 30, maxLength: 40 });
  const property = fc.asyncProperty(actions, async (sequence) => {
    let store = await openStore(INITIAL_STATE);
    let expected = [getWork(store)];
    let index = 0;
    for (const [kind, n] of sequence) {
      const before = store.state;
      if (kind === 'reload')
        store = await reload(store, { maxLength: n * 50, order: n % 2 ? 'oldest-first' : 'newest-first' });
      else if (kind === 'undo' || kind === 'redo') {
        const offset = kind === 'undo' ? -1 : 1;
        store.move(offset);
        if (expected[index + offset]) index += offset;
      } else CHANGES[kind](store, n);
      const isNewStep = kind in CHANGES && store.state !== before;
      await store.settled();
      if (isNewStep) expected = [...expected.slice(0, ++index), getWork(store)];
      // Choosing the guessed formula makes it the user's, with no step.
      else if (kind === 'formula') expected[index].isGuess = false;
      assert.deepEqual(getWork(store), expected[index], `after ${kind}`);
      assert.deepEqual(
        [canMove(store.history, -1), canMove(store.history, 1)],
        [index > 0, index < expected.length - 1],
      );
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 60 });
});

test('a step that is undone or reloaded before its fit still gets its model and its renamed settings', async () => {
  let store = await openStore({ ...INITIAL_STATE, options: { reference: { g: 'b' } } });
  takeText(store, TABLES[0].replace('g', 'group'));
  store.move(-1);
  store = await reload(store, NO_INLINE);
  store.move(1);
  await store.settled();
  assert.deepEqual([store.state.formula, store.state.options.reference], ['y ~ x + group', { group: 'b' }]);
  takeText(store, TABLES[2]);
  store = await reload(store, NO_INLINE);
  assert.deepEqual([store.state.formula, store.state.options.reference], ['v ~ u + é😀', {}]);
  assert.equal(store.history.steps.length, 3);
});

test('keystrokes in one box are one step until typing pauses', async (t) => {
  const store = await openStore(INITIAL_STATE);
  const clock = t.mock.method(Date, 'now', () => 0);
  store.typingRun = {};
  for (const formula of ['y ~ x + ', 'y ~ x +', 'y ~ x ', 'y ~ x']) store.setFormula(formula);
  clock.mock.mockImplementation(() => 5000);
  for (const formula of ['y ~ x^', 'y ~ x^2']) store.setFormula(formula);
  assert.deepEqual(
    store.history.steps.map(({ state }) => state.formula),
    ['y ~ x + g', 'y ~ x', 'y ~ x^2'],
  );
});

test('Undo leaves the view alone, except what the undone step changed', async () => {
  const store = await openStore(INITIAL_STATE);
  store.setFormula('y ~ x');
  store.setView({ digits: 9 });
  store.replaceState(INITIAL_STATE);
  assert.equal(store.state.view.digits, 5);
  store.setView({ style: 'r' });
  store.move(-1);
  store.move(-1);
  assert.deepEqual([store.state.formula, store.state.view.digits, store.state.view.style], ['y ~ x + g', 9, 'r']);
});

test('the history is bounded, and its stored form grows with the edits, not with the data', async () => {
  const text = createTable('x,g,y', 1, 5000);
  const initialState = createState({ data: { text }, formula: 'y ~ x' });
  const store = await openStore(initialState);
  for (let count = 0; count < MAX_STEP_COUNT + 20; count++) takeText(store, text.replace('\n2500,', `\n${count},`));
  await store.settled();
  assert.equal(store.history.steps.length, MAX_STEP_COUNT);
  const { stored, blobs } = new HistoryCodec(initialState).encode(store.history, NO_INLINE);
  assert.equal(blobs.size, 0);
  assert.ok(JSON.stringify(stored).length < 300 * MAX_STEP_COUNT);
  assert.deepEqual((await reload(store, NO_INLINE, { initialState })).state, store.state);
});

test('data whose blob is gone gets its settings back when it is pasted again', async () => {
  let store = await openStore(INITIAL_STATE);
  takeText(store, TABLES[1]);
  await store.settled();
  store.editData({ read: { kinds: { g: 'categorical' } } });
  store.exclude(100);
  await store.settled();
  const expected = getWork(store);
  store = await reload(await reload(store, NO_INLINE, { losesBlobs: true }), NO_INLINE);
  assert.deepEqual([store.state.data.text, store.step.missingDataSize], ['', TABLES[1].length]);
  takeText(store, TABLES[1]);
  await store.settled();
  assert.deepEqual(getWork(store), expected);
});

test('a damaged stored history is rejected', async () => {
  const codec = new HistoryCodec(INITIAL_STATE);
  const { stored } = codec.encode(createHistory(INITIAL_STATE), NO_INLINE);
  for (const damage of [{ index: 3 }, { states: [] }, { contents: null }]) {
    await assert.rejects(codec.decode({ ...stored, ...damage }, async () => undefined));
  }
});
