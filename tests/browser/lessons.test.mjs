import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { writeXlsx } from 'hucre/xlsx';
import { ensurePandoc } from '../../scripts/pandoc.mjs';
import { PENGUINS, pickFile, press, R } from './actions.mjs';
import {
  assertPenguinFit,
  assertStaticPenguinFit,
  built,
  calculator,
  FORMULA,
  fixture,
  fragmentOf,
  html,
  PENGUIN_STATE,
  recordRequests,
  savedLesson,
  serveCourse,
  sharedText,
  writeCourse,
} from './course.mjs';
import { assertAccessible, box, enter, settled, tableRows, useBrowser } from './harness.mjs';

const site = useBrowser();
const MOST_FILE_BYTES = 2_000_000;

const openState = (t, state, options) => site.open(t, { url: `${site.site}#${fragmentOf(state)}`, ...options });
const openFromDisk = (t, content, options) =>
  site.open(t, { url: writeCourse(t, { 'index.html': content }).fileUrl(), ...options });

async function visitEveryTab(page) {
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await settled(page);
  }
}

test('the single file is small, and does everything offline, saving a lesson included', async (t) => {
  const { size } = statSync(built('betahat.html'));
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= MOST_FILE_BYTES, `${size} bytes`);
  const [url, urls] = [pathToFileURL(built('betahat.html')).href, []];
  const page = await site.open(t, { url, offline: true, prepare: recordRequests(urls) });
  await enter(page, { data: PENGUINS, formula: FORMULA });
  await assertPenguinFit(page);
  assert.equal(page.workers().length, 1);
  await visitEveryTab(page);
  await page.getByRole('tab', { name: 'Tables' }).click();
  const lesson = await savedLesson(page);
  assert.deepEqual(urls, [url]);

  const student = await openFromDisk(t, lesson, { offline: true });
  await assertPenguinFit(student);
  assert.equal(await student.getByRole('table', { name: /^Coefficients/ }).count(), 1);
  await assertAccessible(student);
  assert.equal(await savedLesson(student), lesson);
});

test('a lesson reads correctly wherever a course platform puts it', async (t) => {
  const lesson = await savedLesson(await openState(t, PENGUIN_STATE));
  const framed = async (t, sandbox) => {
    const files = {
      'lesson.html': lesson,
      'index.html': html(`<iframe src="lesson.html" sandbox="${sandbox}" width="900" height="800"></iframe>`),
    };
    return (await site.open(t, { url: await serveCourse(t, files) })).frames()[1];
  };
  const underPolicy = async (t, policy) =>
    site.open(t, { url: await serveCourse(t, { 'index.html': lesson }, { 'Content-Security-Policy': policy }) });

  await t.test('with scripts off', async (t) => {
    await assertStaticPenguinFit(await openFromDisk(t, lesson, { javaScriptEnabled: false }));
    await assertStaticPenguinFit(await framed(t, 'allow-same-origin'));
    await assertAccessible(await underPolicy(t, "script-src 'unsafe-eval'"));
  });
  await t.test('in a sandbox that allows only scripts', async (t) =>
    assertPenguinFit(await framed(t, 'allow-scripts')),
  );
  await t.test('where workers are forbidden', async (t) => {
    const page = await underPolicy(t, "default-src 'self' 'unsafe-inline' 'unsafe-eval'");
    await assertPenguinFit(page);
    assert.equal(page.workers().length, 0);
  });
  await t.test('where WebAssembly is blocked', async (t) => {
    const page = await underPolicy(t, "default-src 'unsafe-inline' blob:");
    await page.locator('#betahat-tables', { hasText: 'WebAssembly is blocked' }).waitFor();
    await assertStaticPenguinFit(page);
  });
});

test('a lesson of format 1 opens in this release, and can be taken back', async (t) => {
  const page = await site.open(t);
  await enter(page, { data: 'x,y\n1,2\n2,5\n3,7' });
  const buffer = Buffer.from(fixture('lesson-v1.html'));
  await page.locator('input[type=file]').setInputFiles({ name: 'lesson.html', mimeType: 'text/html', buffer });
  await page.getByText('Kristen Gorman').first().waitFor();
  await assertPenguinFit(page, R.logged);
  await press(page, 'Undo');
  assert.equal(await box(page, 'Data').inputValue(), 'x,y\n1,2\n2,5\n3,7');
});

