// Bad input gets an error that names the cause, and input past a limit is refused.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { addedVariable, anova, BetahatError, designMatrix, diagnose, fit, predict, readTable } from 'betahat';
import { column } from '../reference/random.mjs';

const data = {
  y: [1, 3, 2, 5, 4, 7],
  x: [0, 1, 2, 3, 4, 5],
  weight: [1, 2, 1, 2, 1, 3],
  g: [...'aabbcc'],
  'größe (m)': [1, 2, 4, 3, 6, 5],
};
const model = fit(data, 'y ~ x + g');

function refuses(name, call, code, ...phrases) {
  test(name, () => {
    assert.throws(call, (error) => {
      assert.ok(error instanceof BetahatError, error);
      assert.equal(error.code, code, error.message);
      for (const phrase of phrases) assert.ok(error.message.includes(phrase), error.message);
      return true;
    });
    assert.deepEqual(fit(data, 'y ~ x + g'), model, 'the next call works');
  });
}

describe('a fault in a formula is pointed at', () => {
  // ▸ marks the position.
  for (const [marked, advice] of [
    ['▸~ x', 'response is missing'],
    ['y ~ x +▸', 'missing after the last +'],
    ['y ~ x ▸weight', 'operator'],
    ['y ~ x▸, g', 'not with a comma'],
    ['y ~ ▸(x + g', 'never closed'],
    ['y ~ log▸(x', 'never closed'],
    ['y ~ x▸)', 'no ( before it'],
    ['y ~ ▸`x', 'never closed'],
    ['y ~ x ▸~ g', 'one ~'],
    ['y ~ data▸$x', 'name alone'],
    ['y ~ x + ▸* g', 'belongs here'],
    ['y ~ x + ▸2', 'I(x - 2)'],
    ['y ~ ▸2 * x', 'I(2 * x)'],
    ['y ~ x/▸100', 'I(x/100)'],
    ['y ~ ▸(x - mean(x))^2', 'I((x - mean(x))^2)'],
    ['y ~ x > ▸2', 'inside I()'],
    ['y ~ I(1 < x ▸< 3)', 'cannot be chained'],
    ['y ~ ▸"x"', 'For a column, write x'],
    ['y ~ `größe (m)` + ▸ln(x)', 'Did you mean log()?'],
    ['y ~ ▸C(g)', 'Did you mean factor()?'],
    ['y ~ ▸poly(x)', 'poly(x, 2)'],
    ['y ~ ▸poly(x, 1.5)', 'poly(x, 2)'],
    ['y ~ ▸sqrt(x, 2)', 'sqrt(x)'],
    ['y ~ log(▸poly(x, 2))', 'stand by itself'],
    ['▸factor(y) ~ x', 'stand by itself'],
    ['y ~ g:▸offset(x)', 'Add it with +'],
    ['y ~ log(▸.)', 'Name one'],
    ['y ~ ▸log(2)', 'must use a column'],
    ['y ~ ▸0', 'nothing to estimate'],
    ['y ~ I(x * ▸1e999)', 'too large'],
  ]) {
    refuses(
      marked,
      () => fit(data, marked.replace('▸', '')),
      'formula-syntax',
      `position ${marked.indexOf('▸') + 1} `,
      advice,
    );
  }
  refuses('no ~', () => fit(data, 'y = x'), 'formula-syntax', 'y ~ x1 + x2');
  refuses('no formula', () => fit(data), 'formula-syntax', 'a string');
});

describe('columns', () => {
  refuses(
    'a slip of typing',
    () => fit(data, 'y ~ x + wieght'),
    'unknown-column',
    'position 9 ',
    'Did you mean weight?',
  );
  refuses('part of a name', () => fit(data, 'y ~ größe'), 'unknown-column', '`größe (m)`');
  refuses('two that differ only in case', () => fit({ ...data, ab: data.x, AB: data.x }, 'y ~ Ab'), 'unknown-column');
  refuses(
    'unknown weights',
    () => fit(data, 'y ~ x', { weights: 'weights' }),
    'unknown-column',
    'Did you mean weight?',
  );
  refuses('an unknown reference', () => fit(data, 'y ~ g', { reference: { h: 'a' } }), 'unknown-column', 'reference');
  refuses('new rows that lack one', () => predict(model, { x: [1] }), 'unknown-column', '"g"');
  refuses('an unknown coefficient', () => addedVariable(model, data, 'g[d]'), 'unknown-column', 'g[b]');
  refuses('of unequal length', () => fit({ y: [1, 2, 3], x: [1, 2] }, 'y ~ x'), 'bad-table', '"x"');
  refuses('with a stray cell', () => fit(readTable('y,x\n1,1\n2,12..5\n3,3\n5,4\n4,6'), 'y ~ x'), 'bad-cell', '12..5');
  refuses(
    'of ambiguous dates',
    () => fit({ y: [1, 2, 4], day: ['03/04/2021', '05/06/2021', '07/09/2021'] }, 'y ~ day'),
    'ambiguous',
    'day',
  );
  refuses('categories as the response', () => fit(data, 'g ~ x'), 'bad-response', '"g"');
  refuses('arithmetic on categories', () => fit(data, 'y ~ log(g)'), 'bad-value', '"g"');
  refuses('one level', () => fit(data, 'y ~ g', { exclude: [2, 3, 4, 5] }), 'one-level', '"a"');
});

