import assert from 'node:assert/strict';
import { test } from 'node:test';
import { workbook } from '../api/workbooks.mjs';
import {
  assertShows,
  button,
  CLIPBOARD,
  choose,
  formulaOf,
  numbers,
  PENGUINS,
  paste,
  pickFile,
  press,
  R,
} from './actions.mjs';
import { assertAccessible, box, enter, PHONE, settled, tableRows, useBrowser } from './harness.mjs';
import { assertFitsWidth } from './views.mjs';

const site = useBrowser();
const LINE = 'x,y\n1,3\n2,5\n3,7\n4,9\n5,11\n6,13';
const estimates = async (page) => (await tableRows(page, 'Coefficients')).map((row) => Number(row[1]));

async function howRead(page) {
  await settled(page);
  return page.locator('.how-read').evaluate((line) => {
    const copy = line.cloneNode(true);
    const chosen = [...line.querySelectorAll('select')].map((select) => select.value);
    for (const field of copy.querySelectorAll('.field')) field.replaceWith(chosen.shift());
    return copy.textContent.trim();
  });
}

test('a paste replaces the example and gets a first model', async (t) => {
  const page = await site.open(t, CLIPBOARD);
  const text = 'id;dose;group;yield\n1;1,5;a;3,1\n2;2,5;b;?\n3;3,5;a;7,2\n4;4,5;b;8,8\n5;5,5;a;11,4\n6;6,5;b;12,9\n';
  await paste(page, text);
  assert.equal(await box(page, 'Data').inputValue(), text);
  assert.equal(await formulaOf(page), 'yield ~ dose + group');
  assert.equal(
    await howRead(page),
    '6 rows, 4 columns, semicolons, decimal comma, names in the first row, 1 cell ? read as missing.',
  );
  assert.deepEqual((await tableRows(page, 'The cells'))[1], ['2', '2', '2.5', 'b', 'missing']);
  assert.equal((await tableRows(page, 'Predictions'))[0][1], '4,3');
});

test('each inference can be overruled', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: LINE });
  await choose(page, 'Kind of x', 'category');
  await enter(page, { formula: 'y ~ x' });
  assert.deepEqual(await estimates(page), [3, 2, 4, 6, 8, 10]);
  await press(page, 'Read it automatically');
  assert.deepEqual(await estimates(page), [1, 2]);
  await page.getByLabel('Also read as missing').fill('13');
  await page.keyboard.press('Enter');
  assert.match(await howRead(page), /1 cell 13 read as missing/);
  await choose(page, 'First row', 'no row of names');
  assert.match(await howRead(page), /^7 rows/);
  await choose(page, 'Separator', 'tabs');
  assert.match(await howRead(page), /1 column, tabs/);
});

test('an unreadable or ambiguous cell is shown, and settled in one click', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: `${LINE}\n7,15\n8,12..5`, formula: 'y ~ x' });
  assert.match(await page.locator('.formula .error').textContent(), /12\.\.5.*below the Data box/);
  await page.locator('.preview').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  assert.match(await page.locator('.preview .unreadable').textContent(), /12\.\.5/);
  await press(page, 'Read as missing');
  assert.deepEqual(await estimates(page), [1, 2]);

  await enter(page, {
    data: 'day\ty\n01/02/2021\t1\n02/02/2021\t4\n03/02/2021\t7\n05/02/2021\t13',
    formula: 'y ~ day',
  });
  await press(page, 'Day first');
  assert.equal((await estimates(page))[1], 3);
  await enter(page, { data: 'x\ty\n1\t1,000\n2\t1,250\n3\t1,500', formula: 'y ~ x' });
  await press(page, /^Decimal comma/);
  assert.deepEqual(await estimates(page), [0.75, 0.25]);
});

test('an error loses nothing, and replaced data can be brought back', async (t) => {
  const page = await site.open(t);
  const ragged = `${LINE}\n7,15,99\n8,17`;
  await enter(page, { data: ragged });
  assert.match(await page.locator('.inputs .error').textContent(), /line 8/i);
  assert.equal(await box(page, 'Data').inputValue(), ragged);
  assert.equal(await page.locator('.results table').count(), 0);
  await enter(page, { data: LINE });
  assert.deepEqual(await estimates(page), [1, 2]);

  await press(page, 'Clear');
  await press(page, 'Undo');
  assert.equal(await box(page, 'Data').inputValue(), LINE);
  assert.deepEqual(await estimates(page), [1, 2]);
});

test('files are picked or dropped, whatever their encoding', async (t) => {
  const page = await site.open(t);
  await pickFile(page, 'penguins.xls', Buffer.from(`\ufeff${PENGUINS.replace('mass', 'Größe')}`, 'utf16le'));
  await enter(page, { formula: 'Größe ~ flipper * sex' });
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.interaction.coefficients);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'line.csv'));
    return transfer;
  }, LINE);
  await page.locator('.results').dispatchEvent('drop', { dataTransfer });
  await page.getByText('line.csv', { exact: true }).first().waitFor();
  assert.deepEqual(await estimates(page), [1, 2]);
});

