// Unsupported browsers, chunks that fail to load, and the wording of the package's messages.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transform } from 'esbuild';
import { siteFolder } from '../../scripts/build-site.mjs';
import { LEGACY_SCRIPT_OPTIONS } from '../../scripts/bundle-web.mjs';
import { serveFolder } from '../../scripts/serve.mjs';
import { root } from '../../scripts/shell.mjs';
import { SUPPORTED_BROWSERS } from '../../scripts/supported-browsers.mjs';
import { workbook } from '../api/workbooks.mjs';
import { button, downloaded, pickFile } from './actions.mjs';
import {
  assertStaticPenguinFit,
  built,
  calculator,
  fragmentOf,
  html,
  PENGUIN_STATE,
  SCRIPT,
  savedLesson,
  serveCourse,
  shareAs,
} from './course.mjs';
import { box, enter, settled, tableRows, useBrowser } from './harness.mjs';
import { openTab, openWith, SMALL, tableNamed } from './views.mjs';

const site = useBrowser();

const UNSUPPORTED_MESSAGE = `This browser is too old for the calculator, which needs ${SUPPORTED_BROWSERS}.`;
const WORKBOOK = workbook({ Line: [['x', 'y'], ...[1, 2, 3, 4].map((x) => [x, 1 + 9 * x])] });
const FEATURE_REMOVALS = [
  'delete Array.prototype.toSorted',
  'delete window.CompressionStream',
  'delete Document.prototype.adoptedStyleSheets',
  'CSS.supports = () => false',
];
const openUnsupported = (t, url, removal = FEATURE_REMOVALS.join(';')) =>
  site.open(t, { url, prepare: (page) => page.addInitScript(removal) });
const readBuilt = (name) => readFileSync(built(name), 'utf8');

test('without any one required feature, the site shows one sentence', async (t) => {
  for (const removal of FEATURE_REMOVALS) {
    const page = await openUnsupported(t, site.site, removal);
    assert.equal(await page.locator('body').innerText(), UNSUPPORTED_MESSAGE, removal);
  }
});

test('an unsupported browser gets the sentence in the single file and a lesson, whether or not it parses them', async (t) => {
  const lesson = await savedLesson(await site.open(t, { url: `${site.site}#${fragmentOf(PENGUIN_STATE)}` }));
  const files = { 'file.html': readBuilt('betahat.html'), 'lesson.html': lesson };
  for (const syntaxError of ['', '@']) {
    const entries = Object.entries(files).map(([name, text]) => [
      name,
      text.replace('(function wholePage', `${syntaxError}$&`),
    ]);
    const url = await serveCourse(t, Object.fromEntries(entries));
    // Not `site.open`, which fails a test on a syntax error.
    const page = await site.browser.newPage();
    t.after(() => page.close());
    const errorNames = [];
    page.on('pageerror', ({ name }) => errorNames.push(name));
    await page.addInitScript(FEATURE_REMOVALS.join(';'));
    await page.goto(`${url}file.html`);
    assert.equal(await page.locator('body').innerText(), UNSUPPORTED_MESSAGE);
    await page.goto(`${url}lesson.html`);
    assert.equal(await page.getByRole('alert').innerText(), UNSUPPORTED_MESSAGE);
    await assertStaticPenguinFit(page);
    assert.deepEqual(errorNames, syntaxError ? ['SyntaxError', 'SyntaxError'] : []);
  }
});

test('an unsupported browser gets the sentence in the element, with its content, and in the widget', async (t) => {
  const listener = '<script>addEventListener("betahat-error", (event) => (window.failure = event.detail))</script>';
  const body = `${calculator('', '<p>Saved results</p>')}<div id="cell"></div>`;
  const files = { 'index.html': html(body, listener + SCRIPT), 'widget.js': readBuilt('betahat-widget.js') };
  const page = await openUnsupported(t, await serveCourse(t, files));
  await page.locator('betahat-calculator').getByText(UNSUPPORTED_MESSAGE).waitFor();
  await page.getByText('Saved results').waitFor();
  const failure = await page.waitForFunction(() => window.failure);
  assert.deepEqual(await failure.jsonValue(), { code: 'engine-failure', message: UNSUPPORTED_MESSAGE });
  await page.evaluate(async () => void (await import('./widget.js')).default.render({ model: {}, el: cell }));
  assert.equal(await page.locator('#cell').innerText(), UNSUPPORTED_MESSAGE);
});

