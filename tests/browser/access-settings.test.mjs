// A lesson's title, panels and locks, for its author and for its readers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, CLIPBOARD, choose, formulaOf, PENGUINS, paste, press } from './actions.mjs';
import {
  assertPenguinFit,
  FORMULA,
  fixture,
  fragmentOf,
  PENGUIN_STATE,
  savedLesson,
  shareAs,
  writeCourse,
} from './course.mjs';
import { assertAccessible, box, enter, PHONE, settled, useBrowser } from './harness.mjs';
import { assertFitsWidth } from './views.mjs';

const site = useBrowser();
const openView = (t, view, options) =>
  site.open(t, { url: `${site.site}#${fragmentOf({ ...PENGUIN_STATE, view })}`, ...options });
const TITLE = 'Week 3: <mass> & flippers, with a title that is long enough to wrap';

async function openLessonFile(page, lesson, title) {
  await settled(page);
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.html', mimeType: 'text/html', buffer: Buffer.from(lesson) });
  await page.getByRole('heading', { name: title, exact: true }).waitFor();
}

test('title, panels and locks outlast the dialog, and a lesson that is revised and saved again', async (t) => {
  const teacher = await openView(t, {});
  await shareAs(teacher, 'Lesson file');
  await box(teacher, 'Title').fill(TITLE);
  await press(teacher, 'Compact');
  await teacher.getByRole('checkbox', { name: 'The model' }).uncheck();
  await teacher.getByText('is not secrecy').waitFor();
  await press(teacher, 'Close');
  await teacher.reload();
  assert.ok(await box(teacher, 'Formula').isEditable());

  const reviser = await site.open(t);
  await openLessonFile(reviser, await savedLesson(teacher), TITLE);
  await enter(reviser, { formula: 'mass ~ bill' });
  const url = writeCourse(t, { 'index.html': await savedLesson(reviser) }).fileUrl();
  const student = await site.open(t, { url, viewport: PHONE });
  assert.equal(await formulaOf(student), 'mass ~ bill');
  assert.equal(await student.title(), TITLE);
  assert.equal(await student.getByRole('heading', { level: 1, name: TITLE }).count(), 1);
  assert.equal(await box(student, 'Formula').isEditable(), false);
  assert.equal(await box(student, 'Data').count(), 0);
  await assertFitsWidth(student);
  await assertAccessible(student);
});

test('a lesson of format 1 keeps its title when it is opened for revision', async (t) => {
  const page = await site.open(t);
  await openLessonFile(page, fixture('lesson-v1.html'), 'Penguins');
  await shareAs(page, 'Lesson file');
  assert.equal(await box(page, 'Title').inputValue(), 'Penguins');
});

test('a model that does not fit is shared only after a question', async (t) => {
  const page = await site.open(t);
  await enter(page, { formula: 'conc ~ age' });
  await press(page, 'Share');
  assert.match(await page.getByRole('dialog').textContent(), /does not fit.*"age"/);
  assert.equal(await box(page, 'Text to share').count(), 0);
  await assertAccessible(page);
  await press(page, 'Share anyway');
  assert.match(await box(page, 'Text to share').inputValue(), /#v1\./);
});

test('nothing that replaces the data changes a locked model', async (t) => {
  const page = await openView(t, { editModel: false }, CLIPBOARD);
  await settled(page);
  assert.equal(await button(page, 'Examples').count(), 0);
  await press(page, 'Clear');
  assert.equal(await formulaOf(page), FORMULA);
  await paste(page, 'x,y\n1,2\n2,5\n3,5');
  assert.equal(await formulaOf(page), FORMULA);
  await enter(page, { data: PENGUINS });
  await assertPenguinFit(page);
});

test('locked data looks locked', async (t) => {
  const page = await openView(t, { editData: false });
  await page
    .locator('.panel', { has: box(page, 'Data') })
    .getByText('Locked')
    .waitFor();
  const getBackground = (name) => box(page, name).evaluate((node) => getComputedStyle(node).backgroundColor);
  assert.notEqual(await getBackground('Data'), await getBackground('Formula'));
  await assertAccessible(page);
});

test('a link with tables only ignores a stray paste, and has Start over', async (t) => {
  const page = await openView(t, { panels: ['coefficients', 'summary', 'anova'] }, CLIPBOARD);
  await settled(page);
  await paste(page, 'x,y\n1,2\n2,5\n3,5', page.locator('body'));
  await assertPenguinFit(page);
  await page.getByRole('checkbox', { name: /VIF/ }).check();
  await press(page, 'Start over');
  await assertPenguinFit(page);
});

test('Start over resets the view too, and can be undone', async (t) => {
  const page = await openView(t, {});
  await enter(page, { formula: 'mass ~ bill' });
  await choose(page, 'Style', 'Minitab');
  await page.getByRole('tab', { name: 'Export' }).click();
  await press(page, 'Start over');
  await assertPenguinFit(page);
  assert.equal(await page.getByLabel('Style').inputValue(), 'Textbook');
  await press(page, 'Undo');
  assert.deepEqual([await formulaOf(page), await page.getByLabel('Style').inputValue()], ['mass ~ bill', 'Minitab']);
});