test('a workbook offers its sheets, and one can be edited', async (t) => {
  const page = await site.open(t);
  const sheet = (slope) => [['x', 'y'], ...[1, 2, 3, 4].map((x) => [x, 1 + slope * x])];
  await pickFile(page, 'lines.xlsx', workbook({ Gentle: sheet(2), Steep: sheet(9) }));
  assert.deepEqual(await estimates(page), [1, 2]);
  await choose(page, 'sheet', 'Steep');
  await page.reload();
  assert.deepEqual(await estimates(page), [1, 9]);
  await press(page, 'Edit the cells here');
  await page.waitForFunction(() => document.querySelector('.data-box').value);
  assert.match(await box(page, 'Data').inputValue(), /^x\ty\n1\t10\n2\t19/);
  assert.deepEqual(await estimates(page), [1, 9]);
});

test('a large file stays out of the box, and the preview reaches its last row', async (t) => {
  const page = await site.open(t);
  const rows = Array.from({ length: 600_000 }, (_, row) => `${row + 1},${2 * row + 3}`);
  await pickFile(page, 'large.csv', `x,y\n${rows.join('\n')}`);
  assert.equal(await box(page, 'Data').inputValue(), '');
  assert.deepEqual(await estimates(page), [1, 2]);
  await page.locator('.preview').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await button(page, 'Leave out row 600000').waitFor();
  assert.deepEqual((await tableRows(page, 'The cells')).at(-1), ['600000', '600000', '1200001']);
});

const longLine = (length) => ['x,y', ...Array.from({ length }, (_, row) => `${row + 1},${2 * row + 3}`)];

for (const lineEnd of ['\n', '\r\n', '\r']) {
  test(`long text with ${JSON.stringify(lineEnd)} is mended at the line that an error names`, async (t) => {
    const page = await site.open(t);
    await pickFile(page, 'long.csv', longLine(10_000).with(7000, '7000,14001,5').join(lineEnd));
    await press(page, 'Open it anyway');
    assert.equal(await box(page, 'Data').inputValue(), '');
    assert.match(await page.locator('.inputs .error').textContent(), /line 7,?001/i);
    await page.getByText('Edit the text').click();
    await page.getByLabel('Go to line').fill('7001');
    await box(page, 'Lines 7,001 to 7,500').press('ControlOrMeta+Home');
    for (const key of ['End', 'Backspace', 'Backspace', 'Enter']) await page.keyboard.press(key);
    await page.keyboard.type('0,1');
    assert.match(await box(page, 'Lines 7,001 to 7,501').inputValue(), /^7000,14001\n0,1\n7001,.*\n7499,14999$/s);
    assert.match(await howRead(page), /^10,001 rows/);
    assert.deepEqual(await estimates(page), [1, 2]);
    await page.getByLabel('Go to line').fill('99999');
    assert.equal(await box(page, 'Lines 10,002 to 10,002').inputValue(), '10000,20001');
  });
}

test('a paste into a part adds to long text, and one into the Data box replaces it', async (t) => {
  const page = await site.open(t, { ...CLIPBOARD, viewport: PHONE });
  await paste(page, longLine(30_000).join('\n'));
  await page.getByText('Edit the text').click();
  await page.getByLabel('Go to line').fill('2');
  const part = box(page, 'Lines 2 to 501');
  await part.press('ControlOrMeta+Home');
  await paste(page, '0,1\n'.repeat(6000), part);
  assert.match(await howRead(page), /^36,000 rows/);
  assert.deepEqual(await estimates(page), [1, 2]);
  await assertAccessible(page);
  await assertFitsWidth(page);
  await paste(page, LINE);
  assert.equal(await box(page, 'Data').inputValue(), LINE);
});

test('typing past the limit of the Data box keeps the box', async (t) => {
  const page = await site.open(t, CLIPBOARD);
  await paste(page, longLine(1999).join('\n'));
  await box(page, 'Data').press('ControlOrMeta+End');
  await page.keyboard.type('\n0,1\n-1,-1');
  assert.match(await howRead(page), /^2,001 rows/);
  assert.match(await box(page, 'Data').inputValue(), /\n1999,3999\n0,1\n-1,-1$/);
});

test('a reload keeps the work, in this tab only', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: LINE, formula: 'x ~ y' });
  await choose(page, 'Style', 'Minitab');
  await page.reload();
  assert.equal(await formulaOf(page), 'x ~ y');
  assert.equal((await tableRows(page, 'Coefficients'))[0][0], 'Constant');

  const other = await page.context().newPage();
  await other.goto(site.site);
  assert.equal(await formulaOf(other), 'conc ~ time * sex');
  assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
});

test('a question about the whole table is asked once, and a button settles it', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: 'site,x,y\na,1,3\nb,2,5\nc,3,7\nd,4,9\nTotal,15,30', formula: 'y ~ x' });
  assert.match(await page.locator('.notice.warning').textContent(), /Row 5, "Total", may summarize/);
  await press(page, 'It is a summary');
  assert.deepEqual(await estimates(page), [1, 2]);
});

test('codes that are one number get their buttons only when they become a factor', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: 'g,y\n3.1,1\n3.10,5\n3.1,3\n3.10,7\n3.9,2\n3.9,4', formula: 'y ~ g' });
  assert.equal(await page.locator('.notice.warning').count(), 0);
  await enter(page, { formula: 'y ~ factor(g)' });
  await press(page, 'Read as categories');
  assert.deepEqual(await estimates(page), [2, 4, 1]);
});
