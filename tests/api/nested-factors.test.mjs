// Nested factors and empty cells. Expected values are the closed forms in the cell means.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anova, compare, describeModel, designMatrix, diagnose, fit, predict, selectModels } from 'betahat';
import { column, seeded } from '../reference/random.mjs';
import { assertClose, fieldsOf } from './close.mjs';
import { noteCodes } from './tables.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const computeMean = (rows) => sum(rows.map(({ y }) => y)) / rows.length;
const listLevels = (rows, name) => [...new Set(rows.map((row) => row[name]))];
const groupRows = (rows, name) => listLevels(rows, name).map((level) => rows.filter((row) => row[name] === level));
const computeSse = (groups) => sum(groups.map((rows) => sum(rows.map(({ y }) => (y - computeMean(rows)) ** 2))));

/** Schools with these counts of rooms, each with a unique id and 4 to 6 rows. */
function createSchools(roomCounts) {
  const random = seeded(5);
  const formatId = (prefix, index) => `${prefix}${String(index).padStart(3, '0')}`;
  let roomIndex = 0;
  return roomCounts.flatMap((roomCount, school) =>
    column(roomCount, () => formatId('r', roomIndex++)).flatMap((room) =>
      column(4 + random.whole(3), (row) => ({
        school: formatId('s', school),
        room,
        method: 'ab'[row % 2],
        x: random.normal(),
        y: school + random.normal(),
      })),
    ),
  );
}

const rows = createSchools([2, 3, 1, 4]);
const getRoomMean = (room) => computeMean(rows.filter((row) => row.room === room));

test('only combinations that have rows get a column, and each school has a reference room', () => {
  const model = fit(rows, 'y ~ school/room');
  const subtractMeans = (a, b) => getRoomMean(a) - getRoomMean(b);
  const expected = {
    '(Intercept)': getRoomMean('r000'),
    'school[s001]': subtractMeans('r004', 'r000'),
    'school[s002]': subtractMeans('r005', 'r000'),
    'school[s003]': subtractMeans('r009', 'r000'),
    'school[s000]:room[r001]': subtractMeans('r001', 'r000'),
    'school[s001]:room[r002]': subtractMeans('r002', 'r004'),
    'school[s001]:room[r003]': subtractMeans('r003', 'r004'),
    'school[s003]:room[r006]': subtractMeans('r006', 'r009'),
    'school[s003]:room[r007]': subtractMeans('r007', 'r009'),
    'school[s003]:room[r008]': subtractMeans('r008', 'r009'),
  };
  assertClose(fieldsOf(model.coefficients), { term: Object.keys(expected), estimate: Object.values(expected) }, 13, 1);
  assert.deepEqual(noteCodes(model), ['nested-reference']);
  assert.deepEqual(fit(rows, 'y ~ school + school:room').coefficients, model.coefficients);
  const withReference = fit(rows, 'y ~ school/room', { reference: { room: 'r002' } });
  const { estimate } = withReference.coefficients.find(({ term }) => term === 'school[s001]:room[r004]');
  assertClose(estimate, subtractMeans('r004', 'r002'), 13, 1);
});

test('types 1 and 2 weight the rooms by their rows, and type 3 equally', () => {
  const schools = groupRows(rows, 'school');
  const roomRow = { df: 6, sumSq: computeSse(schools) - computeSse(groupRows(rows, 'room')) };
  // Yates's weighted squares of means.
  const means = schools.map((school) => {
    const rooms = groupRows(school, 'room');
    return {
      mean: sum(rooms.map(computeMean)) / rooms.length,
      weight: rooms.length ** 2 / sum(rooms.map(({ length }) => 1 / length)),
    };
  });
  const center = sum(means.map(({ mean, weight }) => mean * weight)) / sum(means.map(({ weight }) => weight));
  const weighted = computeSse([rows]) - computeSse(schools);
  const unweighted = sum(means.map(({ mean, weight }) => weight * (mean - center) ** 2));
  for (const formula of ['y ~ school/room', 'y ~ 0 + school/room']) {
    for (const reference of [{}, { school: 's002', room: 'r007' }]) {
      const model = fit(rows, formula, { reference });
      for (const [index, sumSq] of [weighted, weighted, unweighted].entries()) {
        const expected = { rows: [{ df: 3, sumSq }, roomRow, { df: rows.length - 10 }], notes: [] };
        assertClose(anova(model, { type: index + 1 }), expected, 12);
      }
    }
  }
});

