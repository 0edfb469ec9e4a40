import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { siteFolder } from '../../scripts/build-site.mjs';
import { serveFolder } from '../../scripts/serve.mjs';
import { assertShows, button, numbers, PENGUINS, pickFile, R } from './actions.mjs';
import { box, enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
const MOST_FIRST_LOAD = 480_000;

test('the first load is small, fetches the engine once and asks no other origin', async (t) => {
  const urls = [];
  const page = await site.open(t, {
    prepare: (page) => page.context().on('request', (request) => urls.push(request.url())),
  });
  assert.equal((await tableRows(page, 'Coefficients')).length, 4);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(
    urls.filter((url) => !url.startsWith(site.site)),
    [],
  );
  const files = urls.map((url) => readFileSync(join(siteFolder, url.slice(site.site.length) || 'index.html')));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  t.diagnostic(`${bytes} bytes, gzipped`);
  assert.equal(files.filter((file) => file.includes('WebAssembly.Module')).length, 1);
  assert.ok(bytes <= MOST_FIRST_LOAD, `${bytes} bytes`);
});

test('it works where workers, inline styles and storage are forbidden', async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'";
  const server = await serveFolder(siteFolder, { headers: { 'Content-Security-Policy': policy } });
  t.after(server.close);
  const denyStorage = () =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    });
  const page = await site.open(t, { url: server.url, prepare: (page) => page.addInitScript(denyStorage) });
  await enter(page, { data: PENGUINS, formula: 'mass ~ flipper * sex' });
  assertShows(numbers(await tableRows(page, 'Coefficients')), R.interaction.coefficients);
  assert.equal(page.workers().length, 0);
});

test('where WebAssembly is blocked, the page says so', async (t) => {
  const server = await serveFolder(siteFolder, { headers: { 'Content-Security-Policy': "default-src 'self'" } });
  t.after(server.close);
  const page = await site.open(t, { url: server.url });
  assert.match(await page.locator('.notice.error').textContent(), /WebAssembly is blocked/);
});

test('a long fit shows its progress and can be cancelled', async (t) => {
  const page = await site.open(t);
  const rows = Array.from({ length: 300_000 }, (_, row) => `${Math.sin(row)},${Math.cos(row * row)},${row % 600}`);
  await pickFile(page, 'long.csv', `y,x,g\n${rows.join('\n')}`);
  await box(page, 'Formula').fill('y ~ x * factor(g)');
  await page.getByRole('progressbar', { name: 'Fitting the model' }).waitFor();
  await button(page, 'Cancel').click();
  await settled(page);
  assert.match(await page.locator('.formula .notice').textContent(), /cancelled/);
  assert.equal(await page.locator('.results table').count(), 0);
  await enter(page, { formula: 'y ~ x' });
  assert.equal((await tableRows(page, 'Model summary'))[0][0], '300000');
});
