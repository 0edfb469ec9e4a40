import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compileLatex, extractText, REQUIRES_PDF_TOOLS } from '../web/pdf.mjs';
import { asText, studyRows } from '../web/study.mjs';
import { button, CLIPBOARD, choose, downloaded, press } from './actions.mjs';
import { box, enter, settled, useBrowser } from './harness.mjs';
import { openTab, openWith } from './views.mjs';

const site = useBrowser();

const WIDE = {
  data: asText(studyRows(60)).replace('dose', 'μg').replaceAll('north', '≥ Dąbrowa').replaceAll('west', '東京😀'),
  formula: 'conc ~ time * site + μg + sex + day',
};

async function copyText(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await button(page, name).click();
  return page.evaluate(async () => {
    for (;;) {
      const text = await navigator.clipboard.readText();
      if (text) return text;
    }
  });
}

function assertContainsAll(printed, texts, label) {
  assert.ok(texts.length > 0, label);
  assert.deepEqual(
    texts.filter((text) => !printed.includes(text)),
    [],
    label,
  );
}

const getNumbers = (page) => page.locator('.results :is(table .number, .math mn)').allTextContents();

test('a print has every number and every reading, on A4 and Letter', REQUIRES_PDF_TOOLS, async (t) => {
  const page = await openWith(site, t, WIDE);
  await choose(page, 'Digits', '15');
  await page.getByRole('table', { name: 'Coefficients' }).locator('button.number').first().click();
  await page.locator('.working .math').first().waitFor();
  for (const step of await page.locator('.working summary').all()) await step.click();
  for (const tab of ['Tables', 'Checks', 'Compare']) {
    await openTab(page, tab);
    const numbers = await getNumbers(page);
    for (const [format, margin] of [
      ['A4', '1in'],
      ['Letter', '0.4in'],
    ]) {
      const printed = extractText(await page.pdf({ format, margin: { left: margin, right: margin } }));
      assertContainsAll(printed, numbers, `${tab} on ${format}`);
      if (tab !== 'Tables') continue;
      assert.match(printed, /Covariance of the estimates \(continued\)/);
      assert.equal(printed.match(/The coefficient’s 95%/g).length, 9);
    }
  }
  await openTab(page, 'Tables');
  assert.equal(await page.locator('.readings dt').count(), 4);
});

test('the LaTeX of all tables compiles with every number inside the margins', REQUIRES_PDF_TOOLS, async (t) => {
  const page = await openWith(site, t, WIDE, CLIPBOARD);
  await choose(page, 'Digits', '15');
  const mantissas = (await getNumbers(page)).flatMap((text) => /[\d.]+/.exec(text) ?? []);
  await openTab(page, 'Export');
  assertContainsAll(extractText(compileLatex(await copyText(page, 'Copy as LaTeX'))), mantissas);
});

test('spreadsheets get captions, and numbers in the notation of the data', async (t) => {
  const data = 'x;k;y\n-1,5;-0,5;1\n2;-0,5;3\n3;1,5;6\n5;1,5;8\n6;1,5;8';
  const page = await openWith(site, t, { data, formula: 'y ~ x + factor(k)' }, CLIPBOARD);
  await box(page, 'x, new row 1').fill('-1,5');
  await openTab(page, 'Export');
  assert.match(
    await copyText(page, 'Copy for a spreadsheet'),
    /\nPredictions of y\r?\nRow\tx\tk\t.*\r?\n1\t-1,5\t-0,5\t\d,\d+\t/,
  );
  const csv = await downloaded(page, 'Download CSV');
  assert.match(csv, /^\ufeffFitted equation\r\n.*\r\n\r\nCoefficients\r\nTerm;Estimate;.*\r\n1;-1,5;-0,5;\d,\d+;/s);
  assert.match(await downloaded(page, 'Download rows as CSV'), /\r\n1;-1,5;-0,5;1;\d,\d+;/);
});

test('the per-row CSV has unique names, also after a download is opened again', async (t) => {
  const page = await openWith(site, t, { data: 'x,Fitted,y\n1,0,2\n2,1,4\n3,0,5\n4,1,4', formula: 'y ~ x' });
  await openTab(page, 'Export');
  const getNames = (csv) => csv.trim().split('\r\n')[0].split(',');
  const first = await downloaded(page, 'Download rows as CSV');
  assert.deepEqual(getNames(first).slice(0, 6), ['row', 'x', 'Fitted', 'y', 'fitted_2', 'residual']);
  await enter(page, { data: first.trim(), formula: 'y ~ x' });
  const names = getNames(await downloaded(page, 'Download rows as CSV'));
  assert.deepEqual(names.slice(0, 14), ['row_2', ...getNames(first), 'fitted_3', 'residual_2']);
  assert.equal(new Set(names).size, names.length);
});

test('Static HTML reads the same in a page of any encoding', async (t) => {
  const page = await openWith(site, t, WIDE);
  await press(page, 'Share');
  await page.getByText('Static HTML', { exact: true }).click();
  await settled(page);
  const field = page.getByRole('dialog').locator('textarea');
  await page.waitForFunction((element) => element.value.includes('<table'), await field.elementHandle());
  const body = Buffer.from(await field.inputValue());
  const texts = new Set();
  for (const charset of ['utf-8', 'windows-1252', 'shift_jis', 'iso-2022-jp', 'koi8-r']) {
    await page.goto(`data:text/html;charset=${charset};base64,${body.toString('base64')}`);
    assert.equal(await page.evaluate(() => document.characterSet.toLowerCase()), charset);
    texts.add(await page.locator('body').textContent());
  }
  assert.equal(texts.size, 1);
  assertContainsAll([...texts][0], ['μg', '≥ Dąbrowa', '東京😀', 'R²', 'conc ~ time']);
});