test('the scripts that show the sentence have no syntax that an older browser lacks', async () => {
  const [, browserCheck] = readBuilt('betahat.html').match(/<script>(.*?)<\/script>/s);
  const { target, supported } = LEGACY_SCRIPT_OPTIONS;
  for (const [code, options] of [
    [readBuilt('site/fallback.js'), { target, supported }],
    [browserCheck, { target, supported }],
    [readBuilt('betahat-element.js'), { target: 'es2018' }],
    [readBuilt('betahat-widget.js'), { target: 'es2018' }],
  ]) {
    const [lowered, unchanged] = await Promise.all([transform(code, options), transform(code)]);
    assert.ok(lowered.code === unchanged.code, `Lowering to ${options.target} changes ${code.slice(0, 40)}`);
  }
});

test('the element’s lowered code reads a workbook in its worker', async (t) => {
  const files = {
    'index.html': html('<betahat-calculator src="line.xlsx"></betahat-calculator>', SCRIPT),
    'line.xlsx': WORKBOOK,
  };
  const page = await site.open(t, { url: await serveCourse(t, files) });
  await tableNamed(page, 'Coefficients').waitFor();
  assert.equal(Number((await tableRows(page, 'Coefficients'))[1][1]), 9);
  assert.equal(page.workers().length, 1);
});

test('where a synchronous compile is refused, the package’s error names the browsers that the manual names', async (t) => {
  const page = await site.open(t, { url: `${site.site}icon.svg` });
  const message = await page.evaluate(async (url) => {
    WebAssembly.Module = class {
      constructor() {
        throw new RangeError('WebAssembly.Compile is disallowed on the main thread');
      }
    };
    return import(url).then(({ criticalValue }) => criticalValue(0.95)).catch((error) => error.message);
  }, `${site.dist}package/index.js`);
  assert.ok(message.includes(SUPPORTED_BROWSERS), message);
  assert.ok(readFileSync(join(root, 'docs', 'api.md'), 'utf8').includes(SUPPORTED_BROWSERS));
});

/**
 * Returns the function that lets the matching requests through again. The URL of a chunk that failed stays blocked,
 * to simulate the browsers that cache a failed import; recent ones do not.
 */
async function blockRequests(page, pattern = /./) {
  const failedChunkUrls = new Set();
  let isBlocking = true;
  await page.context().route(pattern, (route) => {
    const url = route.request().url();
    if (isBlocking && /-[A-Z0-9]{8}\.js/.test(url)) failedChunkUrls.add(url);
    return isBlocking || failedChunkUrls.has(url) ? route.abort() : route.fallback();
  });
  return () => (isBlocking = false);
}

const loadFailure = (page) => page.locator('.notice.error', { hasText: 'could not be loaded' });

async function assertRetryLoads(page, unblock, locator) {
  await loadFailure(page).waitFor();
  unblock();
  await loadFailure(page).getByRole('button', { name: 'Try again' }).click();
  await locator.first().waitFor();
  await settled(page);
  assert.equal(await loadFailure(page).count(), 0);
}

test('a lazy chunk imports only chunks that are loaded before it', () => {
  const listImports = (name) =>
    [...readFileSync(join(siteFolder, name), 'utf8').matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g)].map(
      ([, imported]) => imported,
    );
  const lazyNames = readdirSync(siteFolder).filter((name) => /^(?!chunk).*-[A-Z0-9]{8}\.js$/.test(name));
  assert.ok(lazyNames.length > 0);
  for (const name of lazyNames) {
    const loadedNames = listImports(/^(xlsx|jobs)/.test(name) ? 'worker.js' : 'main.js');
    for (const imported of listImports(name)) assert.ok(loadedNames.includes(imported), `${name} imports ${imported}`);
  }
});

