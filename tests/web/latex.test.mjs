import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { load } from './load.mjs';
import { compileLatex, extractText, REQUIRES_PDF_TOOLS } from './pdf.mjs';

const { significant, toLatex } = await load('web/tables/latex.ts', 'web/tables/format.ts');

const createTextTable = (texts, caption = 'Names') => ({
  caption,
  columns: [{ label: 'Name', text: true }],
  rows: texts.map((text) => [text]),
});

const getCharacters = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));

test('Greek, mathematical signs and accented letters are typeset', REQUIRES_PDF_TOOLS, () => {
  const latex = toLatex(
    createTextTable(['age ≥ 65', 'α ≤ β ± σ', 'dose μg', 'Wałęsa ą', 'Győr ș č', '"a" «b»', 'x̄ β̂']),
  );
  assert.doesNotMatch(latex, /[^\n -~]/);
  assert.match(latex, /\\k\{a\}/);
  assert.match(extractText(compileLatex(latex)).replaceAll(' ', ''), /age≥65\nα≤β±σ\ndose[µμ]g/);
});

test('a character that the font lacks prints as ? and stays in the source', REQUIRES_PDF_TOOLS, () => {
  const latex = toLatex(createTextTable(['a中文b', 'cЖd', 'e😀f', 'Phơ'], 'Цена'));
  for (const character of '中文Ж😀ơЦ') assert.ok(latex.includes(character));
  assert.match(extractText(compileLatex(latex)), /Table 1: \?{4}\nName\na\?\?b\nc\?d\ne\?f\nPho\n/);
});

test('every character up to U+2BFF compiles within the margins', REQUIRES_PDF_TOOLS, () => {
  const characters = [...getCharacters(0, 0x2bff), ...getCharacters(0xfb00, 0xfb06), '\ud800', '\ufeff', '\uffff'];
  // A run of one character shows whether its width is underestimated.
  const runs = characters.filter((character) => /[!-\u017f\u0391-\u03c9\u2010-\u2199]/.test(character));
  const texts = [characters.join(''), ...runs.map((character) => character.repeat(character < '\x7f' ? 130 : 40))];
  const rows = texts.map((text) => ['W'.repeat(14), text]);
  const columns = ['a', 'b'].map((label) => ({ label, text: true }));
  compileLatex(toLatex({ caption: 'All', columns, rows }));
});

test('random tables fit the page at each type size, and keep every number', REQUIRES_PDF_TOOLS, () => {
  const text = fc.oneof(
    fc.string({ maxLength: 60, size: 'max' }),
    fc.string({ unit: 'grapheme' }),
    fc.lorem({ maxCount: 30 }),
  );
  const number = fc
    .tuple(
      fc.double({ min: 1, max: 9.9, noNaN: true }),
      fc.constantFrom(1, -1, 1e9, -1e-3, -1e-120),
      fc.integer({ min: 3, max: 15 }),
    )
    .map(([mantissa, scale, digits]) => ({ text: significant(mantissa * scale, digits), value: mantissa * scale }));
  const table = fc.integer({ min: 1, max: 12 }).chain((columnCount) => {
    const createArray = (item) => fc.array(item, { minLength: columnCount, maxLength: columnCount });
    return fc.record({
      caption: text,
      columns: createArray(fc.record({ label: text, group: fc.constantFrom(undefined, '95% CI') })).map((columns) => [
        { label: 'Term', text: true },
        ...columns,
      ]),
      rows: fc.array(
        fc.tuple(text, createArray(number)).map((cells) => cells.flat()),
        { maxLength: 40, size: 'max' },
      ),
      indented: fc.constant([1]),
      footnotes: fc.array(text, { maxLength: 2 }),
    });
  });
  const specs = fc.sample(table, { seed: 1, numRuns: 12 });
  for (const size of ['10pt', '11pt', '12pt']) {
    const printed = extractText(compileLatex(specs.map(toLatex).join('\n'), size));
    for (const cell of specs.flatMap(({ rows }) => rows.flatMap((cells) => cells.slice(1))))
      assert.ok(printed.includes(/[\d.]+/.exec(cell.text)[0]), `${cell.text} is missing at ${size}`);
  }
});

test('a long table continues over pages under one number', REQUIRES_PDF_TOOLS, () => {
  const names = Array.from({ length: 2000 }, (_, index) => `case${index}`);
  const printed = extractText(compileLatex(toLatex(createTextTable(names))));
  assert.deepEqual(printed.match(/case\d+/g), names);
  assert.deepEqual([...new Set(printed.match(/Table .*/g))], ['Table 1: Names', 'Table 1: Names (continued)']);
});
