// The digits of the working, the comparison's F, hypotheses in each style, and the labels of categories.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertMultipliesOut, parseSides } from '../web/displayed-math.mjs';
import { asText, studyRows, YEAR_ROWS } from '../web/study.mjs';
import { assertShows, button, CLIPBOARD, choose, downloaded, press } from './actions.mjs';
import { assertAccessible, enter, PHONE, settled, tableRows, useBrowser } from './harness.mjs';
import { assertFitsWidth, openTab, openWith, SMALL, tableNamed } from './views.mjs';

const site = useBrowser();

const readExample = (name) => readFileSync(new URL(`../../web/examples/tables/${name}.tsv`, import.meta.url), 'utf8');
const CROSSING = { data: readExample('crossing'), formula: 'conc ~ time * sex' };

/** Opens every step behind `number`, and returns the titles of those that could be recomputed. */
async function checkWorking(page, number) {
  await number.click();
  await press(page, 'Open all steps');
  const figures = await page
    .locator('.working figure')
    .evaluateAll((nodes) => nodes.map((node) => [node.ariaLabel, node.firstElementChild.innerHTML]));
  return figures.filter(([title, markup]) => assertMultipliesOut(parseSides(markup), 7, title)).map(([title]) => title);
}

test('the working multiplies out on years, and its matrices wrap on a phone', async (t) => {
  const page = await openWith(site, t, { data: asText(YEAR_ROWS), formula: 'sales ~ year + ads' }, { viewport: PHONE });
  const titles = await checkWorking(page, tableNamed(page, 'Predictions').locator('button.number').last());
  assert.ok(titles.includes('How far the new row is from the data'));
  const matrices = page.getByRole('figure', { name: 'How far the new row' }).locator('.math-matrix');
  const [row, inverse] = await Promise.all([0, 1].map((index) => matrices.nth(index).boundingBox()));
  assert.ok(inverse.y >= row.y + row.height);
  await page.locator('details', { hasText: 'How far the new row' }).getByText('Scroll sideways').waitFor();
  await assertFitsWidth(page);
});

test('Longley’s estimate multiplies out, prints whole, and says where its digits end', async (t) => {
  const page = await openWith(site, t, { data: readExample('longley'), formula: 'employed ~ .' });
  const titles = await checkWorking(page, tableNamed(page, 'Coefficients').getByRole('button', { name: '15.062' }));
  assert.equal(titles[0], 'The estimate for deflator');
  await page.setViewportSize({ width: 700, height: 900 });
  await page.emulateMedia({ media: 'print' });
  const overflows = await page
    .locator('.working figure')
    .evaluateAll((nodes) => nodes.map((node) => node.scrollWidth > node.clientWidth + 1));
  assert.deepEqual(
    overflows,
    overflows.map(() => false),
  );
  assert.ok(overflows.length > 1, 'the steps closed when the viewport changed');
  await page.emulateMedia({ media: 'screen' });
  await choose(page, 'Digits', '15');
  await page
    .getByText(/fix only \d+ digits of the result/)
    .first()
    .waitFor();
});

test('each F is over the pairwise mean square, except in the R style', async (t) => {
  const page = await openWith(site, t, CROSSING);
  await openTab(page, 'Compare');
  // From R: anova() of each pair, and of all four models.
  for (const [style, statistics, footnote] of [
    ['Textbook', [106.4796509, 3.58041134, 41.67900857], 'of the larger of its two models'],
    ['R', [349.42274707, 10.51601056, 41.67900857], 'contains both of its models: model 4.'],
    ['Minitab', [106.4796509, 3.58041134, 41.67900857], 'of the larger of its two models'],
  ]) {
    await choose(page, 'Style', style);
    const rows = (await tableRows(page, 'Model comparison')).slice(1);
    assertShows(
      rows.map((cells) => cells.at(-2)),
      statistics,
    );
    await page.getByText(footnote).waitFor();
  }
});

test('a hypothesis takes the style’s names, and outlasts a change of style', async (t) => {
  const page = await openWith(site, t, CROSSING);
  await openTab(page, 'Compare');
  await choose(page, 'Style', 'Minitab');
  await button(page, 'time*sex M = 1').waitFor();
  await page.getByLabel('Equations among the coefficients').fill('time*sex M = 0');
  for (const [style, name] of [
    ['Minitab', 'time*sex M'],
    ['R', 'time:sexM'],
    ['Textbook', 'time:sex[M]'],
  ]) {
    await choose(page, 'Style', style);
    const [cells] = await tableRows(page, 'Hypothesis test');
    assert.equal(cells[0], `${name} = 0`);
    assertShows(cells.at(-4), 41.67900857);
  }
});

test('a hypothesis is copied with its F, df and p-value', async (t) => {
  const page = await openWith(site, t, SMALL, CLIPBOARD);
  await openTab(page, 'Compare');
  await page.getByLabel('Equations among the coefficients').fill('x = 1\n(Intercept) = 0');
  await settled(page);
  await assertAccessible(page);
  await press(page, 'Copy Hypothesis test');
  await press(page, 'Copy as Markdown');
  // From R: anova(lm(y ~ 0 + offset(x)), lm(y ~ x)).
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /4\.1250 +\| +2 +\| +3 +\| +0\.138/);
  await press(page, /Hypothesis test$/);
  assert.match(await downloaded(page, 'Download CSV'), /All together,+4\.12\d+,2,3,0\.137/);
});

test('a reference level is named only where there is one, and by its whole term', async (t) => {
  const page = await openWith(site, t, { data: asText(studyRows()), formula: 'conc ~ I(time > 30)' });
  await page.getByText('Reference level: (time > 30) = FALSE.').waitFor();
  await enter(page, { formula: 'conc ~ 0 + factor(dose)' });
  assert.equal((await tableRows(page, 'Coefficients')).length, 4);
  assert.equal(await page.getByText(/Reference levels?:/).count(), 0);
});
