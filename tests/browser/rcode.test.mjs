// The script that the page offers, run in real R, prints the numbers that the page displays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScripts } from '../web/r-output.mjs';
import { asText, studyRows } from '../web/study.mjs';
import { assertShows, choose, downloaded, numbers } from './actions.mjs';
import { settled, tableRows, useBrowser } from './harness.mjs';
import { openTab, openWith, tableNamed } from './views.mjs';

const site = useBrowser();

test('R prints the robust errors and intervals that the page displays for a date and its square', async (t) => {
  const page = await openWith(site, t, { data: asText(studyRows()), formula: 'conc ~ day + day^2' });
  await page.getByText('Options').click();
  await choose(page, 'Standard errors', 'Robust, HC3');
  await tableNamed(page, 'Predictions').getByRole('textbox').fill('2024-02-10');
  await settled(page);
  const coefficientRows = await tableRows(page, 'Coefficients');
  const predictionRows = await tableRows(page, 'Predictions');

  await openTab(page, 'Export');
  const [{ tables, error }] = runScripts([{ code: await downloaded(page, 'Download betahat.R') }]);
  assert.equal(error, undefined);
  const [coefficients, confidence, prediction] = [tables[0], ...tables.slice(-2)].map(({ columns }) => columns);
  assertShows(numbers(coefficientRows, 1, 2), coefficients.Estimate);
  assertShows(numbers(coefficientRows, 2, 3), coefficients['Std. Error']);
  assertShows(numbers(predictionRows, 2, 7), [
    confidence.fit,
    confidence.lwr,
    confidence.upr,
    prediction.lwr,
    prediction.upr,
  ]);
});
