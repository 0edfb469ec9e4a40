import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.mjs';
import { contextFor, noise } from './study.mjs';

const { checkJobs, findings, createFormat, chooseReplicateCount } = await load(
  'web/checks/jobs.ts',
  'web/checks/findings.ts',
  'web/checks/replicates.ts',
  'web/tables/format.ts',
);

const bell = (seed) => noise(seed) + noise(seed + 0.25) + noise(seed + 0.5) + noise(seed + 0.75);
const rowsOf = (y, length = 120) =>
  Array.from({ length }, (_, row) => {
    const x = 1 + ((row * 7) % 10);
    return { x, z: noise(row + 0.1), twin: x + noise(row + 0.2), y: y(x, bell(row + 1), row) };
  });

function examine(data, formula = 'y ~ x', options = {}) {
  const context = contextFor(data, formula, options);
  const checked = checkJobs.checks(context);
  const [shape, spread, normality, independence, overlap, influence] = findings({
    ...context,
    ...checked,
    format: createFormat(4),
  });
  return { ...checked, shape, spread, normality, independence, overlap, influence };
}

test('well-behaved data raises no doubt', () => {
  const found = examine(rowsOf((x, error) => x + error));
  for (const check of ['shape', 'spread', 'normality', 'independence', 'influence'])
    assert.equal(found[check].verdict, 'clear', check);
});

const FAULTS = {
  shape: [rowsOf((x, error) => x * x + error)],
  spread: [rowsOf((x, error) => x + x * x * error)],
  normality: [rowsOf((x, error) => x + Math.exp(3 * error))],
  independence: [rowsOf((x, error, row) => x + error + 2 * Math.sin(row / 8))],
  overlap: [rowsOf((x, error) => x + error), 'y ~ x + twin'],
  influence: [[...rowsOf((x, error) => x + error, 20), { x: 40, z: 0, twin: 0, y: 0 }]],
};
for (const [check, [data, formula]] of Object.entries(FAULTS)) {
  test(`a fault of ${check} is found`, () => assert.equal(examine(data, formula)[check].verdict, 'doubt'));
}

test('robust errors are offered only while they are not in use', () => {
  assert.equal(examine(FAULTS.spread[0]).spread.offersRobustErrors, true);
  assert.equal(examine(FAULTS.spread[0], 'y ~ x', { standardErrors: 'HC3' }).spread.offersRobustErrors, false);
});

test('an exact fit is not called sound or unsound', () => {
  const { shape, spread, normality } = examine(rowsOf((x) => 2 * x));
  assert.deepEqual(
    [shape, spread, normality].map(({ verdict }) => verdict),
    ['untested', 'untested', 'untested'],
  );
});

test('a row that alone settles a coefficient is named', () => {
  const data = rowsOf((x, error) => x + error, 12).map((row, at) => ({ ...row, x: at === 7 ? 19 : 8 }));
  assert.match(examine(data).influence.answer, /Row 8 has leverage 1/);
});

test('a large Cook’s distance that the design explains is within chance, unless the leverage is extreme', () => {
  const createRows = (lastX) => [2, 4, 5, 4, 5, 7, 8].map((y, row) => ({ x: row < 6 ? row + 1 : lastX, y }));
  const { influence } = examine(createRows(12));
  assert.equal(influence.verdict, 'chance');
  assert.match(influence.answer, /Leaving out row 7/);
  assert.equal(examine(createRows(120)).influence.verdict, 'doubt');
});

test('the direction of autocorrelation is relative to the design’s own mean of d', () => {
  // Within pairs d is near 3 by design, and differences that alternate in sign lower it to near 2.
  const createPairs = (getDifference) =>
    Array.from({ length: 60 }, (_, row) => ({ g: `s${row >> 1}`, y: (row % 2) * getDifference(row >> 1) }));
  const alike = examine(
    createPairs((pair) => (-1) ** pair + noise(pair)),
    'y ~ g',
  );
  assert.ok(alike.tests.durbinWatson.statistic > 2);
  assert.match(alike.independence.answer, /more alike/);
  assert.match(
    examine(
      createPairs((pair) => 1 + noise(pair)),
      'y ~ g',
    ).independence.answer,
    /alternate more/,
  );
});

test('an approximate p-value decides only with many rows per coefficient', () => {
  assert.equal(chooseReplicateCount(1_000_000, 10), 0);
  assert.ok(chooseReplicateCount(4000, 2001) > 0);
  assert.equal(chooseReplicateCount(100_000, 2000), null);
  const context = contextFor(FAULTS.spread[0], 'y ~ x');
  const judgeSpread = (replicateCount) => {
    const tests = { ...checkJobs.checks(context).tests, replicateCount, simulated: undefined };
    return findings({ ...context, tests, format: createFormat(4) })[1].verdict;
  };
  assert.deepEqual([0, null].map(judgeSpread), ['doubt', 'untested']);
});

test('of many unusual rows the most influential are listed, with the excluded ones', () => {
  const { rows, unusualCount } = examine(
    rowsOf((x, error, row) => (row === 4000 ? 500 : x + error ** 3), 200_000),
    'y ~ x',
    { exclude: [9] },
  );
  assert.ok(unusualCount > 50);
  assert.equal(rows.length, 51);
  assert.equal(rows.find(({ row }) => row === 4000).measures.response, 500);
  assert.deepEqual(
    rows.find(({ row }) => row === 9),
    { row: 9, name: '10' },
  );
});
