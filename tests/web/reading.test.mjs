// Each reading is checked twice: its words, and the comparison that they describe, made with predictions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { predict } from 'betahat';
import { load } from './load.mjs';
import { contextFor, studyRows } from './study.mjs';

const { readCoefficients, readingJobs, plainText } = await load(
  'web/reading/readings.ts',
  'web/reading/jobs.ts',
  'web/reading/phrase.ts',
);

const format = (value) => String(Number(value.toPrecision(6)));

function read(formula, { data = studyRows(72), ...options } = {}) {
  const context = contextFor(data, formula, options);
  const readings = readCoefficients({
    ...context,
    backTransformed: readingJobs.backTransformedEstimates(context),
    format,
  });
  const usual = { time: 30, dose: 20, sex: 'F', site: 'east', day: '2024-02-01', w: 2, twice: 60 };
  return {
    readings,
    of: (term) => plainText(readings.find((reading) => reading.term === term).meaning),
    at: (row) => predict(context.model, [{ ...usual, ...row }]).fitted[0],
  };
}

const gap = (difference, unit = '') => `${format(Math.abs(difference))}${unit} ${difference < 0 ? 'lower' : 'higher'}`;
const includes = (text, part) => assert.ok(text.includes(part), `"${text}" lacks "${part}"`);
const NO_MEANING = 'no plain meaning alone';

test('a slope and a level, with the other held the same', () => {
  const { of, at } = read('conc ~ time + sex');
  assert.equal(
    of('time'),
    `Mean conc is ${gap(at({ time: 31 }) - at({}))} for each extra unit of time, among rows with the same sex.`,
  );
  assert.equal(
    of('sex[M]'),
    `Mean conc is ${gap(at({ sex: 'M' }) - at({}))} where sex is M than where it is F, among rows with the same time.`,
  );
  includes(of('(Intercept)'), `Where time is 0 and sex is F, the estimated mean conc is ${format(at({ time: 0 }))}.`);
  includes(of('(Intercept)'), 'extrapolation');
});

test('with an interaction, a main effect holds only at the other’s baseline', () => {
  const { of, at } = read('conc ~ time * sex', { reference: { sex: 'M' } });
  const slope = (sex) => at({ time: 31, sex }) - at({ sex });
  includes(of('time'), `Where sex is M, mean conc is ${gap(slope('M'))} for each extra unit of time.`);
  includes(
    of('sex[F]'),
    `Where time is 0, mean conc is ${gap(at({ time: 0 }) - at({ time: 0, sex: 'M' }))} where sex is F than`,
  );
  includes(
    of('time:sex[F]'),
    `The slope of conc on time is ${gap(slope('F') - slope('M'))} where sex is F than where it is M.`,
  );
});

test('two numbers, two categories and three variables interact', () => {
  const numbers = read('conc ~ time * log(dose)');
  includes(
    numbers.of('time'),
    `Where dose is 1, mean conc is ${gap(numbers.at({ time: 31, dose: 1 }) - numbers.at({ dose: 1 }))}`,
  );
  const slope = (dose) => numbers.at({ time: 31, dose }) - numbers.at({ dose });
  includes(numbers.of('time:log(dose)'), `${gap(slope(Math.E) - slope(1))} per extra unit of log(dose)`);

  const { of, at } = read('conc ~ sex * site * w');
  const bySex = (site) => at({ sex: 'M', site, w: 0 }) - at({ site, w: 0 });
  includes(
    of('sex[M]:site[west]'),
    `Where w is 0, the difference in mean conc by sex (M minus F) is ${gap(bySex('west') - bySex('east'))} where site is west`,
  );
  includes(of('sex[M]:site[west]:w'), 'The interaction of w and sex (M minus F) is');
});

test('slopes nested in a category are each their own group’s', () => {
  const { of, at } = read('conc ~ sex / time');
  includes(
    of('sex[M]:time'),
    `Where sex is M, mean conc is ${gap(at({ time: 31, sex: 'M' }) - at({ sex: 'M' }))} for each extra unit`,
  );
});

test('with no intercept, a level’s coefficient is a mean and not a difference', () => {
  const { of, at } = read('conc ~ 0 + site + sex');
  assert.equal(
    of('site[west]'),
    `Where site is west and sex is F, the estimated mean conc is ${format(at({ site: 'west' }))}.`,
  );
  includes(of('sex[M]'), 'than where it is F');
});

