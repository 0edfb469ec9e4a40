import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { siteFolder } from '../../scripts/build-site.mjs';
import { assertShows, button, choose, numbers, PENGUINS, pickFile, press, R } from './actions.mjs';
import {
  assertPenguinFit,
  FORMULA,
  fixture,
  fragmentOf,
  html,
  manualExample,
  PENGUIN_STATE,
  recordRequests,
  serveCourse,
  shareAs,
  sharedText,
} from './course.mjs';
import { assertAccessible, box, enter, PHONE, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();

test('a link carries the work, and no request carries the link', async (t) => {
  const teacher = await site.open(t, { url: `${site.site}?token=secret` });
  await enter(teacher, { data: PENGUINS, formula: FORMULA });
  await choose(teacher, 'Digits', '9');
  await shareAs(teacher, 'Link');
  await teacher.getByRole('checkbox', { name: 'The data' }).uncheck();
  await teacher.getByRole('checkbox', { name: 'ANOVA' }).uncheck();
  const link = await sharedText(teacher, 'Link');
  assert.ok(link.startsWith(`${site.site}#v1.`));

  const urls = [];
  const student = await site.open(t, { url: link, prepare: recordRequests(urls) });
  await assertPenguinFit(student);
  assert.deepEqual(await tableRows(student, 'Coefficients'), await tableRows(teacher, 'Coefficients'));
  assert.equal(await box(student, 'Data').isEditable(), false);
  assert.equal(await student.getByRole('table', { name: /^Analysis/ }).count(), 0);
  assert.deepEqual(
    urls.filter((url) => !/^[\w.-]*$/.test(url.replace(site.site, ''))),
    [],
  );

  await enter(student, { formula: 'mass ~ bill' });
  await press(student, 'Start over');
  await assertPenguinFit(student);
});

test('the Share dialog is accessible on a desktop and a phone, and gives the focus back', async (t) => {
  const page = await site.open(t);
  await shareAs(page, 'Link');
  await page.locator('.share-preview table').first().waitFor();
  await assertAccessible(page);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  await shareAs(page, 'Lesson file');
  await assertAccessible(page);
  assert.ok(await page.getByRole('dialog').evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.ok(await button(page, 'Share').evaluate((node) => node === document.activeElement));
});

test('a link of format 1 opens, also when pasted over another', async (t) => {
  const page = await site.open(t);
  await settled(page);
  const reloaded = page.waitForEvent('load');
  await page.goto(site.site + fixture('link-v1.txt').trim());
  await reloaded;
  await assertPenguinFit(page, R.logged);
  assertShows(numbers(await tableRows(page, 'Predictions'), 3, 10), R.logged.predictions);
});

test('a link of state version 1 with x*x shows the line that was saved, as not yet changed', async (t) => {
  const state = { version: 1, data: { text: 'x,y\n1,2\n2,5\n3,7\n4,8' }, formula: 'y ~ x*x' };
  const page = await site.open(t, { url: `${site.site}#${fragmentOf(state)}` });
  await settled(page);
  assert.equal(await box(page, 'Formula').inputValue(), 'y ~ x');
  assert.ok(await button(page, 'Undo').isDisabled());
  await enter(page, { formula: 'y ~ x*x' });
  assert.match((await tableRows(page, 'Coefficients')).join(), /x\^2/);
  await press(page, 'Start over');
  await settled(page);
  assert.doesNotMatch((await tableRows(page, 'Coefficients')).join(), /x\^2/);
});

test('a damaged link says so, and shows no numbers in its place', async (t) => {
  const page = await site.open(t, { url: `${site.site}#${fragmentOf(PENGUIN_STATE).slice(0, -20)}` });
  assert.match(await page.getByRole('alert').textContent(), /link is damaged/);
  await settled(page);
  assert.equal(await page.getByRole('table').count(), 0);
  await assertAccessible(page);
});

test('data too large for a link is offered as a file', async (t) => {
  const page = await site.open(t);
  await pickFile(
    page,
    'large.csv',
    `x,y\n${Array.from({ length: 5000 }, (_, row) => `${Math.cos(row)},${Math.sin(row)}`).join('\n')}`,
  );
  await shareAs(page, 'Link');
  await press(page, 'Share a lesson file instead');
  assert.ok(await button(page, 'Save as lesson').isVisible());
});

test('the embed view works in a sandbox that allows only scripts, and its frame follows its height', async (t) => {
  const teacher = await site.open(t, { url: `${site.site}#${fragmentOf(PENGUIN_STATE)}` });
  const frame = (await sharedText(teacher, 'Iframe')).replace('<iframe', '<iframe sandbox="allow-scripts"');
  const resizer = `<script>${manualExample('js')}
    texts = []; onmessage = ({ data }) => typeof data === 'string' && texts.push(JSON.parse(data).height)</script>`;
  const page = await site.open(t, { url: await serveCourse(t, { 'index.html': html(resizer + frame) }) });
  const [, inner] = page.frames();
  const fittedHeight = async () => {
    await settled(inner);
    await inner.waitForFunction(() => Math.ceil(document.body.getBoundingClientRect().height) === innerHeight);
    return inner.evaluate(() => innerHeight);
  };
  await assertPenguinFit(inner);
  const tall = await fittedHeight();
  assert.equal(await button(inner, 'Share').count(), 0);
  await page.evaluate(() => frames[0].postMessage('slide:start', '*'));
  await inner.getByRole('tab', { name: 'Export' }).click();
  const short = await fittedHeight();
  assert.ok(short < tall, `${short} is not less than ${tall}`);
  await page.waitForFunction((height) => texts.at(-1) === height, short);
});

test('the embed view is accessible', async (t) => {
  const page = await site.open(t, { url: `${site.site}#embed.${fragmentOf(PENGUIN_STATE)}` });
  await assertPenguinFit(page);
  await assertAccessible(page);
});

test('the site itself opens from disk', async (t) => {
  const url = `${pathToFileURL(join(siteFolder, 'index.html'))}#${fragmentOf(PENGUIN_STATE)}`;
  await assertPenguinFit(await site.open(t, { url }));
});
