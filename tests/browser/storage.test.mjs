// What survives a reload, and what is left on the computer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, choose, formulaOf, pickFile, press } from './actions.mjs';
import { FORMULA, fragmentOf, html, PENGUIN_STATE, savedLesson, serveCourse, writeCourse } from './course.mjs';
import { assertAccessible, box, enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
/** 3.6 MB of y = 1 + 2x, with an outlier in row 1. */
const LARGE = `x,y,note\n0,1e9,private\n${Array.from({ length: 170_000 }, (_, x) => `${x},${1 + 2 * x},private`).join('\n')}`;
const readEstimates = async (page) => (await tableRows(page, 'Coefficients')).map((row) => Number(row[1]));

async function fitLargeFile(page) {
  await pickFile(page, 'large.csv', LARGE);
  await press(page, 'Leave out row 1');
  await enter(page, { formula: 'x ~ y' });
}

/** The bytes of each blob in IndexedDB, as Latin-1 text. */
const readBlobs = (page) =>
  page.evaluate(async () => {
    const waitForResult = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await waitForResult(indexedDB.open('betahat-blobs'));
    const blobs = await waitForResult(database.transaction('blobs').objectStore('blobs').getAll());
    database.close();
    return blobs.map(({ ciphertext }) => new TextDecoder('latin1').decode(ciphertext));
  });

test('large data and its history survive a reload and Back, encrypted, until they are abandoned', async (t) => {
  const page = await site.open(t);
  await fitLargeFile(page);
  await page.reload();
  assert.deepEqual(await readEstimates(page), [-0.5, 0.5]);
  await press(page, 'Clear');
  await page.goto(`${site.dist}NOTICES.txt`);
  const other = await page.context().newPage();
  await other.goto(site.site);
  assert.equal(await formulaOf(other), 'conc ~ time * sex');
  await page.goBack();
  await press(page, 'Undo');
  await press(page, 'Undo');
  assert.deepEqual(await readEstimates(page), [1, 2]);

  await page.close();
  const blobs = await readBlobs(other);
  assert.deepEqual(
    blobs.map((text) => [text.length > LARGE.length, text.includes('private')]),
    [[true, false]],
  );
  assert.doesNotMatch(await other.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /encryption key/);
  await other.clock.setFixedTime(Date.now() + 25 * 60 * 60 * 1000);
  await other.reload();
  await settled(other);
  for (let attempt = 0; attempt < 200 && (await readBlobs(other)).length; attempt++) await other.waitForTimeout(50);
  assert.deepEqual(await readBlobs(other), []);
});

test('without IndexedDB the page says so, and a large file that is opened again has its settings', async (t) => {
  const prepare = (page) => page.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  const page = await site.open(t, { prepare });
  await settled(page);
  assert.equal(await page.locator('.site-problem').count(), 0);
  await fitLargeFile(page);
  await page.getByText('will not store data this large').waitFor();
  await page.reload();
  await page.getByText('large.csv could not be kept over the reload').waitFor();
  await pickFile(page, 'large.csv', LARGE);
  await button(page, 'Put back row 1').waitFor();
  await page.getByRole('table', { name: /^Coefficients/ }).waitFor();
  assert.deepEqual(await readEstimates(page), [-0.5, 0.5]);
});

test('a full sessionStorage moves the data to IndexedDB', async (t) => {
  const page = await site.open(t);
  await settled(page);
  await page.evaluate(() => sessionStorage.setItem('host', 'x'.repeat(5_000_000)));
  await pickFile(page, 'medium.csv', LARGE.slice(0, LARGE.indexOf('\n', 1_000_000)));
  await press(page, 'Leave out row 1');
  await page.reload();
  assert.deepEqual(await readEstimates(page), [1, 2]);
});

test('a lesson with large data keeps it, and the work on it, over a reload', async (t) => {
  const teacher = await site.open(t);
  await fitLargeFile(teacher);
  const page = await site.open(t, { url: writeCourse(t, { 'index.html': await savedLesson(teacher) }).fileUrl() });
  await enter(page, { formula: 'y ~ x' });
  await page.reload();
  assert.deepEqual(await readEstimates(page), [1, 2]);
  assert.ok((await page.evaluate(() => JSON.stringify(sessionStorage).length)) < 5000);
});

test('two copies of one frame keep their own work, and one without storage says so', async (t) => {
  const createFrame = (attributes = '') =>
    `<iframe title="Calculator" src="${site.site}#embed.${fragmentOf(PENGUIN_STATE)}" width="900" height="700" ${attributes}></iframe>`;
  const body = createFrame() + createFrame() + createFrame('sandbox="allow-scripts"');
  const page = await site.open(t, { url: await serveCourse(t, { 'index.html': html(body) }) });
  const frames = [0, 1, 2].map((index) => page.locator('iframe').nth(index).contentFrame());
  await frames[2].getByText('a reload will lose your changes').waitFor();
  await enter(frames[0], { formula: 'mass ~ bill' });
  await enter(frames[1], { formula: 'mass ~ sex' });
  assert.equal(await frames[0].locator('.site-problem').count(), 0);
  await page.reload();
  assert.deepEqual(await Promise.all(frames.map(formulaOf)), ['mass ~ bill', 'mass ~ sex', FORMULA]);
});

test('two damaged links keep their own work', async (t) => {
  const [first, second] = [20, 24].map((cut) => `${site.site}#${fragmentOf(PENGUIN_STATE).slice(0, -cut)}`);
  const page = await site.open(t, { url: first });
  await enter(page, { data: 'x,y\n1,3\n2,5\n4,9' });
  await choose(page, 'Digits', '7');
  await Promise.all([page.waitForEvent('load'), page.goto(second)]);
  assert.match(await page.getByRole('alert').textContent(), /link is damaged/);
  assert.equal(await box(page, 'Data').inputValue(), '');
  await assertAccessible(page);
  await Promise.all([page.waitForEvent('load'), page.goBack()]);
  assert.deepEqual(await readEstimates(page), [1, 2]);
});
