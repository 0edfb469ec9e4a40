// Undo and Redo, and settings that follow the data.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { workbook } from '../api/workbooks.mjs';
import { button, CLIPBOARD, choose, formulaOf, paste, pickFile, press } from './actions.mjs';
import { calculator, html, SCRIPT, serveCourse } from './course.mjs';
import { assertAccessible, box, enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
const createLine = (slope, header = 'x,y') =>
  [header, ...[1, 2, 3, 5, 8].map((x) => `${x},${1 + slope * x}`)].join('\n');
const readEstimates = async (page) => (await tableRows(page, 'Coefficients')).map((row) => Number(row[1]));
const readWork = async (page) => [await formulaOf(page), await box(page, 'Data').inputValue()];

async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** Selects the first occurrence of `text` in the Data box. */
const selectInData = (page, text) =>
  box(page, 'Data').evaluate((element, text) => {
    const start = element.value.indexOf(text);
    element.focus();
    element.setSelectionRange(start, start + text.length);
  }, text);

test('each paste with its guess, a typed formula and Clear is one step, also after a reload', async (t) => {
  const page = await site.open(t, CLIPBOARD);
  const shown = [await readWork(page)];
  assert.ok(await button(page, 'Undo').isDisabled());
  await paste(page, createLine(2));
  shown.push(await readWork(page));
  await box(page, 'Formula').press('End');
  await page.keyboard.type(' + x^2');
  shown.push(await readWork(page));
  await box(page, 'Formula').blur();
  await paste(page, createLine(7, 'a,b'), page.locator('body'));
  shown.push(await readWork(page));
  await press(page, 'Clear');
  shown.push(await readWork(page));
  assert.deepEqual(
    shown.map(([formula]) => formula),
    ['conc ~ time * sex', 'y ~ x', 'y ~ x + x^2', 'b ~ a', ''],
  );

  await pressKeys(page, 'ControlOrMeta+z');
  assert.deepEqual(await readWork(page), shown[3]);
  await page.reload();
  for (const index of [2, 1, 0]) {
    await press(page, 'Undo');
    assert.deepEqual(await readWork(page), shown[index]);
  }
  await pressKeys(page, 'ControlOrMeta+Shift+z', 'Control+y');
  assert.deepEqual(await readWork(page), shown[2]);
  await press(page, 'Redo');
  assert.deepEqual(await readEstimates(page), [1, 7]);
  await enter(page, { formula: 'a ~ b' });
  assert.ok(await button(page, 'Redo').isDisabled());
  await assertAccessible(page);
});

test('a table that was just typed can be had back after it is typed over', async (t) => {
  const page = await site.open(t);
  await press(page, 'Clear');
  await page.keyboard.type(createLine(2));
  await pressKeys(page, 'ControlOrMeta+a', 'q', 'ControlOrMeta+z');
  assert.deepEqual(await readWork(page), ['y ~ x', createLine(2)]);
});

test('a draft keeps the browser’s own Undo, and a search outlives a change of tab', async (t) => {
  const page = await site.open(t);
  await enter(page, { formula: 'conc ~ time + sex' });
  await page.getByRole('tab', { name: 'Compare' }).click();
  const draft = page.getByLabel('Equations among the coefficients');
  await draft.pressSequentially('t');
  await pressKeys(page, 'ControlOrMeta+z');
  assert.deepEqual([await draft.inputValue(), await formulaOf(page)], ['', 'conc ~ time + sex']);
  await press(page, 'Search');
  const found = await tableRows(page, 'The best model');
  for (const name of ['Tables', 'Compare']) await page.getByRole('tab', { name }).click();
  assert.deepEqual(await tableRows(page, 'The best model'), found);
});

test('an element has its own history, which a change by its host does not enter', async (t) => {
  const url = await serveCourse(t, { 'index.html': html(calculator() + calculator(), SCRIPT) });
  const page = await site.open(t, { url });
  const [first, second] = await page.locator('betahat-calculator').all();
  await enter(first, { formula: 'mass ~ bill' });
  await enter(second, { formula: 'mass ~ sex' });
  await second.evaluate((element) => element.setAttribute('confidence-level', '0.8'));
  await box(second, 'Formula').press('ControlOrMeta+z');
  assert.deepEqual([await formulaOf(first), await formulaOf(second)], ['mass ~ bill', 'mass ~ flipper * sex']);
  assert.equal(await second.evaluate(({ model }) => model.options.confidenceLevel), 0.8);
});

test('an unreadable file replaces nothing', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: createLine(2) });
  const files = {
    'a.pdf': '%PDF-1.4\n\0\x01',
    'b.xlsx': 'PK\x03\x04junk',
    'c.csv': '',
    'd.csv': `${createLine(3)}\n1,2,3`,
  };
  for (const [name, content] of Object.entries(files)) {
    await pickFile(page, name, content);
    assert.match(await page.getByRole('alert').textContent(), /was not opened/);
    assert.deepEqual(await readWork(page), ['y ~ x', createLine(2)]);
  }
  await press(page, 'Undo');
  assert.equal(await formulaOf(page), 'conc ~ time * sex');
});

