// Chunks that fail to load, in Firefox. See firefox.test.mjs for why it is driven by Puppeteer.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { ensureFirefox } from '../../scripts/browsers.mjs';
import { siteFolder } from '../../scripts/build-site.mjs';
import { serveFolder } from '../../scripts/serve.mjs';
import { workbook } from '../api/workbooks.mjs';
import { writeCourse } from './course.mjs';

const executablePath = ensureFirefox();
const skip = !executablePath && 'Firefox is not on PATH';

test('in Firefox, a view and the workbook reader load on a retry once the server is back', { skip }, async (t) => {
  let server = await serveFolder(siteFolder);
  t.after(() => server.close());
  const port = Number(new URL(server.url).port);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.waitForSelector('.equation');
  await page.evaluate(() => (window.isSameDocument = true));

  async function assertRetryLoads(openView, selector) {
    server.close();
    await openView();
    const retryButton = await page.waitForSelector('.notice.error ::-p-text(Try again)');
    server = await serveFolder(siteFolder, { port });
    await retryButton.click();
    await page.waitForSelector(selector);
  }

  const path = join(writeCourse(t, {}).folder, 'line.xlsx');
  writeFileSync(path, workbook({ Line: [['dose', 'yield'], ...[1, 2, 3, 4].map((x) => [x, x * x])] }));
  await assertRetryLoads(async () => (await page.$('input[type=file]')).uploadFile(path), '.equation ::-p-text(dose)');
  await assertRetryLoads(() => page.click('[role=tab]::-p-text(Plots)'), '.plot-frame svg');
  await assertRetryLoads(() => page.click('button::-p-text(Share)'), 'dialog[open]');
  assert.equal(await page.evaluate(() => window.isSameDocument), true);
});
