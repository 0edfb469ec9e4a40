// Each working is checked as a student would check it: by doing the arithmetic that it shows.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { load } from './load.mjs';
import { contextFor, studyRows } from './study.mjs';
import { listCells } from './working-targets.mjs';

const { workingJobs, Equation } = await load('web/working/jobs.ts', 'web/working/mathml.tsx');

const isMatrix = Array.isArray;
const entrywise = (combine) => (a, b) =>
  isMatrix(a) ? a.map((row, i) => row.map((entry, j) => combine(entry, b[i][j]))) : combine(a, b);
const transpose = (matrix) => matrix[0].map((_, column) => matrix.map((row) => row[column]));
const diag = (m) => m.map((row, i) => (row.length > 1 ? [row[i]] : m.map((_, j) => (i === j ? row[0] : 0))));
const scalar = (value) => (isMatrix(value) && value.flat().length === 1 ? value[0][0] : value);

function multiply(a, b) {
  if (!isMatrix(a)) return isMatrix(b) ? b.map((row) => row.map((entry) => a * entry)) : a * b;
  return a.map((row) => transpose(b).map((column) => row.reduce((total, entry, at) => total + entry * column[at], 0)));
}

function invert(matrix) {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (const [i, pivot] of rows.entries()) {
    const size = pivot[i];
    for (const j of pivot.keys()) pivot[j] /= size;
    for (const other of rows.filter((row) => row !== pivot)) {
      const multiple = other[i];
      for (const j of other.keys()) other[j] -= multiple * pivot[j];
    }
  }
  return rows.map((row) => row.slice(matrix.length));
}

const OPERATIONS = {
  plus: (all) => all.map(scalar).reduce(entrywise((a, b) => a + b)),
  minus: (all) => all.map(scalar).reduce(entrywise((a, b) => a - b)),
  times: (all) => all.reduce(multiply),
  over: ([a, b]) => a / b,
  power: ([a, b]) => (isMatrix(a) ? invert(a) : a ** b),
  root: ([a]) => Math.sqrt(scalar(a)),
  transpose: ([a]) => transpose(a),
};

/** `undefined` for a side that has symbols in it. */
function evaluate(side) {
  if (typeof side === 'number') return side;
  if (side.kind === 'value') return side.value ?? undefined;
  if (side.kind === 'matrix') {
    const rows = side.rows.map((row) => row.map(evaluate));
    return rows.flat().includes(undefined) ? undefined : rows;
  }
  if (side.kind === 'call') {
    const argument = evaluate(side.operands[1]);
    return argument === undefined ? undefined : { ln: Math.log, exp: Math.exp, diag }[side.operands[0].text](argument);
  }
  const operands = side.operands?.map(evaluate);
  return !operands || operands.includes(undefined) ? undefined : OPERATIONS[side.kind]?.(operands);
}

function assertClose(actual, expected, message) {
  const [left, right] = [actual, expected].map((value) => [value].flat(2));
  // A difference that is truly 0 keeps the rounding of its two sides.
  const size = Math.max(...right.map(Math.abs)) || 1e-4;
  assert.equal(left.length, right.length, message);
  for (const [at, entry] of left.entries()) {
    assert.ok(Math.abs(entry - right[at]) <= 1e-8 * size, `${message}: ${entry} is not ${right[at]}`);
  }
}

const NEW_ROWS = [{ time: '33', dose: '25', sex: 'M', site: 'west', w: '2.5', twice: '66' }];

const CASES = [
  ['conc ~ time'],
  ['conc ~ 1'],
  ['conc ~ time * sex', { confidenceLevel: 0.9 }],
  ['conc ~ dose + sex', { distribution: 'z' }],
  ['conc ~ time + site', { weights: 'w' }],
  ['conc ~ dose', { weights: 'w', exclude: [0, 4] }],
  ...['HC0', 'HC1', 'HC2', 'HC3'].map((standardErrors) => ['conc ~ time + sex', { standardErrors }]),
  ['conc ~ time + dose', { standardErrors: 'HC3', weights: 'w' }],
  ['conc ~ 0 + time + dose'],
  ['conc ~ 0 + sex + time'],
  ['conc ~ time + offset(dose / 10)'],
  ['conc ~ 0 + time + offset(dose)', { weights: 'w' }],
  ['conc ~ time + twice + sex'],
  ['conc ~ time + twice + sex', { standardErrors: 'HC1' }],
  ['log(conc) ~ poly(time, 2) + log(dose)'],
];

