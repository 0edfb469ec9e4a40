import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertShows, button, choose, formulaOf, numbers, PENGUINS, press, R } from './actions.mjs';
import { enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
const tick = (page, name) => page.getByRole('checkbox', { name, exact: true });

async function penguins(t, formula) {
  const page = await site.open(t);
  await enter(page, { data: PENGUINS, formula });
  return page;
}

test('clicks write the formula', async (t) => {
  const page = await penguins(t, 'mass ~ flipper');
  await tick(page, 'sex').check();
  await press(page, 'sex × flipper');
  assert.equal(await formulaOf(page), 'mass ~ flipper + sex + sex:flipper');
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.interaction.coefficients);
  await press(page, 'flipper: square');
  await press(page, 'flipper: log');
  assert.equal(await formulaOf(page), 'mass ~ log(flipper) + sex + I(log(flipper)^2) + log(flipper):sex');
  assert.equal(await button(page, 'flipper: square').getAttribute('aria-pressed'), 'true');
  await tick(page, 'flipper').uncheck();
  await press(page, 'log of the response');
  assert.equal(await formulaOf(page), 'log(mass) ~ sex');
  await choose(page, 'Response', 'bill');
  await choose(page, 'Reference level of sex', 'reference: male');
  assert.equal((await tableRows(page, 'Coefficients'))[1][0], 'sex[female]');

  await enter(page, { formula: 'bill ~ mass' });
  assert.equal(
    (await tableRows(page, 'Coefficients')).length,
    2,
    'a reference level of an unused column is no obstacle',
  );
});

test('a typed formula sets the controls, and terms that they cannot write are kept', async (t) => {
  const page = await penguins(t, 'mass ~ poly(bill, 2) + flipper^2 + species * flipper');
  assert.deepEqual(await Promise.all(['species', 'sex', 'bill'].map((name) => tick(page, name).isChecked())), [
    true,
    false,
    true,
  ]);
  assert.equal(await button(page, 'species × flipper').getAttribute('aria-pressed'), 'true');
  assert.equal(await button(page, 'flipper: square').getAttribute('aria-pressed'), 'true');
  await tick(page, 'species').uncheck();
  assert.equal(await formulaOf(page), 'mass ~ poly(bill, 2) + I(flipper^2) + flipper');
});

test('names that need backticks get them', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: 'Age (years),Cost in $\n1,3\n2,5\n3,4\n5,9\n8,9' });
  await press(page, 'Age (years): square');
  assert.equal(await formulaOf(page), '`Cost in $` ~ `Age (years)` + I(`Age (years)`^2)');
  assert.match(await page.locator('.equation').textContent(), /Cost in \$ = .*Age \(years\)²/);
});

test('the options reach the fit', async (t) => {
  const page = await penguins(t, 'mass ~ flipper * sex');
  await page.getByText('Options').click();
  await choose(page, 'Standard errors', 'Robust, HC3');
  assertShows(numbers(await tableRows(page, 'Coefficients'), 2, 3), R.robust);
  await choose(page, 'Standard errors', 'Classical');
  await enter(page, { formula: 'mass ~ flipper' });
  await tick(page, 'Fit an intercept').uncheck();
  await choose(page, 'Weights', 'bill');
  assertShows(numbers(await tableRows(page, 'Coefficients'), 1, 4), R.weighted.coefficients[0].slice(0, 3));
  await choose(page, 'Distribution', 'z (normal)');
  const [estimate, stdError] = R.weighted.coefficients[0];
  assertShows((await tableRows(page, 'Coefficients'))[0][6], estimate + 1.959963985 * stdError);
});

test('a row is left out visibly, and put back', async (t) => {
  const page = await penguins(t, 'mass ~ flipper * sex');
  await page.getByText('Check how the cells were read').click();
  await press(page, 'Leave out row 1');
  await page.getByText('1 row left out:').waitFor();
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.withoutFirstRow.coefficients);
  await press(page, 'Undo');
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.interaction.coefficients);

  await press(page, 'Leave out row 1');
  await enter(page, { data: PENGUINS.replace(/\n.*/, '') });
  await page.getByText('Row 1, which was left out, is no longer found').waitFor();
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.withoutFirstRow.coefficients);
});

test('every example fits, and says where it comes from', async (t) => {
  const page = await site.open(t);
  for (let index = 0; index < 9; index++) {
    await button(page, 'Examples').click();
    const card = page.locator('.gallery button').nth(index);
    const name = await card.locator('strong').textContent();
    await card.click();
    await settled(page);
    assert.match(await page.locator('.data-box + .hint').textContent(), index < 5 ? /Simulated/ : /\(\d{4}\)/);
    const coefficients = await tableRows(page, 'Coefficients');
    assert.ok(coefficients.length >= 2, name);
    // NIST's certified values.
    if (name.includes('Longley'))
      assertShows(numbers(coefficients.slice(0, 2), 1, 2), [-3482258.63459582, 15.0618722713733]);
  }
});
