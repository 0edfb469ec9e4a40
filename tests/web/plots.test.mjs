import assert from 'node:assert/strict';
import { test } from 'node:test';
import { predict } from 'betahat';
import { load } from './load.mjs';
import { contextFor, noise, studyRows } from './study.mjs';

const { plotJobs, thin, describeChart, createFormat } = await load(
  'web/plots/jobs.ts',
  'web/plots/thin.ts',
  'web/plots/describe.ts',
  'web/tables/format.ts',
);

const study = studyRows();
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) <= 1e-9 * (1 + Math.abs(expected)), `${actual} is not ${expected}`);
const fitChart = (context, request) =>
  plotJobs.fitChart(context, { by: null, adjusted: false, ownUnits: false, ...request });

test('thinning keeps every row that stands alone, and counts the rest', () => {
  const x = Float64Array.from({ length: 200_000 }, (_, row) => noise(row));
  const y = x.map((value, row) => value + noise(row + 0.5));
  const loners = [17, 90_001, 199_999];
  for (const [at, row] of loners.entries()) y[row] = [9, -7, 5][at];
  x[5] = Number.NaN;
  const { points, rowCount } = thin({ x, y, cooksDistance: y }, String);
  assert.equal(rowCount, 199_999);
  assert.equal(
    points.reduce((total, { count }) => total + count, 0),
    rowCount,
  );
  assert.ok(points.length <= 2025);
  for (const row of loners) assert.equal(points.find((point) => point.row === row)?.count, 1);
});

test('each group’s curve and bands are the model’s predictions, and the points are the data', () => {
  const context = contextFor(study, 'conc ~ time * sex', { reference: { sex: 'M' }, exclude: [3] });
  const { groups, curves, points, excluded } = fitChart(context, { x: 'time', by: 'sex' });
  assert.deepEqual(groups, ['sex = M', 'sex = F']);
  for (const [group, sex] of ['M', 'F'].entries()) {
    const { x: time, ...drawn } = curves[group][20];
    const expected = predict(context.model, [{ time, sex }]);
    for (const [limit, value] of Object.entries(drawn)) near(value, expected[limit][0]);
  }
  assert.equal(points.length, 35);
  for (const { row, x, y, group } of points) {
    assert.deepEqual([x, groups[group]], [study[row].time, `sex = ${study[row].sex}`]);
    near(y, study[row].conc);
  }
  assert.deepEqual(
    excluded.map(({ row, y }) => [row, y]),
    [[3, study[3].conc]],
  );
});

test('a second number gives curves at low, middle and high values', () => {
  const { groups } = fitChart(contextFor(study, 'conc ~ time * dose'), { x: 'time', by: 'dose' });
  assert.deepEqual(groups, ['dose = 22', 'dose = 45', 'dose = 68']);
});

test('an adjusted point is its residual away from the curve', () => {
  const context = contextFor(study, 'conc ~ time + log(dose) + factor(w)');
  const { points, held } = fitChart(context, { x: 'time', adjusted: true });
  const others = Object.fromEntries(held.map(({ name, value }) => [name, value]));
  for (const { row, x, y } of points) {
    near(y - predict(context.model, [{ ...others, time: x }]).fitted[0], context.diagnostics().residual[row]);
  }
});

test('levels, dates and an undone logarithm make axes', () => {
  const context = contextFor(study, 'log(conc) ~ factor(dose) + day', { reference: { dose: 40 } });
  const byLevel = fitChart(context, { x: 'dose', ownUnits: true });
  assert.deepEqual(byLevel.x.levels, ['40', '10', '20', '80']);
  for (const { row, x, y } of byLevel.points) {
    assert.equal(byLevel.x.levels[x], String(study[row].dose));
    near(y, study[row].conc);
  }
  assert.match(
    describeChart(fitChart(context, { x: 'day', by: 'dose' }), createFormat(3)),
    /against day from 2024-01-01 to/,
  );
});

test('a row excluded for having no logarithm does not stop the plot', () => {
  const data = study.map((row, at) => (at === 2 ? { ...row, conc: 0, time: 0 } : row));
  const context = contextFor(data, 'log(conc) ~ log(time) + dose', { exclude: [2] });
  for (const adjusted of [false, true]) assert.equal(fitChart(context, { x: 'time', adjusted }).points.length, 35);
});

test('the curves of Cook’s distance agree with the engine’s distances', () => {
  const context = contextFor(study, 'conc ~ time + sex');
  const { guides, points } = plotJobs.diagnosticChart(context, { kind: 'leverage' });
  const scale = ([h, r]) => (r * r * h) / (1 - h);
  const perDistance = scale([points[0].x, points[0].y]) / context.diagnostics().cooksDistance[0];
  for (const stop of guides.find(({ label }) => label === 'D = 0.5').points) near(scale(stop) / perDistance, 0.5);
});