for (const [formula, options] of CASES) {
  test(`the arithmetic shown gives the numbers of the tables: ${formula} ${JSON.stringify(options ?? {})}`, () => {
    const context = contextFor(studyRows(12), formula, options);
    const checked = new Set();
    for (const [target, shown] of listCells(context, NEW_ROWS)) {
      if (shown === null) continue;
      const steps = workingJobs.working(context, { target, newRows: NEW_ROWS });
      assert.ok(steps.length > 0, `no working for ${JSON.stringify(target)}`);
      assert.equal(evaluate(steps[0].sides.at(-1)), shown, JSON.stringify(target));
      for (const { title, sides } of steps) {
        assert.doesNotMatch(JSON.stringify(sides), /"value":null/, title);
        const [result, ...others] = sides
          .map(evaluate)
          .filter((side) => side !== undefined)
          .reverse();
        for (const other of others) assertClose(other, result, title);
        if (others.length) checked.add(title);
      }
    }
    for (const title of ['All the estimates', 'The residuals', 'The standard error of one new observation']) {
      assert.ok(checked.has(title), `${title} was not worked in numbers`);
    }
  });
}

const stepsOf = (context, target) => workingJobs.working(context, { target, newRows: NEW_ROWS });
const matrixOf = (steps, title) => evaluate(steps.find((step) => step.title.startsWith(title)).sides.at(-1));

test('the matrices that are shown as results follow from the X, W and e that are shown', () => {
  const context = contextFor(studyRows(12), 'conc ~ time + sex', { weights: 'w', standardErrors: 'HC2' });
  const steps = stepsOf(context, { table: 'coefficients', row: 1, field: 'stdError' });
  const [x, w, e, leverage] = ['The design', 'The weights', 'The residuals', 'The leverages'].map((title) =>
    matrixOf(steps, title),
  );
  const weighted = multiply(transpose(x), w);
  assertClose(matrixOf(steps, 'The cross-products X'), multiply(weighted, x), 'X′WX');
  assertClose(matrixOf(steps, 'The cross-products with'), multiply(weighted, matrixOf(steps, 'The response')), 'X′Wy');
  const scaled = x.map((row, at) => row.map((entry) => (entry * (w[at][at] * e[at][0]) ** 2) / (1 - leverage[at][0])));
  assertClose(matrixOf(steps, 'The middle'), multiply(transpose(x), scaled), 'M');
});

for (const name of ['log', 'log2', 'log10', 'log1p']) {
  test(`a back-transformed limit undoes ${name}`, () => {
    const target = { table: 'predictions', row: 0, field: 'predictionUpper', backTransformed: true };
    const [{ sides }] = stepsOf(contextFor(studyRows(), `${name}(conc) ~ time`), target);
    assertClose(evaluate(sides.at(-2)), evaluate(sides.at(-1)), name);
  });
}

test('a large model is abridged, and keeps the chosen coefficient', () => {
  const context = contextFor(studyRows(5000), 'conc ~ time * site * sex', { exclude: [0] });
  const steps = stepsOf(context, { table: 'coefficients', row: 7, field: 'stdError' });
  const design = steps.find(({ title }) => title.startsWith('The design'));
  assert.match(design.explanation, /Of the 4999 rows used, these are rows 2, 3, 4, 5, 6, …, 5000/);
  assert.ok(design.explanation.includes(context.model.coefficients[7].term));
  assert.ok(JSON.stringify(steps).length < 100_000);
});

test('a coefficient that was not estimated has no working', () => {
  const context = contextFor(studyRows(), 'conc ~ time + twice');
  assert.deepEqual(stepsOf(context, { table: 'coefficients', row: 2, field: 'estimate' }), []);
});

const written = (sides) =>
  render(h(Equation, { sides }))
    .replace(/<msup>/g, '^[')
    .replace(/<\/msup>/g, ']')
    .replace(/<[^>]*>|[\u2061\u2062]/g, '');

test('negative numbers and sums get the brackets that they need', () => {
  const value = (number) => ({ kind: 'numeral', text: String(number) });
  const of = (kind, ...operands) => ({ kind, operands });
  assert.equal(written([of('minus', value(-1), value(-2), of('plus', 3, 4))]), '−1−(−2)−(3+4)');
  assert.equal(written([of('power', value(-3), 2)]), '^[(−3)2]');
  assert.equal(written([of('plus', 1, of('times', value(-2), value(-5), of('minus', 1, 2)))]), '1+(−2)×(−5)×(1−2)');
  assert.equal(written([of('power', value(2e-9), 2)]), '^[(2×^[10−9])2]');
});

test('a name is text in MathML', () => {
  const markup = render(h(Equation, { sides: [{ kind: 'text', text: '<img src=x>' }] }));
  assert.ok(markup.includes('&lt;img') && !markup.includes('<img'));
});