// y is 10 + day + 5 for code 2 and 20 for code 3, but for the outlier in row 2. The dates have two readings.
const CODED_ROWS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((day) => {
  const code = 1 + (day % 3);
  return `0${day}/03/2021,${code},${day === 2 ? 777 : 10 + day + [0, 5, 20][code - 1]}`;
});

test('a file with CRLF keeps its kinds, date order and exclusion over an edit and a new row', async (t) => {
  const page = await site.open(t);
  await pickFile(page, 'coded.csv', ['day,code,y', ...CODED_ROWS, ''].join('\r\n'));
  await press(page, 'Day first');
  await choose(page, 'Kind of code', 'category');
  await enter(page, { formula: 'y ~ day + code' });
  await press(page, 'Leave out row 2');
  assert.deepEqual((await readEstimates(page)).slice(1), [1, 5, 20]);
  await selectInData(page, '777');
  await page.keyboard.type('778');
  assert.deepEqual((await readEstimates(page)).slice(1), [1, 5, 20]);
  await selectInData(page, '01/03');
  await pressKeys(page, 'Home', 'Enter', 'ArrowUp');
  await page.keyboard.type('10/03/2021,1,20', { delay: 20 });
  assert.deepEqual((await readEstimates(page)).slice(1), [1, 5, 20]);
  await button(page, 'Put back row 3').waitFor();
});

test('a rename carries into the formula and the reference level', async (t) => {
  const page = await site.open(t);
  await choose(page, 'Reference level of sex', 'reference: M');
  const expected = await readEstimates(page);
  await selectInData(page, 'sex');
  await pressKeys(page, 'Backspace');
  await page.keyboard.type('the group', { delay: 20 });
  assert.equal(await formulaOf(page), 'conc ~ time * `the group`');
  assert.deepEqual(await readEstimates(page), expected);
});

test('a look at another sheet costs no setting', async (t) => {
  const page = await site.open(t);
  const rows = [1, 2, 3, 4, 5].map((x) => [x, x === 2 ? 99 : 1 + 2 * x]);
  await pickFile(page, 'two.xlsx', workbook({ One: [['x', 'y'], ...rows], Two: [['a', 'b'], ...rows] }));
  await enter(page, { formula: 'x ~ y' });
  await press(page, 'Leave out row 2');
  await choose(page, 'sheet', 'Two');
  assert.equal(await formulaOf(page), 'b ~ a');
  await page.reload();
  await choose(page, 'sheet', 'One');
  assert.deepEqual(await readEstimates(page), [-0.5, 0.5]);
});

test('the guess is made again once a typo in row 1 is corrected', async (t) => {
  const page = await site.open(t);
  const rows = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((x) => `${x},${(x * x) % 7},${x === 1 ? '3..5' : 2.5 + x * x}`);
  await enter(page, { data: ['a,b,c', ...rows].join('\n') });
  assert.equal(await formulaOf(page), 'b ~ a');
  await page.reload();
  await selectInData(page, '.');
  await pressKeys(page, 'Backspace');
  assert.equal(await formulaOf(page), 'c ~ a + b');
});