test('the added-variable line has the coefficient as its slope', () => {
  const context = contextFor(study, 'conc ~ time + dose');
  const [[x, y]] = plotJobs.diagnosticChart(context, { kind: 'added', term: 'dose', label: 'dose' }).guides[0].points;
  near(y / x, context.model.coefficients[2].estimate);
});

test('the description names an outlier, by its label too', () => {
  const data = study.map((row, at) => ({ ...row, conc: at === 6 ? 90 : row.conc, who: `person ${at + 1}` }));
  const chart = plotJobs.diagnosticChart(contextFor(data, 'conc ~ time'), { kind: 'normal' });
  assert.match(
    describeChart(chart, createFormat(3)),
    /for 36 rows.*highest is row 7 \(person 7\).*Standing out: row 7/,
  );
});

test('where no curve can be estimated, the data is still drawn as it is', () => {
  for (const formula of ['conc ~ time + twice', 'conc ~ I(1 / (time - 32.5))']) {
    const { points, adjusted } = fitChart(contextFor(study, formula), { x: 'time', adjusted: true });
    assert.equal(adjusted, false);
    assert.equal(points.length, 36);
    for (const { row, y } of points) near(y, study[row].conc);
  }
});

test('a row of leverage 1 is named by every plot that cannot draw it', () => {
  // Anscombe's fourth set, with weights that change nothing.
  const y = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89];
  const data = y.map((value, row) => ({ x: row === 7 ? 19 : 8, y: value, w: 1 }));
  const standardizedKinds = ['normal', 'leverage'];
  const requests = [
    ...['fitted', 'order', ...standardizedKinds].map((kind) => ({ kind })),
    { kind: 'predictor', name: 'x' },
    { kind: 'added', term: 'x', label: 'x' },
  ];
  for (const weights of [null, 'w']) {
    for (const request of requests) {
      const chart = plotJobs.diagnosticChart(contextFor(data, 'y ~ x', { weights, exclude: [0] }), request);
      const isOmitted = weights ? request.kind !== 'added' : standardizedKinds.includes(request.kind);
      assert.equal(chart.points.length, isOmitted ? 9 : 10);
      assert.equal(/Row 8 has leverage 1/.test(describeChart(chart, createFormat(3))), isOmitted);
      assert.deepEqual(chart.marker, request.kind === 'leverage' ? { x: 1, label: 'Row 8' } : undefined);
    }
  }
});

test('of many rows of leverage 1, five are named and the rest counted', () => {
  const data = study.map((row, index) => ({ ...row, site: index < 7 ? `single${index}` : row.site }));
  const chart = plotJobs.diagnosticChart(contextFor(data, 'conc ~ site'), { kind: 'leverage' });
  assert.equal(chart.marker.label, '7 rows');
  assert.match(describeChart(chart, createFormat(3)), /Rows 1, 2, 3, 4, 5 and 2 more have leverage 1/);
});

test('leverages that differ only by rounding are plotted as equal', () => {
  const chart = plotJobs.diagnosticChart(contextFor(study, 'conc ~ site'), { kind: 'leverage' });
  assert.match(describeChart(chart, createFormat(3)), /The points span [^;]+ in the middle\./);
});

test('a column that is both a number and a factor is plotted at its levels', () => {
  for (const formula of [
    'conc ~ time + dose + factor(dose)',
    'conc ~ time + dose:time + factor(dose)',
    'conc ~ time + factor(dose / 10)',
  ]) {
    const context = contextFor(study, formula);
    const predictAt = (time, dose) => predict(context.model, [{ time, dose }]).fitted[0];
    const doses = [10, 20, 40, 80];
    const acrossDose = fitChart(context, { x: 'dose' });
    assert.deepEqual(acrossDose.x.levels, doses.map(String), formula);
    const byDose = fitChart(context, { x: 'time', by: 'dose' });
    for (const [index, dose] of doses.entries()) {
      near(acrossDose.curves[0][index].fitted, predictAt(32.5, dose));
      near(byDose.curves[index][9].fitted, predictAt(byDose.curves[index][9].x, dose));
    }
    const { curves, held, adjusted } = fitChart(context, { x: 'time', adjusted: true });
    assert.deepEqual([held[0].value, adjusted], ['10', true]);
    near(curves[0][0].fitted, predictAt(5, 10));
  }
});

test('a column in a comparison keeps its own values as labels', () => {
  const context = contextFor(study, 'conc ~ time + I(dose > 30)');
  assert.deepEqual(fitChart(context, { x: 'dose' }).x, { label: 'dose', kind: 'numeric' });
  assert.deepEqual(fitChart(context, { x: 'time', by: 'dose' }).groups, ['dose = 22', 'dose = 45', 'dose = 68']);
  assert.equal(typeof fitChart(context, { x: 'time' }).held[0].value, 'number');
});
