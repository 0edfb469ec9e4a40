// Every step is recomputed from the MathML that the page displays.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { ensureR } from '../../scripts/r.mjs';
import { assertMultipliesOut, evaluateSide, listNumerals, parseSides, readTailProbability } from './displayed-math.mjs';
import { load } from './load.mjs';
import { contextFor, noise, studyRows, YEAR_ROWS } from './study.mjs';
import { listCells } from './working-targets.mjs';

const { workingJobs, roundStep, Equation, SIMULATED, REAL } = await load(
  'web/working/jobs.ts',
  'web/working/rounding.ts',
  'web/working/mathml.tsx',
  'web/examples/examples.ts',
);

const DEFAULT_DIGITS = 5;
const ALL_DIGITS = Array.from({ length: 13 }, (_, index) => index + 3);
const LONGLEY = REAL.find(({ name }) => name.startsWith('Longley'));
const TIMESTAMP_ROWS = YEAR_ROWS.map((row, index) => ({ ...row, stamp: 1_700_000_000 + 61 * index + (index % 3) }));

/** The distinct steps of every number in every table, for a new row at the predictors' means. */
function listSteps(data, formula, options, style) {
  const context = contextFor(data, formula, options);
  const entries = context.model.predictors.map(({ name, levels, mean }) => [name, levels?.at(-1) ?? mean]);
  const newRows = [{ w: 2.5, ...Object.fromEntries(entries) }];
  const targets = [...listCells(context, newRows)].filter(([, value]) => value !== null).map(([target]) => target);
  if (context.description.response.form.startsWith('log')) {
    targets.push(
      ...targets.filter(({ table }) => table === 'predictions').map((t) => ({ ...t, backTransformed: true })),
    );
  }
  const steps = targets.flatMap((target) => workingJobs.working(context, { target, newRows, style }));
  return [...new Map(steps.map((step) => [JSON.stringify(step), step])).values()];
}

function displayStep(step, tableDigits) {
  const { sides, caveat } = roundStep(step, tableDigits);
  const statedDigits = /fix only (\d+) digits/.exec(caveat)?.[1];
  return {
    sides: parseSides(render(h(Equation, { sides }))),
    caveat,
    digits: Number(statedDigits ?? Math.min(tableDigits + 2, 15)),
  };
}

const findStep = (steps, title) => steps.find((step) => step.title.startsWith(title));

/** Returns the titles of the steps that were recomputed, and of those that have a caveat. */
function checkSteps(steps, tableDigits) {
  const titles = { checked: [], caveated: [] };
  for (const step of steps) {
    const message = `${step.title}, at Digits ${tableDigits}`;
    const { sides, caveat, digits } = displayStep(step, tableDigits);
    const operands = JSON.stringify(step.sides.at(-2) ?? null);
    const isArithmetic = operands.includes('"value"') && !step.maxElasticity && sides.length === step.sides.length;
    if (assertMultipliesOut(sides, digits, message) > 0) titles.checked.push(step.title);
    else assert.ok(!isArithmetic || operands.includes('"ellipsis"'), `${message} was not recomputed`);
    if (caveat) titles.caveated.push(step.title);
    // The displayed result is still the engine's.
    const result = step.sides.at(-1);
    const expected = (result.rows?.flat() ?? [result]).map(({ value }) => value ?? 0);
    const largest = Math.max(...expected.map(Math.abs));
    for (const [index, actual = null] of evaluateSide(sides.at(-1)).flat().entries()) {
      if (actual === null) continue;
      const relativeError = 6 * 10 ** -(step.maxElasticity ? Math.min(digits, 12) : digits);
      const tolerance = actual === 0 ? 1e-12 * largest || 1e-150 : relativeError * Math.abs(expected[index]);
      assert.ok(Math.abs(actual - expected[index]) <= Math.max(tolerance, 1e-140), `${message}: ${actual}`);
    }
  }
  return titles;
}

