import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTable } from 'betahat';
import fc from 'fast-check';
import { load } from './load.mjs';

const { createFormat, significant, toCsv, toHtml, toLatex, toMarkdown, toTabbed } = await load(
  'web/tables/format.ts',
  'web/tables/delimited.ts',
  'web/tables/markup.ts',
  'web/tables/latex.ts',
);

const tableOf = (text, value = -1.25e-7) => ({
  caption: 'Fit',
  columns: [
    { label: 'Term', text: true },
    { label: 'Lower', group: '95% CI' },
  ],
  rows: [[text, { text: significant(value, 3), value }]],
});

test('numbers are rounded to significant digits, but never before the decimal point', () => {
  const cases = [
    [1.23456, '1.23'],
    [-0.000123456, '-0.000123'],
    [0.0000123456, '1.23e-5'],
    [123456.7, '123457'],
    [9.996, '10.0'],
    [0.00009999, '0.000100'],
    [2, '2.00'],
    [1.5e20, '1.50e20'],
    [0, '0'],
    [null, '—'],
    [Number.NaN, '—'],
  ];
  for (const [value, text] of cases) assert.equal(significant(value, 3), text);
  assert.deepEqual([100, 2.5, 1e-10, 1.5e20].map(createFormat(5).brief), ['100', '2.5', '1e-10', '1.5e20']);
  assert.equal(createFormat(5).p(0), '<1e-300');
});

test('any number is shown to its digits, and so never as zero', () => {
  const nonZero = fc.double({ min: -1e300, max: 1e300, noNaN: true }).filter((value) => Math.abs(value) > 1e-300);
  fc.assert(
    fc.property(nonZero, fc.integer({ min: 3, max: 15 }), (value, digits) => {
      const { number, brief } = createFormat(digits);
      assert.ok(Math.abs(Number(number(value)) / value - 1) <= 5.3 * 10 ** -digits);
      assert.equal(Number(brief(value)), Number(number(value)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a spreadsheet gets every digit, and no formula', () => {
  assert.equal(toCsv([tableOf('a', -1 / 3)]), 'Term,95% CI Lower\r\na,-0.3333333333333333\r\n');
  assert.equal(toTabbed([tableOf('a.b', 1.5)], ','), 'Term\t95% CI Lower\r\na.b\t1,5\r\n');
  for (const text of ['=1+1', '+1', '-A1', '@SUM(A1)', ' =1', '\t=1']) assert.match(toCsv([tableOf(text)]), /\n"?'/);
  assert.deepEqual(readTable(toCsv([tableOf('say "a, b"')])).columns[0].levels, ['say "a, b"']);
});

test('a level that is a number in the notation of the data reaches a spreadsheet as a number', () => {
  assert.equal(toCsv([tableOf('-1,5', -2.5)], ','), 'Term;95% CI Lower\r\n-1,5;-2,5\r\n');
  assert.match(toCsv([tableOf('-1.5')]), /\n-1\.5,/);
  for (const text of ['-1,5', '-1+1', '-1.5\n=1', '-e1']) assert.match(toCsv([tableOf(text)]), /\n"?'-/);
});

test('each of several tables has its caption and its notes', () => {
  const second = { ...tableOf('b', 2), caption: '=Second', footnotes: ['A note.'] };
  assert.equal(
    toCsv([tableOf('a', 1), second]),
    "Fit\r\nTerm,95% CI Lower\r\na,1\r\n\r\n'=Second\r\nTerm,95% CI Lower\r\nb,2\r\nA note.\r\n",
  );
});

test('HTML is printable ASCII, whatever the text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => assert.match(toHtml(tableOf(text)), /^[\t\n\r -~]*$/)),
    { seed: 1 },
  );
});

test('text stays text in HTML, Markdown and LaTeX', () => {
  assert.ok(toHtml(tableOf('<b>"&')).includes('>&#60;b&#62;&#34;&#38;</th>'));
  assert.ok(
    toMarkdown(tableOf('a|*b*\n[c](d) <e> $f$')).includes('| a\\|\\*b\\* \\[c\\](d) \\<e\\> \\$f\\$ | -1.25e-7 |'),
  );
  const latex = toLatex(tableOf('[a] \\input{b} 5% & $_#^~'));
  const text = '{[}a] \\textbackslash{}input\\{b\\} 5\\% \\& \\$\\_\\#\\textasciicircum{}\\textasciitilde{}';
  assert.ok(latex.includes(`${text} & $-1.25 \\times 10^{-7}$ \\\\`));
  assert.ok(latex.includes('\\multicolumn{1}{c}{95\\% CI}'));
});
