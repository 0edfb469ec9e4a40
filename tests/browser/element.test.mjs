import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertShows, numbers, PENGUINS, press, R } from './actions.mjs';
import {
  assertPenguinFit,
  built,
  calculator,
  FORMULA,
  html,
  manualExample,
  SCRIPT,
  serveCourse,
  writeCourse,
} from './course.mjs';
import { assertAccessible, box, enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
const elements = (page) => page.locator('betahat-calculator');

const recordEvents = (page) =>
  page.addInitScript(() => {
    window.events = [];
    for (const type of ['betahat-model', 'betahat-error']) addEventListener(type, ({ detail }) => events.push(detail));
  });

async function openCourse(t, body, { head = SCRIPT, files, headers } = {}) {
  const url = await serveCourse(t, { 'index.html': html(body, head), ...files }, headers);
  return site.open(t, { url, prepare: recordEvents });
}

test('it works from disk, with indented data, a script in the head and no declared encoding', async (t) => {
  const { fileUrl } = writeCourse(t, {
    'index.html': html(calculator('', `\n${PENGUINS}`.replaceAll('\n', '\n\t\t')), SCRIPT),
  });
  const page = await site.open(t, { url: fileUrl() });
  await assertPenguinFit(page);
  assert.equal(await box(page, 'Data').inputValue(), PENGUINS.trimEnd());
  assert.match(await page.locator('.equation').textContent(), /×/);
  await assertAccessible(page);
});

test('the manual’s example predicts the mean of y at the mean of x', async (t) => {
  const page = await openCourse(t, manualExample('html'), { head: '' });
  const [row] = await tableRows(page, 'Predictions');
  assertShows(row.slice(1, 3), [2.5, 5]);
});

test('attributes set the model, the new rows, the panels and the locks', async (t) => {
  const page = await openCourse(
    t,
    `<betahat-calculator src="penguins.tsv" formula="log(mass) ~ flipper + sex" confidence-level="90%" digits="8" lock
      panels="data formula coefficients predictions" predict='[{"flipper": 200, "sex": "male"}, {"flipper": "250"}]'></betahat-calculator>
    ${calculator('table-style="Minitab" exclude="1" panels="coefficients"')}`,
    { files: { 'penguins.tsv': PENGUINS } },
  );
  const [first, second] = [elements(page).first(), elements(page).last()];
  await assertPenguinFit(first, R.logged);
  assertShows(numbers(await tableRows(first, 'Predictions'), 3, 10), R.logged.predictions);
  assert.equal(await first.getByRole('table', { name: /^Analysis/ }).count(), 0);
  assert.equal(await box(first, 'Data').isEditable(), false);
  assert.equal(await box(first, 'Formula').isEditable(), false);

  const [constant] = await tableRows(second, 'Coefficients');
  assert.equal(constant[0], 'Constant');
  assertShows(constant[1], R.withoutFirstRow.coefficients[0][0]);
  assert.equal(await second.getByRole('textbox').count(), 0);
});

test('the data may be in a script or a table, beside text for readers without scripts', async (t) => {
  const cells = PENGUINS.trim()
    .replaceAll('\t', '\n<td>')
    .replace(/\n(?!<td>)/g, '\n<tr><td>');
  const page = await openCourse(
    t,
    calculator('', `<p>Needs scripts</p><script type="text/csv">${PENGUINS}</script>`) +
      calculator('', `<table><caption>Penguins</caption><tr><td>${cells}</table>`),
  );
  for (const element of await elements(page).all()) {
    await assertPenguinFit(element);
    assert.equal(await box(element, 'Data').inputValue(), PENGUINS.trim());
  }
});

test('two elements share one engine, and look the same under hostile CSS', async (t) => {
  const hostile = `<style>html { font-size: 10px } * { font: italic 40px/3 cursive !important; color: red !important;
    letter-spacing: 9px !important; text-transform: uppercase !important; text-align: right !important; white-space: pre !important;
    text-indent: 2em; word-spacing: 1em; border-spacing: 9px; cursor: wait; --text: red; --size: 50px; --light: ; --dark: initial }
    table, button, textarea, .betahat, .results { display: none !important } h1 { display: none }</style>`;
  const body = `${calculator('id="a"')}${calculator('id="b" exclude="1"')}${SCRIPT}`;
  const look = async (head) => {
    const page = await openCourse(t, body, {
      head: `${head}<style>betahat-calculator { width: 800px; margin: 0 }</style>${SCRIPT}`,
    });
    await assertPenguinFit(page.locator('#a'));
    await assertPenguinFit(page.locator('#b'), R.withoutFirstRow);
    assert.equal(page.workers().length, 1);
    return page.locator('#a :is(.betahat, h2, th, td, button, textarea)').evaluateAll((nodes) =>
      nodes.map((node) => {
        const { font, color, textTransform, textAlign, cursor } = getComputedStyle(node);
        return [node.offsetWidth, node.offsetHeight, font, color, textTransform, textAlign, cursor].join();
      }),
    );
  };
  assert.deepEqual(await look(hostile), await look(''));
});

test('CSS properties theme it, and it stays light on a dark device unless asked', async (t) => {
  const page = await openCourse(
    t,
    `<div style="--betahat-accent: rgb(0, 80, 0)">${calculator()}</div>${calculator('theme="auto"')}`,
  );
  await page.emulateMedia({ colorScheme: 'dark' });
  await assertPenguinFit(elements(page).last());
  const styles = (selector, name) =>
    page.locator(selector).evaluateAll((nodes, name) => nodes.map((node) => getComputedStyle(node)[name]), name);
  assert.equal((await styles('button.quiet', 'color'))[0], 'rgb(0, 80, 0)');
  assert.deepEqual(await styles('.betahat', 'colorScheme'), ['light', 'dark']);
});

test('it emits each model once, keeps the reader’s work over a change or a move, and starts over', async (t) => {
  const page = await openCourse(t, calculator());
  await assertPenguinFit(page);
  await enter(page, { formula: 'log(mass) ~ flipper + sex' });
  await elements(page).evaluate(async (element) => {
    element.setAttribute('confidence-level', '0.9');
    await new Promise((resolve) => element.addEventListener('betahat-model', resolve));
    element.setAttribute('digits', '7');
    document.body.append(element);
  });
  await assertPenguinFit(page, R.logged);
  assert.deepEqual(
    await page.evaluate(() => events.map(({ model }) => [model.formula, model.options.confidenceLevel])),
    [
      [FORMULA, 0.95],
      ['log(mass) ~ flipper + sex', 0.95],
      ['log(mass) ~ flipper + sex', 0.9],
    ],
  );

  await elements(page).evaluate(async (element) => {
    element.remove();
    await new Promise(setTimeout);
    document.body.append(element);
  });
  await assertPenguinFit(page, R.logged);
  await press(page, 'Start over');
  assert.equal(await elements(page).evaluate(({ model }) => model.formula), FORMULA);
  await press(page, 'Undo');
  await assertPenguinFit(page, R.logged);
});

test('properties work before the script has loaded, and one element’s state opens in another', async (t) => {
  const early = `<script>Object.assign(document.querySelector('#a'), { data: ${JSON.stringify(PENGUINS)} })</script>`;
  const page = await openCourse(
    t,
    `${calculator('id="a"', '')}<betahat-calculator id="b"></betahat-calculator>${early}${SCRIPT}`,
    { head: '' },
  );
  await assertPenguinFit(page.locator('#a'));
  await page.evaluate(() => Object.assign(b, { state: a.state }));
  await assertPenguinFit(page.locator('#b'));
});

test('a faulty attribute or source is named, as text, and mending it brings the calculator', async (t) => {
  const page = await openCourse(
    t,
    [
      calculator('confidence-level="95"'),
      calculator('panels="<img src=x onerror=alert(1)>"'),
      calculator('predict="{flipper: 200}"'),
      calculator(`state='{"version": 99}'`),
      calculator('src="absent.csv"'),
      calculator('src="index.html"'),
      calculator('src="javascript:alert(1)"'),
      calculator('weights="nothing"'),
    ].join(''),
  );
  await page.waitForFunction(() => events.length === 8);
  const messages = await page.locator('.notice.error').allTextContents();
  const expected = [
    /confidence-level takes/,
    /"<img src=x/,
    /predict takes JSON/,
    /later release/,
    /404/,
    /a web page/,
    /not be loaded/,
    /nothing/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
  assert.deepEqual(
    new Set(await page.evaluate(() => events.map(({ code }) => code))),
    new Set(['bad-attribute', 'bad-source', 'unknown-column']),
  );
  assert.equal(await page.locator('img').count(), 0);
  await elements(page)
    .first()
    .evaluate((element) => element.setAttribute('confidence-level', '0.95'));
  await assertPenguinFit(elements(page).first());
});

test('it works under a policy that forbids workers and inline styles', async (t) => {
  const headers = {
    'Content-Security-Policy': "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'",
  };
  const page = await openCourse(t, calculator(), { headers });
  await assertPenguinFit(page);
  assert.equal(page.workers().length, 0);
  assert.equal(await page.locator('.columns').evaluate((node) => getComputedStyle(node).display), 'grid');
  await page.getByRole('tab', { name: 'Plots' }).click();
  await page.locator('svg circle').first().waitFor();
});

test('typing stays inside, while a slide show still gets its paging keys', async (t) => {
  const page = await openCourse(
    t,
    `${calculator()}<script>keys = []; document.onkeydown = ({ key }) => { keys.push(key) }</script>`,
  );
  await settled(page);
  await box(page, 'Formula').pressSequentially(' + f');
  await box(page, 'Formula').press('ArrowLeft');
  await page.getByRole('tab', { name: 'Tables' }).press('ArrowRight');
  await page.keyboard.press('PageDown');
  assert.deepEqual(await page.evaluate(() => keys), ['PageDown']);
});

test('the widget follows an anywidget model, and sends each fit back', async (t) => {
  const page = await openCourse(t, '<div id="cell"></div>', { head: '' });
  await page.evaluate(
    async ([source, values]) => {
      // anywidget imports a module's text through a blob, so it can have no files beside it.
      const { default: widget } = await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      const changes = new EventTarget();
      window.saved = [];
      window.model = {
        get: (key) => values[key],
        set: (key, value) =>
          Object.assign(values, { [key]: value }) && changes.dispatchEvent(new Event(`change:${key}`)),
        on: (type, listener) => changes.addEventListener(type, listener),
        off: (type, listener) => changes.removeEventListener(type, listener),
        save_changes: () => saved.push(values.result.formula),
      };
      window.remove = widget.render({ model, el: cell.attachShadow({ mode: 'open' }) });
    },
    [
      readFileSync(built('betahat-widget.js'), 'utf8'),
      { data: PENGUINS, formula: FORMULA, panels: ['formula', 'coefficients'], result: {} },
    ],
  );
  await assertPenguinFit(page);
  await page.evaluate(() => {
    model.set('formula', 'log(mass) ~ flipper + sex');
    model.set('confidence_level', 0.9);
  });
  await assertPenguinFit(page, R.logged);
  assert.deepEqual(await page.evaluate(() => saved), [FORMULA, 'log(mass) ~ flipper + sex']);
  await page.evaluate(() => remove());
  assert.equal(await elements(page).count(), 0);
});