describe('values', () => {
  const withCell = (name, value) => ({ ...data, [name]: data[name].with(3, value) });
  refuses('log(0)', () => fit(data, 'y ~ log(x)'), 'bad-value', 'row 1', 'x is 0');
  refuses('log(-1)', () => fit(withCell('y', -1), 'log(y) ~ x'), 'bad-value', 'row 4', 'y is -1');
  refuses('a division by 0', () => fit(data, 'y ~ I(1/(x - 2))'), 'bad-value', 'row 3');
  refuses('an infinity', () => fit(withCell('x', 1 / 0), 'y ~ x'), 'bad-value', 'row 4', '"x"');
  refuses('an infinity to predict at', () => predict(model, withCell('x', 1 / 0)), 'bad-value', 'row 4');
  refuses('a negative weight', () => fit(withCell('weight', -1), 'y ~ x', { weights: 'weight' }), 'bad-value', 'row 4');
  refuses('categories as weights', () => fit(data, 'y ~ x', { weights: 'g' }), 'bad-value', '"g"');
  refuses('too high a degree for the values', () => fit(data, 'y ~ poly(weight, 3)'), 'bad-value', 'Lower the degree');
  refuses('a constant to scale', () => fit(data, 'y ~ scale(x * 0)'), 'bad-value', 'different values');
  refuses('an estimate beyond doubles', () => fit(data, 'I(y * 1e200) ~ I(x * 1e-200)'), 'bad-value', 'other units');
  refuses('too few rows', () => fit(data, 'y ~ g * x + weight'), 'too-few-rows', '7 coefficients', '6 usable rows');
  refuses('no whole row', () => fit({ y: [1, null], x: [null, 2] }, 'y ~ x'), 'too-few-rows', 'missing values');
  refuses('other data to diagnose', () => diagnose(model, withCell('y', 5.000001)), 'bad-value', 'not the data');
  refuses('another predictor to diagnose', () => diagnose(model, withCell('x', 3.5)), 'bad-value', 'not the data');
  refuses('other gaps to diagnose', () => diagnose(model, withCell('x', null)), 'bad-value', 'not the data');
  refuses('a model without its state', () => anova({ ...model, state: undefined }), 'bad-value', 'whole model');
  const rounded = JSON.parse(
    JSON.stringify(model, (_, value) => (typeof value === 'number' ? Math.fround(value) : value)),
  );
  refuses('a model that was rounded', () => predict(rounded, data), 'bad-value', 'damaged');
});

describe('options', () => {
  for (const options of [
    { confidence: 0.9 },
    { confidenceLevel: 95 },
    { distribution: 'normal' },
    { standardErrors: 'HC4' },
    { weights: [1, 2] },
    { reference: 'a' },
    { reference: { g: 'd' } },
    { exclude: [6] },
    { exclude: [-1] },
  ]) {
    refuses(JSON.stringify(options), () => fit(data, 'y ~ x + g', options), 'bad-option', Object.keys(options)[0]);
  }
  refuses('a type of anova', () => anova(model, { type: 4 }), 'bad-option', 'adjusted');
  refuses('a weight of 0 to predict at', () => predict(model, data, { weights: 0 }), 'bad-option', 'positive');
  refuses('a row past the end', () => designMatrix(model, data, { rows: [6] }), 'bad-option', '6 rows');
});

describe('limits', () => {
  const rows = column(50_000, (row) => row);
  const large = {
    y: rows,
    id: rows.map((row) => `p${row}`),
    a: rows.map((row) => row % 50),
    b: rows.map((row) => row % 47),
  };
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const lettered = Object.fromEntries(['response', ...letters].map((name) => [name, data.x]));
  refuses('an ID column as a factor', () => fit(large, 'y ~ id'), 'too-large', 'id', '2,048', 'identifies rows');
  refuses(
    'a product of wide factors',
    () => fit(large, 'y ~ factor(a) * factor(b)'),
    'too-large',
    'factor(a):factor(b)',
  );
  refuses('(a + … + z)^26', () => fit(lettered, `response ~ (${letters.join(' + ')})^26`), 'too-large', '2,048');
  refuses('a * … * z', () => fit(lettered, `response ~ ${letters.join(' * ')}`), 'too-large', '2,048');
  refuses('length', () => fit(data, `y ~ x${' + x'.repeat(25_000)}`), 'too-large', '100,000');
  refuses('depth of brackets', () => fit(data, `y ~ ${'('.repeat(40_000)}x${')'.repeat(40_000)}`), 'too-large', '100');
  refuses('depth of signs', () => fit(data, `y ~ I(${'-'.repeat(40_000)}x)`), 'too-large', '100');
  refuses('depth of powers', () => fit(data, `y ~ I(x${'^x'.repeat(40_000)})`), 'too-large', '100');
  refuses('steps of arithmetic', () => fit(data, `y ~ I(x${'+x'.repeat(30_000)})`), 'too-large', '20,000');
  refuses('degree', () => fit(data, 'y ~ poly(x, 31)'), 'too-large', '30');

  test('just inside the limits, a formula is fitted', () => {
    const { sigma } = fit(data, 'y ~ x');
    for (const right of [`x${' + x'.repeat(24_998)}`, `${'abs('.repeat(100)}x${')'.repeat(100)}`]) {
      assert.equal(fit(data, `y ~ ${right}`).sigma, sigma);
    }
  });
});