const CASES = [
  ...[...SIMULATED, ...REAL].map(({ text, formula }) => [text, formula]),
  [YEAR_ROWS, 'sales ~ year + ads'],
  [YEAR_ROWS, 'sales ~ year + ads', { weights: 'w' }],
  [YEAR_ROWS, 'sales ~ year + ads', { weights: 'w', standardErrors: 'HC3' }],
  [YEAR_ROWS, 'sales ~ year * region', { standardErrors: 'HC1', distribution: 'z' }],
  [YEAR_ROWS, 'log(sales) ~ poly(year, 3) + log(ads)', { standardErrors: 'HC2' }],
  [YEAR_ROWS, 'log10(sales) ~ 0 + year + offset(log10(ads))'],
  [YEAR_ROWS, 'sales ~ 1'],
  [studyRows(40), 'log1p(conc) ~ day + time + time^2', { standardErrors: 'HC0' }],
];

const ILL_CONDITIONED_CASES = [
  [YEAR_ROWS, 'sales ~ year + year^2', { standardErrors: 'HC3' }],
  [YEAR_ROWS, 'sales ~ poly(year, 3, raw = TRUE)'],
  [TIMESTAMP_ROWS, 'sales ~ stamp + ads'],
  [TIMESTAMP_ROWS, 'stamp ~ year'],
];

const tailProbabilities = [];

for (const testCase of [...CASES, ...ILL_CONDITIONED_CASES]) {
  const [data, formula, options = {}] = testCase;
  test(`each step multiplies out at every Digits: ${formula} ${JSON.stringify(options)}`, () => {
    const steps = listSteps(data, formula, options);
    for (const tableDigits of ALL_DIGITS) {
      const { checked, caveated } = checkSteps(steps, tableDigits);
      assert.ok(checked.length >= 15, `only ${checked.length} steps were recomputed`);
      if (tableDigits <= DEFAULT_DIGITS && CASES.includes(testCase)) assert.deepEqual(caveated, []);
    }
    tailProbabilities.push(...steps.filter(({ title }) => title.startsWith('The p-value')));
  });
}

test('R gives each displayed p-value from the displayed statistic', () => {
  const displayed = tailProbabilities.flatMap((step) =>
    ALL_DIGITS.map((tableDigits) => {
      const { sides, digits } = displayStep(step, tableDigits);
      const expected = evaluateSide(sides.at(-1))[0][0];
      return { ...readTailProbability(sides.at(-2)), expected, digits: Math.min(digits, 12) };
    }),
  );
  assert.deepEqual([...new Set(displayed.map(({ distribution }) => distribution))].sort(), ['F', 'T', 'Z']);
  const calls = displayed.map(({ distribution, df, statistic }) => {
    const name = { T: '2 * pt', Z: '2 * pnorm', F: 'pf' }[distribution];
    return `cat(sprintf("%.17g\\n", ${name}(${[Math.abs(statistic), ...df]}, lower.tail = FALSE)))`;
  });
  const output = execFileSync(ensureR(), ['-'], { input: calls.join('\n'), encoding: 'utf8' });
  const actual = output.trim().split('\n').map(Number);
  for (const [index, { expected, digits }] of displayed.entries()) {
    const unit = 10 ** (Math.floor(Math.log10(expected)) - digits + 1);
    assert.ok(Math.abs(actual[index] - expected) <= unit, `${calls[index]} gives ${actual[index]}, not ${expected}`);
  }
});

test('a style changes the names in a working, and none of its arithmetic', () => {
  const [textbook, ...others] = ['textbook', 'minitab', 'r'].map((style) =>
    listSteps(YEAR_ROWS, 'sales ~ year * region', {}, style).map(({ sides }) => sides),
  );
  for (const sides of others) assert.deepEqual(sides, textbook);
});

test('the cross-products, the leverages and the sandwich are worked in numbers', () => {
  const steps = listSteps(YEAR_ROWS, 'sales ~ year + ads', { weights: 'w', standardErrors: 'HC3' });
  const { checked } = checkSteps(steps, DEFAULT_DIGITS);
  for (const title of ['The cross-products X', 'The cross-products with', 'The leverages', 'The middle of the HC3']) {
    assert.ok(checked.includes(findStep(steps, title).title), title);
  }
});

