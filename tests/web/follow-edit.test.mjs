// After an edit, the fit is the same but for the edit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, parseFormula, quoteName, readTable } from 'betahat';
import fc from 'fast-check';
import { workbook } from '../api/workbooks.mjs';
import { load } from './load.mjs';
import { createData, openFile, openSheet, openStore, takeText } from './local-store.mjs';

const { isRevision, measureCommonEnds, renameInFormula } = await load(
  'web/model/rename.ts',
  'web/data/text-difference.ts',
);

const ROWS = Array.from({ length: 14 }, (_, i) => [i + 1, 'FM'[i % 2], 1 + (i % 3), 100 + ((i * i * 7) % 31) + i / 4]);
const formatTable = (rows, header = 'x,sex,code,y') => [header, ...rows].join('\n');
const TEXT = formatTable(ROWS);
const listEstimates = ({ coefficients }) => coefficients.map(({ estimate }) => estimate);

async function enterTexts(store, ...texts) {
  for (const text of texts) {
    takeText(store, text);
    await store.settled();
  }
}

test('exclusions stay with their rows through random insertions, deletions, edits and moves', async () => {
  const edit = fc.tuple(fc.constantFrom('insert', 'delete', 'edit', 'move', 'sort'), fc.nat(), fc.nat());
  const excluded = fc.uniqueArray(fc.nat(ROWS.length - 1), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(excluded, fc.array(edit, { minLength: 6 }), async (exclude, edits) => {
    const rows = ROWS.map((cells, index) => ({ cells, isExcluded: exclude.includes(index) }));
    const store = await openStore({ data: { text: TEXT }, formula: 'y ~ x', options: { exclude } });
    for (const [count, [kind, from, to]] of edits.entries()) {
      const index = from % rows.length;
      if (kind === 'insert') rows.splice(index, 0, { cells: [50 + count, `L${count}`, 9, 500 + count] });
      if (kind === 'delete') rows.splice(index, 1);
      if (kind === 'edit') rows[index] = { ...rows[index], cells: rows[index].cells.with(3, 900 + count) };
      if (kind === 'move') rows.splice(to % rows.length, 0, ...rows.splice(index, 1));
      if (kind === 'sort') rows.sort((a, b) => a.cells[3] - b.cells[3]);
      const before = store.step;
      await enterTexts(store, formatTable(rows.map(({ cells }) => cells)));
      const expected = rows.flatMap(({ isExcluded }, row) => (isExcluded ? [row] : []));
      // A row that is typed where an excluded one was just deleted counts as that row, corrected.
      if (before.dropped && !store.step.dropped && kind === 'insert') return;
      assert.deepEqual(
        store.state.options.exclude.toSorted((a, b) => a - b),
        expected,
      );
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 80 });
});

test('an excluded row that is cut is reported, and is excluded again where it is pasted', async () => {
  const store = await openStore({ data: { text: TEXT }, formula: 'y ~ x', options: { exclude: [2] } });
  const others = ROWS.toSpliced(2, 1);
  await enterTexts(store, formatTable(others));
  assert.match(store.step.dropped.message, /^Row 3, which was left out/);
  await enterTexts(store, formatTable([...others, ROWS[2]]));
  assert.deepEqual([store.state.options.exclude, store.step.dropped], [[13], undefined]);
});

test('a rename that is typed key by key carries into the formula, the options and the drafts', async () => {
  const store = await openStore({
    data: { text: TEXT },
    read: { kinds: { code: 'categorical' } },
    formula: 'log(y) ~ X*sex + code + I(sex == "M"):I(x > 3)',
    options: { reference: { sex: 'M', code: '2' }, weights: 'x', exclude: [4] },
    predictions: [{ sex: 'F', x: 3 }],
    view: { choices: { 'choosing.compare': 'y ~ sex', 'choosing.compare.columns': '["x","sex","code","y"]' } },
  });
  const expected = listEstimates(store.analysis.model);
  const headers = [
    ...['se', 's', '', 'x', 'y', 'my', 'my ', 'my sex'].map((name) => `x,${name},code,y`),
    ...['cod', 'log'].map((name) => `x,my sex,${name},y`),
    ...['', '2', '2x'].map((name) => `${name},my sex,log,y`),
  ];
  await enterTexts(store, ...headers.map((header) => formatTable(ROWS, header)));
  const { formula, options, read, predictions, view } = store.state;
  assert.equal(formula, 'log(y) ~ `2x`*`my sex` + log + I(`my sex` == "M"):I(`2x` > 3)');
  assert.deepEqual([options.reference, options.weights], [{ 'my sex': 'M', log: '2' }, '2x']);
  assert.deepEqual([read.kinds, predictions], [{ log: 'categorical' }, [{ 'my sex': 'F', '2x': 3 }]]);
  assert.deepEqual(listEstimates(store.analysis.model), expected);
  assert.equal(view.choices['choosing.compare'], 'y ~ `my sex`');
  for (const _ of headers) store.move(-1);
  assert.equal(store.state.view.choices['choosing.compare'], 'y ~ sex');
});

test('a reference level follows its new spelling, and is dropped with its last row', async () => {
  const store = await openStore({ data: { text: TEXT }, formula: 'y ~ sex', options: { reference: { sex: 'M' } } });
  const expected = listEstimates(store.analysis.model);
  const editData = async (text) => {
    store.editData({ data: createData({ text }) });
    await store.settled();
  };
  await editData(TEXT.replaceAll('M', 'male'));
  assert.deepEqual([store.state.options.reference, listEstimates(store.analysis.model)], [{ sex: 'male' }, expected]);
  await editData(formatTable([...ROWS.filter(([, sex]) => sex === 'F'), [20, 'X', 1, 7]]));
  assert.deepEqual([store.state.options.reference, store.analysis.error], [{}, undefined]);
  assert.match(store.step.dropped.message, /reference level "male" of sex/);
});

test('a wrong separator or header, once taken back, costs no setting', async () => {
  const options = { reference: { sex: 'M' }, exclude: [4] };
  const store = await openStore({ data: { text: TEXT }, formula: 'y ~ x + sex', options });
  const { state } = store;
  for (const read of [{ delimiter: '\t' }, {}, { header: false }, {}]) {
    store.editData({ read });
    await store.settled();
  }
  assert.deepEqual(store.state, state);
});

test('other data keeps the formula, and only the options that it has columns and levels for', async () => {
  const options = { reference: { sex: 'M', code: '2' }, weights: 'x', exclude: [1] };
  const store = await openStore({ data: { text: TEXT }, formula: 'y ~ sex + factor(code)', options });
  const text = 'y,sex,code\n1,a,1\n4,b,2\n2,a,2\n8,b,1\n3,a,1';
  await enterTexts(store, text);
  const expected = fit(readTable(text), 'y ~ sex + factor(code)', { reference: { code: '2' } });
  assert.deepEqual(store.analysis.model.coefficients, expected.coefficients);
});

test('a guess is repeated until the user sets the model, but not to avoid a typo', async () => {
  const store = await openStore({ data: { text: TEXT.replace(',100\n', ',1OO\n') } });
  assert.doesNotMatch(store.state.formula, /y/);
  await enterTexts(store, TEXT);
  assert.equal(store.state.formula, 'y ~ x + sex + code');
  await enterTexts(store, TEXT.replace(',100\n', ',1OO\n'));
  assert.deepEqual([store.state.formula, store.analysis.error.code], ['y ~ x + sex + code', 'bad-cell']);
  store.setFormula('y ~ x');
  await enterTexts(store, TEXT);
  assert.equal(store.state.formula, 'y ~ x');
});

test('each sheet, and a file that is opened again, gets its own settings back', async () => {
  const store = await openStore({});
  const perform = async (action) => {
    await action();
    await store.settled();
    return [store.state.formula, store.state.options.exclude];
  };
  const header = ['x', 'sex', 'code', 'y'];
  const other = [['a', 'b'], ...ROWS.map(([x, , , y]) => [x, y])];
  const open = (rows) => openFile(store, new File([workbook({ One: [header, ...rows], Two: other })], 'book.xlsx'));
  await perform(() => open(ROWS));
  await perform(() => store.update({ formula: 'y ~ sex', options: { ...store.state.options, exclude: [3] } }));
  assert.deepEqual(await perform(() => openSheet(store, 'Two')), ['b ~ a', []]);
  await perform(() => store.exclude(7));
  assert.deepEqual(await perform(() => openSheet(store, 'One')), ['y ~ sex', [3]]);
  assert.deepEqual(await perform(() => openSheet(store, 'Two')), ['b ~ a', [7]]);
  await perform(() => openSheet(store, 'One'));
  await enterTexts(store, 'p,q\n1,2\n2,5\n3,5');
  assert.deepEqual(await perform(() => open(ROWS.slice(1))), ['y ~ sex', [2]]);
  await perform(() => store.replaceData(createData(), ''));
  assert.deepEqual(await perform(() => open(ROWS)), ['y ~ x + sex + code', []]);
  await perform(() => store.exclude(2));
  const unrelated = ROWS.map(([x, , , y]) => [x + 0.5, 'Z', 7, -y]);
  assert.deepEqual((await perform(() => open(unrelated)))[1], []);
});

test('the engine reads a renamed formula as the same terms of the renamed column', () => {
  const name = fc.string({ unit: fc.constantFrom(...'aE1._ `\\"(=é−😀'), minLength: 1, maxLength: 4 });
  const template = fc.constantFrom('y ~ N', 'y ~ log(N)×z − 1', 'y ~ poly(N, degree = 2)', 'y ~ I(N==1e3) + I(g=="N")');
  const property = fc.property(name, name, template, (oldName, newName, text) => {
    const write = (column) => text.replace(/N(?!")/, () => quoteName(column));
    const parse = (formula) => parseFormula(formula, { y: [1], z: [1], g: ['N'], [newName]: [1] });
    const renamed = renameInFormula(write(oldName), (found) => (found === oldName ? newName : undefined));
    assert.deepEqual(parse(renamed), parse(write(newName)));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
  const keepsText = fc.property(
    fc.string({ unit: 'binary' }),
    (text) => renameInFormula(text, () => undefined) === text,
  );
  fc.assert(keepsText, { seed: 5 });
  assert.equal(
    renameInFormula('y ~ log(log) + poly(x, log = 2) + "log"', (n) => (n === 'log' ? 'k' : undefined)),
    'y ~ log(k) + poly(x, log = 2) + "log"',
  );
});

test('the common ends of two texts leave a well-formed middle', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '😀', '😁', '🈀', 'a'.repeat(300)) });
  const property = fc.property(text, text, text, text, (start, before, after, end) => {
    const [a, b] = [start + before + end, start + after + end];
    const [prefixLength, suffixLength] = measureCommonEnds(a, b);
    const middle = b.slice(prefixLength, b.length - suffixLength);
    assert.equal(a.slice(0, prefixLength) + middle + a.slice(a.length - suffixLength), b);
    // Either end may give back the half of a surrogate pair.
    assert.ok(middle.isWellFormed() && middle.length <= after.length + 2);
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test('two unrelated tables of small integers are not versions of each other', () => {
  const createRatings = (step) =>
    formatTable(
      Array.from({ length: 60 }, (_, i) => [i % 3, ((i * step) % 7) % 3]),
      'a,b',
    );
  assert.equal(isRevision(createRatings(2), createRatings(3)), false);
  assert.equal(isRevision(createRatings(2).replaceAll('\n', '\r\n'), `${createRatings(2)}1`), true);
});
