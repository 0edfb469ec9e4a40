// Numeric variables that are crossed with, or nested in, one another; unsupported functions; and the stated limits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, parseFormula, predict, selectModels } from 'betahat';
import { column } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

const data = {
  y: column(12, (row) => (row * row * 7) % 13),
  x: column(12, (row) => row + 1),
  z: column(12, (row) => 1 + ((row * 5) % 7)),
  g: column(12, (row) => 'ab'[row % 2]),
};
const listTerms = (right, options) => parseFormula(`y ~ ${right}`, data, options).terms.map(({ label }) => label);

test('a numeric variable crossed with itself is its power', () => {
  for (const [right, expected] of Object.entries({
    'x*x': 'x + I(x^2)',
    'x + X × x': 'x + I(x^2)',
    'x:x': 'I(x^2)',
    'x:x:x': 'I(x^3)',
    'x:(x:x)': 'I(x^3)',
    '(x:x):(x:x)': 'I(x^4)',
    'x^2:x^2': 'I(x^4)',
    'x:I(x^2):x': 'I(x^4)',
    'x*x*x': 'x + I(x^2) + I(x^3)',
    'x*x*g': 'x + I(x^2) + g + x:g + I(x^2):g',
    'g:x:x': 'g:I(x^2)',
    'x:g:x': 'g:I(x^2)',
    'g/(x*x)': 'g + g:x + g:I(x^2)',
    'log(x)*log(x)': 'log(x) + I(log(x)^2)',
    'x*z*x': 'x + z + I(x^2) + x:z + z:I(x^2)',
    '(x + z)*(x + z)': 'x + z + I(x^2) + I(z^2) + x:z',
    '.:.': 'I(x^2) + I(z^2) + g + x:z + x:g + z:g',
    'x^2 + x:x + I(x^2)': 'I(x^2)',
    'x + x^2 - x:x': 'x',
    'x*x - x^2': 'x',
  })) {
    assert.equal(listTerms(right).join(' + '), expected, right);
    assert.deepEqual(listTerms(expected).length, listTerms(right).length, expected);
  }
  assert.deepEqual(noteCodes(fit(data, 'y ~ x - x:x')), ['nothing-removed']);
});

test('an order of interaction, a repeated factor and distinct variables give no power', () => {
  for (const [right, expected] of Object.entries({
    '(x + z)^2': 'x + z + x:z',
    '.^2': 'x + z + g + x:z + x:g + z:g',
    'g*g': 'g',
    'factor(x):factor(x)': 'factor(x)',
    'I(x > 5)*I(x > 5)': 'I(x > 5)',
    'I(g):I(g)': 'I(g)',
    'x:I(x^2)': 'x:I(x^2)',
    'x:log(x)': 'x:log(x)',
    'x*z + x*g': 'x + z + g + x:z + x:g',
  })) {
    assert.equal(listTerms(right).join(' + '), expected, right);
  }
});

test('x*x*x recovers a cubic in the year', () => {
  const year = column(21, (row) => 2000 + row);
  const evaluateCubic = (value) => (value - 2010) ** 3 + 5;
  const model = fit({ year, y: year.map(evaluateCubic) }, 'y ~ year*year*year');
  assertClose(fieldsOf(model.coefficients).estimate, [5 - 2010 ** 3, 3 * 2010 ** 2, -3 * 2010, 1]);
  assertClose(predict(model, { year: [2025] }).fitted, [evaluateCubic(2025)]);
});

test('a search keeps x with x*x', () => {
  const x = column(11, (row) => row - 5);
  const y = x.map((value) => value ** 2 + (value % 2) ** 2 / 8);
  assert.equal(selectModels({ x, y }, 'y ~ x*x').best.formula, 'y ~ x + I(x^2)');
});

test('a term that has no square cannot be crossed with itself', () => {
  for (const right of ['poly(x, 2)*poly(x, 2)', 'offset(x):offset(x)']) {
    assert.throws(() => listTerms(right), { code: 'formula-syntax', message: /crossed with itself/ });
  }
});

test('a slash between numeric operands is an error that offers the ratio and the nesting', () => {
  for (const [right, ratio, nesting] of [
    ['x / z', 'I(x/z)', 'x + x:z'],
    ['g + log(x)/z', 'I(log(x)/z)', 'log(x) + log(x):z'],
    ['x/(x + z)', 'I(x/(x + z))', 'x + x:(x + z)'],
    ['g*x/z', 'I(x/z)', 'x + x:z'],
    ['g:x/z', 'I(x/z)', 'x + x:z'],
    ['x/z:g', 'I(x/z)', 'x + x:z'],
  ]) {
    assert.throws(
      () => listTerms(right),
      ({ code, message }) => code === 'formula-syntax' && message.includes(ratio) && message.includes(nesting),
      right,
    );
  }
  assert.deepEqual(listTerms('g/x'), ['g', 'g:x']);
  assert.deepEqual(listTerms('x/g'), ['x', 'x:g']);
  assert.deepEqual(listTerms('factor(z)/x'), ['factor(z)', 'factor(z):x']);
});

test('formulaVersion 1 gives the terms of a stored formula', () => {
  assert.deepEqual(listTerms('x*x + x/z', { formulaVersion: 1 }), ['x', 'x:z']);
});

test('a function of R that is not supported gets no spelling suggestion', () => {
  const names = 'lag bs ns s min max sum cut var median rank sign sort asin cosh expm1 logit polym ordered c t';
  for (const name of names.split(' ')) {
    assert.throws(
      () => listTerms(`${name}(x)`),
      ({ code, message }) =>
        code === 'formula-syntax' && message.includes(`"${name}" is not supported`) && !message.includes('Did you'),
      name,
    );
  }
  for (const [name, expected] of Object.entries({
    lgo: 'log',
    LOG10: 'log10',
    sqr: 'sqrt',
    facter: 'factor',
    i: 'I',
  })) {
    assert.throws(() => listTerms(`${name}(x)`), { message: new RegExp(`Did you mean ${expected}\\(`) });
  }
});

test('each limit admits its stated value and no more', () => {
  const createLevels = (count) => ({
    y: column(count + 1, (row) => row % 5),
    id: column(count + 1, (row) => row % count),
  });
  const cases = [
    [100, (depth) => listTerms(`${'('.repeat(depth)}x${')'.repeat(depth)}`)],
    [100, (depth) => fit(data, `y ~ ${'abs('.repeat(depth)}x${')'.repeat(depth)}`)],
    [100, (depth) => fit(data, `y ~ ${'abs(1 + 1 * -'.repeat(depth)}x${')'.repeat(depth)}`)],
    [100, (depth) => fit(data, `y ~ I(${'-'.repeat(depth)}x)`)],
    [100, (depth) => fit(data, `y ~ I(x${'^1'.repeat(depth)})`)],
    [100_000, (length) => fit(data, 'y ~ x'.padEnd(length))],
    [20_000, (count) => fit(data, `y ~ I(x${'+x'.repeat(count)})`)],
    [30, (degree) => listTerms(`poly(x, ${degree})`)],
    [2048, (count) => fit(createLevels(count), 'y ~ factor(id)')],
  ];
  for (const [limit, run] of cases) {
    assert.doesNotThrow(() => run(limit), String(run));
    assert.throws(() => run(limit + 1), { code: 'too-large' }, String(run));
  }
});