test('only a step that needs more digits gets them', () => {
  const steps = listSteps(LONGLEY.text, LONGLEY.formula);
  const countDigits = (numeral) => numeral.replace('.', '').replace(/^0+/, '').length;
  const getMaxDigits = (title) =>
    Math.max(...listNumerals(displayStep(findStep(steps, title), DEFAULT_DIGITS).sides.at(-2)).map(countDigits));
  assert.equal(getMaxDigits('The t statistic for deflator'), 7);
  assert.equal(getMaxDigits('The residual standard error'), 7);

  const step = findStep(steps, 'The estimate for deflator');
  const { sides } = displayStep(step, DEFAULT_DIGITS);
  // NIST certifies 15.0618722713733.
  assert.deepEqual(listNumerals(sides.at(-1)), ['15.06187']);
  const terms = step.sides.at(-2).operands.map(({ operands }) => operands.map(({ value }) => value));
  for (let digits = 7; digits < getMaxDigits(step.title); digits++) {
    const total = terms.reduce((sum, [a, b]) => sum + a.toPrecision(digits) * b.toPrecision(digits), 0);
    assert.ok(Math.abs(total - 15.06187) > 1e-5, `${digits} digits would have been enough`);
  }
});

test('where 17 digits are too few, the result is shortened or the arithmetic is omitted, with a caveat', () => {
  const longley = displayStep(findStep(listSteps(LONGLEY.text, LONGLEY.formula), 'The estimate for deflator'), 15);
  assert.match(longley.caveat, /fix only \d+ digits/);
  assert.ok(listNumerals(longley.sides.at(-1))[0].length <= longley.digits + 1);

  const step = findStep(listSteps(TIMESTAMP_ROWS, 'sales ~ stamp + ads'), 'How far the new row');
  const { sides, caveat } = displayStep(step, DEFAULT_DIGITS);
  assert.match(caveat, /not put in/);
  assert.equal(sides.length, step.sides.length - 1);
  // At the means the distance is 1 / n.
  assert.deepEqual(listNumerals(sides.at(-1)), ['0.1']);
});

test('zeros, rounding noise and exact fits multiply out', () => {
  const x = [0.1, 0.2, 0.3, 0.4, 0.5];
  for (const y of [
    [1.1, 2.3, 3.7, 2.3, 1.1],
    [0.3, 0.6, 0.9, 1.2, 1.5],
    [0.3, 0.5, 1, 1.3, 1.4],
    [7, 7, 7, 7, 7],
  ]) {
    const rows = x.map((_, index) => ({ x: x[index], y: y[index] }));
    for (const formula of ['y ~ x', 'y ~ scale(x) + I(scale(x)^2)']) {
      const steps = listSteps(rows, formula);
      for (const tableDigits of [3, 5, 15]) assert.ok(checkSteps(steps, tableDigits).checked.length > 0);
    }
  }
});

test('each step multiplies out at any location and scale', () => {
  const exponent = fc.integer({ min: -8, max: 8 });
  const standardErrors = fc.constantFrom('classical', 'HC0', 'HC3');
  const parameters = fc.record({ x: exponent, y: exponent, shift: fc.nat(7), seed: fc.nat(999), standardErrors });
  fc.assert(
    fc.property(parameters, fc.constantFrom(...ALL_DIGITS), ({ x, y, shift, seed, standardErrors }, tableDigits) => {
      const rows = Array.from({ length: 7 }, (_, index) => ({
        x: (10 ** shift + index + noise(seed + index)) * 10 ** x,
        y: (index + 3 * noise(seed + index + 50)) * 10 ** y,
      }));
      assert.ok(checkSteps(listSteps(rows, 'y ~ x', { standardErrors }), tableDigits).checked.length >= 15);
    }),
    { seed: 1, numRuns: 20 },
  );
});
