// What a user does with the clipboard and with files, and how shown numbers are compared with true ones.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { box, settled } from './harness.mjs';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

export const PENGUINS = read('../../web/examples/tables/penguins.tsv');
/** From R, by reference.R. */
export const R = JSON.parse(read('fixtures/penguins.json'));
export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

export async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

export async function choose(page, name, label) {
  await page.getByRole('combobox', { name, exact: true }).selectOption({ label });
  await settled(page);
}

/** Through the real clipboard. The page must be opened with CLIPBOARD. */
export async function paste(page, text, target = box(page, 'Data')) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await target.press('ControlOrMeta+v');
  await settled(page);
}

export async function pickFile(page, name, content) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open file').click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  const outcome = page.getByText(name, { exact: true }).or(page.getByText(`${name} was not opened`));
  await outcome.first().waitFor();
  await settled(page);
}

export async function downloaded(page, name) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return readFileSync(await (await download).path(), 'utf8');
}

export async function formulaOf(page) {
  await settled(page);
  return box(page, 'Formula').inputValue();
}

/** Each text is its true value, correctly rounded to the digits that it shows, of which there are at least three. */
export function assertShows(texts, values) {
  const [shown, truths] = [[texts].flat(2), [values].flat(2)];
  assert.equal(shown.length, truths.length);
  shown.forEach((text, index) => {
    const [, whole, fraction = '', exponent = 0] =
      /^-?(\d+)(?:\.(\d+))?(?:e(-?\d+))?$/.exec(text) ?? assert.fail(`"${text}" is no number`);
    const truth = truths[index];
    assert.ok(Math.abs(Number(text) - truth) <= 0.5001 * 10 ** (exponent - fraction.length), `${text} is not ${truth}`);
    assert.ok(Number(text) === truth || Number(whole + fraction) >= 100, `${text} has too few digits`);
  });
}

/** Rows without their headers. */
export const numbers = (rows, from = 1, to = undefined) => rows.map((row) => row.slice(from, to));