test('a combination that was never seen has no prediction, design row or equation', () => {
  const model = JSON.parse(JSON.stringify(fit(rows, 'y ~ school/room')));
  const newRows = { school: ['s001', 's001', 's001', 's001'], room: ['r004', 'r000', 'r007', 'new'] };
  const { fitted, notes } = predict(model, newRows);
  assertClose(fitted, [getRoomMean('r004'), null, null, null]);
  assertClose(notes, [
    { code: 'unknown-level', rows: [3] },
    { code: 'not-estimable', rows: [1, 2] },
  ]);
  assertClose(designMatrix(model, newRows).columns[0], [1, null, null, null]);
  const { groups, nestedVariables } = describeModel(model);
  assert.deepEqual(nestedVariables, [1]);
  assertClose(
    groups.map(({ coefficients }) => coefficients[0].estimate),
    groupRows(rows, 'room').map(computeMean),
    13,
    1,
  );
});

test('combinations with no rows do not count towards the limit on coefficients', () => {
  const large = createSchools(column(100, () => 3)).map((row) => ({ ...row, district: row.school.slice(0, 3) }));
  const rooms = groupRows(large, 'room');
  for (const formula of ['y ~ school/room', 'y ~ district/school/room']) {
    const model = fit(large, formula);
    assert.equal(model.coefficients.length, 300);
    assertClose(model.anova[1], { df: large.length - 300, sumSq: computeSse(rooms) }, 12);
    const expected = rooms.flatMap((room) => room.map(() => computeMean(room)));
    assertClose(diagnose(model, large).fitted, expected, 12, 1);
  }
  const tooMany = createSchools(column(700, () => 2));
  assert.throws(() => fit(tooMany, 'y ~ school/room/method'), { code: 'too-large' });
});

test('slopes and crossed factors within rooms give the fit of the rooms alone', () => {
  for (const [nested, flat] of [
    ['school/room/x', 'room/x'],
    ['school/(room*x)', 'room*x'],
    ['school/room/poly(x, 2)', 'room/poly(x, 2)'],
    ['school/room*method', 'room*method'],
    ['school/room/method', 'room*method'],
  ]) {
    const [model, expected] = [fit(rows, `y ~ ${nested}`), fit(rows, `y ~ ${flat}`)];
    assert.equal(model.coefficients.length, expected.coefficients.length, nested);
    assertClose(predict(model, rows).fitted, predict(expected, rows).fitted, 11, 1, nested);
    assert.ok(noteCodes(compare(rows, [`y ~ ${nested}`, `y ~ ${flat}`])).includes('same-model'), nested);
  }
});

test('a search gives each nested candidate its own sum of squares', () => {
  const { candidates } = selectModels(rows, 'y ~ school/room');
  assertClose(fieldsOf(candidates).sse, [computeSse(groupRows(rows, 'school')), computeSse(groupRows(rows, 'room'))]);
});

test('a nested term that adds nothing keeps one aliased column', () => {
  const model = fit(createSchools([1, 1, 1]), 'y ~ school/room');
  assert.deepEqual(
    model.coefficients.map(({ estimate }) => estimate === null),
    [false, false, false, true],
  );
  for (const type of [1, 2, 3]) assert.deepEqual(fieldsOf(anova(model, { type }).rows.slice(0, 2)).df, [2, 0]);
});

test('empty cells of crossed factors keep their rows, under one note', () => {
  const random = seeded(2);
  const cells = ['ap', 'aq', 'ar', 'bp', 'br', 'bs', 'cq', 'cr', 'cs', 'dp', 'dq'];
  const crossed = cells.flatMap(([f, g]) => column(4, () => ({ f, g, x: random.normal(), y: random.normal() })));
  for (const [formula, slopeCount] of [
    ['y ~ f*g', 0],
    ['y ~ 0 + f:g', 0],
    ['y ~ f*g*x', 1],
  ]) {
    const { coefficients, notes } = fit(crossed, formula);
    const emptyCount = (16 - cells.length) * (1 + slopeCount);
    assert.equal(coefficients.length, 16 * (1 + slopeCount));
    assert.equal(coefficients.filter(({ estimate }) => estimate === null).length, emptyCount);
    assert.deepEqual(noteCodes({ notes }), ['aliased']);
    assert.match(notes[0].message, new RegExp(`^${emptyCount} coefficients have no estimate`));
  }
});