for (const [formula, linear, square] of [
  ['conc ~ time + time^2', 'time', 'I(time^2)'],
  ['conc ~ poly(time, 2, raw = TRUE)', 'poly(time, 2, raw = TRUE)[1]', 'poly(time, 2, raw = TRUE)[2]'],
]) {
  test(`a curve has no single slope: ${formula}`, () => {
    const { of, at } = read(formula);
    includes(
      of(linear),
      `Where time is 0, the curve of conc against time has a slope of ${format((at({ time: 1 }) - at({ time: -1 })) / 2)}.`,
    );
    const bend = at({ time: 1 }) + at({ time: -1 }) - 2 * at({ time: 0 });
    includes(of(square), `its slope ${bend < 0 ? 'falls' : 'rises'} at a rate of 2 × ${format(Math.abs(bend) / 2)}`);
  });
}

test('an orthogonal polynomial’s coefficient is not given units', () => {
  includes(read('conc ~ poly(time, 2)').of('poly(time, 2)[2]'), 'not a change per unit');
});

test('logarithms become doublings and percentages', () => {
  for (const log of ['log', 'log2', 'log10']) {
    const { of, at } = read(`conc ~ ${log}(dose)`);
    includes(of(`${log}(dose)`), `${gap(at({ dose: 40 }) - at({}))} for each doubling of dose`);
  }
  const { of, at } = read('log10(conc) ~ log(dose) + sex');
  includes(of('log(dose)'), `geometric mean of conc is ${gap(100 * (10 ** (at({ dose: 40 }) - at({})) - 1), '%')}`);
  includes(of('sex[M]'), `geometric mean of conc is ${gap(100 * (10 ** (at({ sex: 'M' }) - at({})) - 1), '%')}`);
  includes(of('(Intercept)'), `geometric mean conc of ${format(10 ** at({ dose: 1 }))}`);
  assert.doesNotMatch(read('log1p(conc) ~ log1p(dose)').of('log1p(dose)'), /%|doubling/);
});

test('dates count days, and their intercept is in 1970', () => {
  const { of, at } = read('conc ~ day');
  includes(of('day'), `${gap(at({ day: '2024-02-02' }) - at({}))} for each extra day of day`);
  includes(of('(Intercept)'), `day is 1 January 1970, the estimated mean conc is ${format(at({ day: '1970-01-01' }))}`);
});

test('an offset is taken from the response', () => {
  const { of, at } = read('conc ~ time + offset(time)');
  includes(of('time'), `Mean conc − offset(time) is ${gap(at({ time: 31 }) - 31 - (at({}) - 30))}`);
});

test('scaled predictors', () => {
  includes(read('conc ~ scale(time)').of('scale(time)'), 'each extra standard deviation of time');
  includes(read('conc ~ scale(time)').of('(Intercept)'), 'time is at its mean');
  assert.doesNotMatch(read('conc ~ scale(time, scale = FALSE)').of('scale(time, scale = FALSE)'), /standard deviation/);
  assert.doesNotMatch(read('conc ~ scale(time, center = FALSE)').of('(Intercept)'), /at its mean/);
});

test('a coefficient that cannot be read alone says so', () => {
  includes(read('conc ~ time + log(time)').of('time'), NO_MEANING);
  includes(read('conc ~ time + I(time * dose)').of('time'), NO_MEANING);
  includes(read('conc ~ sex:site').of('sex[M]:site[east]'), NO_MEANING);
  const emptyCell = studyRows(72).filter(({ sex, site }) => sex !== 'F' || site !== 'west');
  includes(read('conc ~ sex * site', { data: emptyCell }).of('site[west]'), NO_MEANING);
  includes(read('conc ~ time + twice').of('twice'), 'Not estimated');
});

test('the interval’s verdict follows its limits, and no reading claims a cause', () => {
  const { readings } = read('conc ~ time * sex + dose + dose^2 + w', { confidenceLevel: 0.999 });
  assert.match(readings.find(({ term }) => term === 'time').evidence, /99\.9% confidence interval.*excludes 0/);
  assert.match(readings.find(({ term }) => term === 'w').evidence, /includes 0/);
  for (const { meaning } of readings)
    assert.doesNotMatch(plainText(meaning), /cause|effect|leads|increases|decreases|impact/);
});

test('a nested factor with its own levels in each group is not read against one reference level', () => {
  const data = studyRows(72).map((row) => ({ ...row, room: `${row.site} ${row.sex}` }));
  const { of } = read('conc ~ time + site / room', { data });
  for (const term of ['(Intercept)', 'site[north]', 'site[north]:room[north F]'])
    assert.match(of(term), /no plain meaning/);
  assert.match(of('time'), /for each extra unit of time/);
});
