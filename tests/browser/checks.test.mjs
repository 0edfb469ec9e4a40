// What the checks and plots say must be true of the design at hand. The numbers are R's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { asText, studyRows } from '../web/study.mjs';
import { assertAccessible, enter, useBrowser } from './harness.mjs';
import { openTab, openWith } from './views.mjs';

const site = useBrowser();
const { sets } = JSON.parse(readFileSync(new URL('../reference/fixtures/assumptions.json', import.meta.url), 'utf8'));

const formatColumns = (columns) =>
  asText(
    Object.values(columns)[0].map((_, row) =>
      Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]])),
    ),
  );
const getFindingText = (page, question) => page.locator('.findings li', { hasText: question }).innerText();
const getFigure = (page, name) => page.getByRole('figure', { name, exact: true });
const FIT = 'The data and the fit';

async function openView(t, tabName, data, formula) {
  const page = await openWith(site, t, { data, formula });
  await openTab(page, tabName);
  return page;
}

test('before-and-after pairs are judged by their own null distributions', async (t) => {
  const page = await openView(t, 'Checks', formatColumns(sets.sleep), 'extra ~ group + ID');
  assert.match(await getFindingText(page, 'independent?'), /No sign of trouble.*d = 2\.8244, two-sided p = 0\.906\./s);
  assert.match(await getFindingText(page, 'scatter even?'), /Not tested.*whatever the response/s);
  assert.match(await getFindingText(page, 'normal?'), /simulated for this design/);
});

test('a χ² that is rounding noise shows as 0', async (t) => {
  const data = formatColumns({ x: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6], y: [1.17, -0.16, -0.59, -0.52, 0.05, 1.52] });
  const page = await openView(t, 'Checks', data, 'y ~ x');
  assert.match(await getFindingText(page, 'scatter even?'), /χ² = 0 on 1 df/);
});

test('the leverage plot marks a row of leverage 1, and the Q-Q plot names it', async (t) => {
  const y4 = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89];
  const page = await openView(
    t,
    'Plots',
    formatColumns({ x4: y4.map((_, row) => (row === 7 ? 19 : 8)), y4 }),
    'y4 ~ x4',
  );
  const figure = getFigure(page, 'Leverage and Cook’s distance');
  const [marker, drawing] = await Promise.all(
    ['.marker line', '[role=img] > svg'].map((selector) => figure.locator(selector).boundingBox()),
  );
  assert.ok(marker.x > drawing.x + 0.8 * drawing.width && marker.x < drawing.x + drawing.width);
  assert.doesNotMatch(await figure.innerText(), /none comes near/);
  for (const each of [figure, getFigure(page, 'Normal Q-Q')]) {
    assert.match(await each.locator('.notice').innerText(), /^Row 8 has leverage 1/);
    assert.match(await each.getByRole('img').getAttribute('aria-label'), /Row 8 has leverage 1/);
  }
  await assertAccessible(page);
});

test('labels name only years and values that the data has', async (t) => {
  const rows = studyRows().map((row, index) => ({
    ...row,
    day: `2024-${String(1 + (index % 12)).padStart(2, '0')}-${index < 12 ? '01' : '28'}`,
  }));
  const page = await openView(t, 'Plots', asText(rows), 'conc ~ day');
  assert.match(await getFigure(page, FIT).locator('[role=img]').textContent(), /day \(2024\)/);
  await enter(page, { formula: 'conc ~ time + I(dose > 30)' });
  assert.doesNotMatch(await page.locator('.plots').innerHTML(), /dose = (FALSE|TRUE)/);
});

test('a column that is both a number and a factor gets its fit at each level', async (t) => {
  const page = await openView(t, 'Plots', asText(studyRows()), 'conc ~ dose + factor(dose)');
  const figure = getFigure(page, FIT);
  assert.equal(await figure.locator('.fitted > circle').count(), 4);
  await enter(page, { formula: 'conc ~ time + dose:time + factor(dose)' });
  assert.equal(await figure.locator('.fitted > path').count(), 4);
  assert.doesNotMatch(await figure.innerText(), /The fit is left out/);
});