test('each view that failed to load loads on a retry, and the work stays', async (t) => {
  const page = await openWith(site, t, SMALL);
  await page.evaluate(() => (window.isSameDocument = true));
  const tab = (name) => page.getByRole('tab', { name });
  for (const [opener, content] of [
    [tableNamed(page, 'Coefficients').getByRole('button', { name: '0.28284' }), page.locator('math')],
    [tab('Plots'), page.locator('.plot-frame svg')],
    [tab('Export'), page.getByText(/lm\(/)],
    [button(page, 'Share'), page.getByRole('dialog')],
  ]) {
    const unblock = await blockRequests(page);
    await opener.click();
    await assertRetryLoads(page, unblock, content);
  }

  await shareAs(page, 'Lesson file');
  let unblock = await blockRequests(page);
  await button(page, 'Save as lesson').click();
  await page.getByText('The lesson could not be made. Check the connection').waitFor();
  unblock();
  assert.match(await downloaded(page, 'Save as lesson'), /function wholePage/);
  await page.keyboard.press('Escape');

  unblock = await blockRequests(page);
  await tab('Checks').click();
  await loadFailure(page).waitFor();
  unblock();
  await openTab(page, 'Tables');
  await openTab(page, 'Checks');
  assert.equal(await loadFailure(page).count(), 0);

  await page.context().setOffline(true);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await loadFailure(page).waitFor();
  await page.context().setOffline(false);
  await page.getByText('Test a hypothesis').waitFor();

  assert.equal(await page.evaluate(() => window.isSameDocument), true);
  assert.equal(await box(page, 'Data').inputValue(), SMALL.data);
});

test('a view’s jobs load in the worker when it is opened again, or the connection returns', async (t) => {
  const page = await openWith(site, t, SMALL);
  for (const [name, text, retry] of [
    ['Checks', 'Durbin–Watson', () => openTab(page, 'Tables').then(() => openTab(page, 'Checks'))],
    ['Export', 'lm(', () => page.evaluate(() => dispatchEvent(new Event('online')))],
  ]) {
    const unblock = await blockRequests(page, /jobs-/);
    await openTab(page, name);
    await loadFailure(page).waitFor();
    unblock();
    await retry();
    await page.getByText(text).first().waitFor();
  }
});

test('the workbook reader loads in the worker on a retry', async (t) => {
  const page = await site.open(t);
  await settled(page);
  const unblock = await blockRequests(page);
  await pickFile(page, 'line.xlsx', WORKBOOK);
  // The example's tables stay on show until the file has been read.
  await assertRetryLoads(page, unblock, page.getByText('line.xlsx', { exact: true }));
  assert.equal(Number((await tableRows(page, 'Coefficients'))[1][1]), 9);
});

test('the engine loads on a retry, with or without a worker', async (t) => {
  for (const [policy, workerCount] of [
    ["worker-src 'self'", 1],
    ["worker-src 'none'", 0],
  ]) {
    const server = await serveFolder(siteFolder, { headers: { 'Content-Security-Policy': policy } });
    t.after(server.close);
    const page = await site.open(t, { url: null });
    const unblock = await blockRequests(page, /worker\.js|serve-/);
    await page.goto(server.url);
    await enter(page, SMALL);
    await assertRetryLoads(page, unblock, tableNamed(page, 'Coefficients'));
    assert.equal(Number((await tableRows(page, 'Coefficients'))[1][1]), 0.6);
    assert.equal(page.workers().length, workerCount);
  }
});

test('a page whose scripts failed to load starts on a retry', async (t) => {
  const page = await site.open(t, { url: null });
  const unblock = await blockRequests(page, /main\.js|whole-page\.js/);
  await page.goto(site.site);
  await page.getByText('The calculator could not be loaded.').waitFor();
  unblock();
  await button(page, 'Try again').click();
  assert.equal((await tableRows(page, 'Coefficients')).length, 4);
});

test('a view that rewords nothing itself names no option, and counts rows from 1', async (t) => {
  const page = await openWith(site, t, SMALL);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('textbox', { name: /^Equations/ }).fill('x = 1, x = 2');
  await page.getByText(/Put each equation on a line of its own\.$/).waitFor();

  const state = { data: { text: SMALL.data }, formula: SMALL.formula, options: { exclude: [5] } };
  const linked = await site.open(t, { url: `${site.site}#${fragmentOf(state)}` });
  await linked.locator('.notice.error', { hasText: 'Row 6 is left out, but the data has 5 rows.' }).waitFor();
});
