import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, choose, PENGUINS, press } from './actions.mjs';
import { assertAccessible, DESKTOP, enter, PHONE, settled, useBrowser } from './harness.mjs';

const site = useBrowser();

async function assertUsable(page) {
  await settled(page);
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, 'no sideways scroll');
}

for (const [colorScheme, viewport] of [
  ['light', DESKTOP],
  ['dark', PHONE],
]) {
  test(`axe finds nothing in any view: ${colorScheme}, ${viewport.width} pixels wide`, async (t) => {
    const page = await site.open(t, { colorScheme, viewport });
    await press(page, 'Examples');
    await assertUsable(page);
    await page.keyboard.press('Escape');

    await enter(page, { data: PENGUINS.replace('39.5', '39..5'), formula: 'log(mass) ~ flipper * sex + species' });
    await page.getByText('Options').click();
    await press(page, 'Notation');
    await press(page, 'Leave out row 1');
    await press(page, 'Add a row');
    await press(page, 'Copy Coefficients');
    await assertUsable(page);
    await page.keyboard.press('Escape');
    for (const tab of (await page.getByRole('tab').all()).slice(1)) {
      await tab.click();
      await assertUsable(page);
    }
    await enter(page, { formula: 'mass ~ (' });
    await assertUsable(page);
  });
}

test('the keyboard reaches tabs, numbers and menus, and the focus comes back', async (t) => {
  const page = await site.open(t);
  await settled(page);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    return focused();
  };
  await page.getByRole('tab', { name: 'Tables' }).focus();
  assert.equal(await keys('End'), 'Export');
  assert.equal(await keys('ArrowRight'), 'Tables');

  await button(page, 'Copy Coefficients').focus();
  assert.equal(await keys('Enter', 'Tab'), 'Copy for Word');
  assert.equal(await keys('Escape'), 'Copy Coefficients');
  const cell = page.getByRole('table', { name: 'Coefficients' }).locator('tbody tr:nth-child(2) td:nth-child(3)');
  assert.equal(await keys('Tab', 'ArrowDown', 'ArrowRight'), await cell.textContent());
  await keys('Enter');
  await page.locator('math').first().waitFor();

  await button(page, 'Examples').focus();
  assert.equal(await keys('Enter', 'Escape'), 'Examples');

  await page.getByText('Check how the cells were read').click();
  await press(page, 'Leave out row 1');
  await button(page, 'Put back row 1').press('Enter');
  await settled(page);
  assert.equal(await page.evaluate(() => document.activeElement.className), 'results');
});

test('a new result or an error is announced', async (t) => {
  const page = await site.open(t);
  const status = page.locator('.frame > [role="status"]');
  await enter(page, { formula: 'conc ~ time' });
  await status.getByText(/Results updated: conc fitted with 24 rows and 2 coefficients/).waitFor({ state: 'attached' });
  await enter(page, { formula: 'conc ~ age' });
  await status.getByText(/age/).waitFor({ state: 'attached' });
});

test('a print has the formula and the tables, dark on light, and no controls', async (t) => {
  const page = await site.open(t);
  await choose(page, 'Theme', 'Dark');
  const ink = () => page.locator('.betahat').evaluate((root) => getComputedStyle(root).color);
  assert.equal(await ink(), 'rgb(228, 232, 237)');
  await page.emulateMedia({ media: 'print' });
  assert.equal(await ink(), 'rgb(28, 37, 48)');
  const text = await page.locator('body').innerText();
  assert.match(text, /conc ~ time \* sex.*Simulated.*Coefficients.*Analysis of variance/s);
  assert.doesNotMatch(text, /Copy|Examples|Digits/);
});