test('of a workbook, only the open sheet is shared', async (t) => {
  const rows = PENGUINS.trim()
    .split('\n')
    .map((line) => line.split('\t').map((cell) => Number(cell) || cell));
  const sheets = [
    { name: 'Penguins', rows },
    {
      name: 'Marks',
      rows: [
        ['student', 'mark'],
        ['Private', 40],
      ],
    },
  ];
  const page = await site.open(t);
  await pickFile(page, 'course.xlsx', await writeXlsx({ sheets }));
  await enter(page, { formula: FORMULA });
  const lesson = await savedLesson(page);
  const { data } = JSON.parse(/id="betahat-state">([^<]*)/.exec(lesson)[1]);
  assert.equal(data.bytes, null);
  assert.doesNotMatch(data.text, /Private/);
  await assertPenguinFit(await openFromDisk(t, lesson));
});

test('markup in a state stays text in every form, and fetches nothing', async (t) => {
  const markup = (tag) =>
    `${tag}'></pre></title></script><!--<script>ran()</script><img src=/fetched onerror=ran()>{{x}}`;
  const [column, level] = [markup('c'), markup('l')];
  const lines = Array.from({ length: 12 }, (_, row) => `${(row * row) % 7}\t${row}\t${row % 2 ? level : 'a'}`);
  const state = {
    data: { name: markup('n'), about: markup('"'), text: `y\tx\t${column}\n${lines.join('\n')}` },
    formula: `y ~ x * \`${column}\``,
    predictions: [{ [column]: level }],
    src: '/fetched',
    view: { choices: { 'plots.x': 'url(/fetched)', [column]: level } },
  };
  const [urls, runs] = [[], []];
  const prepare = async (page) => {
    recordRequests(urls)(page);
    await page.exposeFunction('ran', () => runs.push(page.url()));
  };
  const page = await openState(t, state, { prepare });
  const terms = async (scope) => (await tableRows(scope, 'Coefficients')).map(([term]) => term);
  const expected = await terms(page);
  assert.ok(expected[2].includes(level), expected[2]);
  await visitEveryTab(page);
  await page.getByRole('tab', { name: 'Tables' }).click();

  const files = { 'lesson.html': await savedLesson(page) };
  for (const form of ['Iframe', 'Element', 'Static HTML']) {
    files[`${form[0]}.html`] = html(await sharedText(page, form), '<meta charset="utf-8">');
  }
  const course = await serveCourse(t, files);
  for (const name of Object.keys(files)) {
    const reader = await site.open(t, { url: course + name, prepare });
    if (name === 'S.html')
      assert.equal(await reader.getByRole('rowheader', { name: expected[2], exact: true }).count(), 2);
    else assert.deepEqual(await terms(reader.frames().at(-1)), expected);
    assert.equal(await reader.locator('img').count(), 0);
  }
  assert.deepEqual([runs, urls.filter((url) => url.includes('fetched'))], [[], []]);
});

test('static HTML has only what Canvas keeps', async (t) => {
  const snippet = await sharedText(await openState(t, PENGUIN_STATE), 'Static HTML');
  const page = await openFromDisk(t, html(snippet, '<meta charset="utf-8">'));
  await assertStaticPenguinFit(page);
  const used = await page
    .locator('main > :not(h1), main > * *')
    .evaluateAll((nodes) => nodes.flatMap((node) => [node.localName, ...node.getAttributeNames()]));
  const kept = 'p code table caption thead tbody tr th td style scope colspan'.split(' ');
  assert.deepEqual(
    [...new Set(used)].filter((name) => !kept.includes(name)),
    [],
  );
});

test('the Quarto snippet survives pandoc with its resources embedded', async (t) => {
  const snippet = await sharedText(await openState(t, PENGUIN_STATE), 'Quarto');
  const second = `\`\`\`{=html}\n${calculator('src="penguins.tsv" exclude="1"', '')}\n\`\`\``;
  const { folder } = writeCourse(t, {
    'notes.md': `% Notes\n\n${snippet}\n\nAnd again:\n\n${second}\n`,
    'penguins.tsv': PENGUINS,
  });
  const pandoc = (...args) => execFileSync(ensurePandoc(), args, { cwd: folder, encoding: 'utf8' });
  // pandoc 2.19 renamed the option.
  const embed = pandoc('--help').includes('--embed-resources') ? '--embed-resources' : '--self-contained';
  pandoc('notes.md', '--standalone', embed, '-o', 'notes.html');

  const page = await openFromDisk(t, readFileSync(join(folder, 'notes.html')), { offline: true });
  await assertPenguinFit(page.locator('betahat-calculator').first());
  assert.equal(await box(page, 'Data').first().inputValue(), PENGUINS.trim());
  await assertPenguinFit(page.locator('betahat-calculator').last(), R.withoutFirstRow);
});
