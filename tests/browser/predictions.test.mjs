import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertShows, CLIPBOARD, choose, paste } from './actions.mjs';
import { assertAccessible, box, enter, tableRows, useBrowser } from './harness.mjs';
import { openWith, SMALL } from './views.mjs';

const site = useBrowser();
const getFirstRow = async (page) => (await tableRows(page, 'Predictions'))[0];

test('the default row shows the value that it uses, at any Digits setting', async (t) => {
  const page = await openWith(site, t, { data: 'year\ty\n2011\t1\n2014\t5\n2017\t7\n2020\t11', formula: 'y ~ year' });
  for (const [digits, fit] of [
    ['3', '6.00'],
    ['9', '6.00000000'],
  ]) {
    await choose(page, 'Digits', digits);
    assert.deepEqual((await getFirstRow(page)).slice(1, 3), ['2015.5', fit]);
  }
  // The mean is at 08:00 on 2 January, and y is the day of the month.
  await enter(page, { data: 'day\ty\n2024-01-01\t1\n2024-01-02\t2\n2024-01-04\t4', formula: 'y ~ day' });
  assert.deepEqual((await getFirstRow(page)).slice(1, 3), ['2024-01-02', '2.00000000']);
});

test('a column that is both a number and a factor is predicted at its levels', async (t) => {
  const page = await openWith(site, t, { data: 'x,y\n1,1\n1,3\n4,6\n4,8', formula: 'y ~ x + factor(x)' });
  assert.deepEqual((await getFirstRow(page)).slice(1, 3), ['1', '2.0000']);
  await choose(page, 'x, new row 1', '4');
  assert.deepEqual((await getFirstRow(page)).slice(1, 3), ['4', '7.0000']);
});

test('an invalid cell is marked, and the other rows keep their predictions and working', async (t) => {
  const page = await openWith(site, t, SMALL, CLIPBOARD);
  await paste(page, '1\nabc\n4', box(page, 'x, new row 1'));
  const fits = (await tableRows(page, 'Predictions')).map((row) => row[2]);
  assert.deepEqual(fits, ['2.8000', '—', '4.6000']);
  assert.deepEqual(
    await page.locator('.results [aria-invalid="true"]').evaluateAll((cells) => cells.map(({ value }) => value)),
    ['abc'],
  );
  await page.getByText('There is no prediction for row 2: x is “abc”, which is not a number.').waitFor();
  await assertAccessible(page);
  await page.getByRole('button', { name: '4.6000' }).click();
  await page.locator('.working .math').first().waitFor();
});

test('a pasted column with an unknown name is reported', async (t) => {
  const data = 'a\tb\ty\n0\t0\t1\n1\t0\t3\n0\t1\t4\n1\t1\t6\n2\t2\t11';
  const page = await openWith(site, t, { data, formula: 'y ~ a + b' }, CLIPBOARD);
  const before = await getFirstRow(page);
  await paste(page, 'a\tbb\n1\t2', box(page, 'a, new row 1'));
  await page
    .getByRole('alert')
    .getByText(/Nothing was pasted.*“bb”.*no column is named b/)
    .waitFor();
  assert.deepEqual(await getFirstRow(page), before);

  await paste(page, 'id\tb\ta\n7\t2\t1', box(page, 'a, new row 1'));
  await page
    .getByRole('alert')
    .getByText(/Not pasted: “id”/)
    .waitFor();
  assertShows((await getFirstRow(page))[3], 1 + 2 * 1 + 3 * 2);
});
