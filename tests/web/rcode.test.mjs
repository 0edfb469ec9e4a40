// Runs the R code that the page writes in real R, and compares what R prints with betahat's own results.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { load } from './load.mjs';
import { assertSameOutput, runScripts } from './r-output.mjs';
import { generateModel } from './random-models.mjs';
import { asText, contextFor, noise, studyRows } from './study.mjs';

const { rCodeJobs, predictNewRows } = await load('web/rcode/jobs.ts', 'web/results/predict-rows.ts');

const study = studyRows();
const gappy = study.map((row, at) => ({
  ...row,
  time: at === 3 ? '' : row.time,
  site: at === 8 ? 'NA' : row.site,
  w: at === 5 ? 0 : row.w,
}));
const csv = (rows) =>
  rows.map((cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',')).join('\n');
const renamed = (names, levels = { F: 'F', M: 'M' }) =>
  csv([names, ...study.map(({ conc, time, dose, sex, w }) => [conc, time, dose, levels[sex], w])]);
const TYPED = [{}, { time: '33', dose: '20', sex: ' M', site: 'WEST', day: '2024-02-10', w: '2.5', twice: '66' }];

const CASES = {
  'an interaction': { formula: 'conc ~ time * sex', options: { confidenceLevel: 0.9 } },
  'an intercept alone': { formula: 'conc ~ 1' },
  'x^2, which R would drop': { formula: 'conc ~ time + time^2' },
  'x*x, which R would drop': { formula: 'conc ~ time * time * sex + log(dose):log(dose)' },
  'rooms that are unique to a site': {
    data: study.map((row, index) => ({ ...row, room: `${row.site} ${'abc'[index % (row.site === 'west' ? 2 : 3)]}` })),
    formula: 'conc ~ time + site / room',
    typed: [{ site: 'north', room: 'north b' }],
  },
  'a dot, without the weights': {
    data: study.map(({ twice: _, ...row }) => row),
    formula: 'conc ~ .',
    options: { weights: 'w' },
  },
  'names in another case': { formula: 'CONC ~ Time + log(DOSE) + offset(TIME / 10)' },
  'chosen reference levels': {
    formula: 'conc ~ site + factor(dose) + sex',
    options: { reference: { site: 'west', dose: 40 } },
  },
  'gaps, zero weights and excluded rows': {
    data: gappy,
    formula: 'conc ~ poly(time, 2) + scale(dose) + site',
    options: { weights: 'w', exclude: [0, 20] },
  },
  'means learnt inside terms': {
    formula: 'conc ~ I(time - mean(time)) + I(scale(dose)^2) + scale(w, scale = FALSE)',
    options: { exclude: [2] },
  },
  'raw polynomials and comparisons': { formula: 'log(conc) ~ poly(time, 3, TRUE) + I(dose > 20) + pmax(w - 2, 0)' },
  'a date and its square': { formula: 'conc ~ day + day^2' },
  'no intercept': { formula: 'conc ~ 0 + time + dose' },
  'a level named in the formula': { formula: 'conc ~ time + I(site == "West")' },
  'means of a column with gaps': {
    data: gappy,
    formula: 'conc ~ I(time - mean(time)) + I(scale(time)^2) + poly(dose, 2)',
  },
  'nested slopes': { formula: 'conc ~ sex / time' },
  'an aliased column': { formula: 'conc ~ time + twice + sex' },
  'z in place of t': { formula: 'conc ~ time + sex', options: { distribution: 'z' } },
  ...Object.fromEntries(
    ['HC0', 'HC1', 'HC2', 'HC3'].map((standardErrors) => [
      `${standardErrors} errors with weights`,
      { data: gappy, formula: 'conc ~ time + site', options: { standardErrors, weights: 'w' } },
    ]),
  ),
  'robust errors with z, an offset and an aliased column': {
    formula: 'conc ~ time + twice + sex + offset(dose / 10)',
    options: { standardErrors: 'HC3', distribution: 'z' },
  },
  ...Object.fromEntries(
    [2, 3, 'adjusted'].map((anovaType) => [
      `type ${anovaType} sums`,
      { data: gappy, formula: 'conc ~ time * site + sex', anovaType },
    ]),
  ),
  'type 3 sums with no category': { formula: 'conc ~ time * dose', anovaType: 3 },
  'decimal commas': {
    data: asText(study).replaceAll('.', ',').replaceAll('\t', ';'),
    formula: 'conc ~ time',
    typed: [{ time: '12,5' }],
  },
  'timestamps that R would drop': {
    data: study.map(({ conc }, at) => ({ conc, stamp: 1.7e9 + 10 * at + Math.round(9 * noise(at)) })),
    formula: 'conc ~ stamp',
    digits: 6,
  },
  'spaces, reserved words and accents': {
    data: renamed(['µg per L', 'if', '2nd dose', 'sexe é', 'd']),
    formula: '`µg per L` ~ .',
  },
  'names that R gives a meaning': {
    data: renamed(['new', '...', 'row.names', 'T', 'model']),
    formula: 'new ~ .',
    options: { weights: 'model' },
  },
  'names and levels that look like code': {
    data: renamed(['y', 'a`); stop("ran"); (`', 'log(w)', 'back\\slash\nstop("ran")', 'w'], {
      F: '"); stop("ran") #\\',
      M: '=1+1',
    }),
    formula: 'y ~ . + log(w)',
  },
  'HC3 errors of a date and its square': {
    formula: 'conc ~ day + day^2',
    options: { standardErrors: 'HC3' },
  },
  'adjusted sums of a cubic in the date': { formula: 'conc ~ day + day^2 + day^3', anovaType: 'adjusted', digits: 5 },
  'an aliased column beside a cubic in the date': {
    formula: 'conc ~ day + day^2 + day^3 + sex:scale(day)^2',
    anovaType: 2,
    digits: 5,
  },
  'reference levels of computed factors': {
    formula: 'conc ~ factor(dose / 10) + I(time > 30) + factor(site)',
    options: { reference: { 'factor(dose/10)': '4', 'I(time > 30)': 'TRUE', 'factor(site)': 'west' } },
  },
  'a chosen reference among 150 numeric levels': {
    data: studyRows(600).map((row, index) => ({ ...row, batch: 1000 + (index % 150) })),
    formula: 'conc ~ factor(batch) + time',
    options: { reference: { batch: 1100 } },
    typed: [{ batch: 1001 }],
    anovaType: 3,
  },
  'type 2 sums of an aliased model of Price ($)': {
    data: renamed(['Price ($)', 'time', 'dose', 'sex', 'w']),
    formula: '`Price ($)` ~ time * sex + I(2 * time)',
    anovaType: 2,
  },
  'an interaction written before its main effect': { formula: 'conc ~ site:factor(dose) + factor(dose)' },
  'gaps in a column that is only averaged': { data: gappy, formula: 'conc ~ I(dose / mean(time))' },
  'levels of two columns that differ in case': {
    data: study.map((row, index) => ({ ...row, origin: index % 5 ? 'EAST' : 'WEST' })),
    formula: 'conc ~ I(site == "west") + I(origin == "west")',
    typed: [{ site: 'south', origin: 'West' }],
  },
  'the rows beside bad and empty cells': {
    formula: 'conc ~ log(time) + sex',
    options: { weights: 'w' },
    typed: [{ time: 'soon' }, { time: '12' }, { time: '' }, { time: '-1' }, { sex: 'X' }, { w: '0' }, { w: '' }, {}],
  },
  'cells with units and suffixes': {
    data: asText(study.map(({ conc, time, dose }) => ({ conc, time: `${time}k`, dose: `${dose}%` }))),
    formula: 'conc ~ time + dose',
    typed: [
      { time: '12k', dose: '15%' },
      { time: '12000', dose: '15' },
    ],
  },
  'data in a file': {
    data: studyRows(2000),
    formula: 'conc ~ time * site + day',
    options: { reference: { site: 'north' }, exclude: [7] },
    needsFile: true,
  },
};

const OMITS_SUMS = /^# The sums of squares by term are omitted/m;
const OMITS_FIT = /^# R cannot reproduce this fit/m;

/** Models whose numbers R cannot give, and the statement that the script must make. */
const UNREPRODUCIBLE_CASES = {
  'a quintic in the date': { formula: 'conc ~ poly(day, 5, raw = TRUE)', statement: OMITS_FIT },
  'levels that agree to 15 digits': {
    data: study.map(({ conc }, index) => ({ conc, share: [0.3, 0.1 + 0.2, 0.5][index % 3] })),
    formula: 'conc ~ factor(share)',
    statement: OMITS_FIT,
  },
  'type 3 sums without the lower terms': {
    formula: 'conc ~ time + time:sex:site',
    anovaType: 3,
    statement: OMITS_SUMS,
  },
};

/** To explore further: `R_SEEDS=1000-4000 node --test tests/web/rcode.test.mjs`. */
const [firstSeed, endSeed] = (process.env.R_SEEDS ?? '0-200').split('-').map(Number);
const seeds = Array.from({ length: endSeed - firstSeed }, (_, index) => firstSeed + index);

async function createRun({ context, typed = TYPED, anovaType = 1 }) {
  const rows = predictNewRows(context, typed).typed;
  const script = rCodeJobs.rScript(context, { newRows: rows, anovaType });
  const csv = script.needsFile ? await rCodeJobs.rData(context).text() : undefined;
  return { ...script, csv, model: context.model, rows, anovaType };
}

/** By the name of a case, or by seed. */
const runs = new Map();

before(async () => {
  for (const [name, input] of Object.entries({ ...CASES, ...UNREPRODUCIBLE_CASES })) {
    const context = contextFor(input.data ?? study, input.formula, input.options);
    runs.set(name, await createRun({ ...input, context }));
  }
  for (const seed of seeds) runs.set(seed, await createRun(generateModel(seed)));
  const scripts = [...runs.values()];
  for (const [index, output] of runScripts(scripts).entries()) scripts[index].output = output;
});

function assertRun(key, digits) {
  const run = runs.get(key);
  try {
    assertSameOutput(run.output, { ...run, digits });
  } catch (cause) {
    throw new Error(`${key}: ${cause.message}\n${run.analysis}`, { cause });
  }
}

for (const [name, { digits = 8, needsFile = false }] of Object.entries(CASES)) {
  test(`R reproduces ${name}`, () => {
    const run = runs.get(name);
    assert.equal(run.needsFile, needsFile);
    assert.ok(run.code.split('\n').every((line) => line.length < 1000));
    for (const statement of [OMITS_SUMS, OMITS_FIT]) assert.doesNotMatch(run.code, statement);
    assertRun(name, digits);
  });
}

for (const [name, { statement }] of Object.entries(UNREPRODUCIBLE_CASES)) {
  test(`the script states that R cannot reproduce ${name}`, () => {
    assert.match(runs.get(name).code, statement);
    assertRun(name);
  });
}

test('R reproduces seeded random models', () => {
  for (const seed of seeds) assertRun(seed);
  const incomplete = seeds.filter((seed) => [OMITS_SUMS, OMITS_FIT].some((each) => each.test(runs.get(seed).code)));
  assert.ok(incomplete.length <= 0.03 * seeds.length, `the scripts of seeds ${incomplete} omit results`);
});

test('the script of an ordinary model has no workarounds', () => {
  assert.equal(
    runs.get('an interaction').analysis.split('\n\n')[0],
    'model <- lm(conc ~ time + sex + time:sex, data = d)\nsummary(model)\nconfint(model, level = 0.9)\nanova(model)',
  );
  assert.match(runs.get('HC3 errors with weights').analysis, /sandwich::vcovHC\(model, type = "HC3"\)/);
  assert.match(runs.get('type 2 sums').analysis, /car::Anova\(model, type = 2\)/);
});

test('a new row with a bad or empty cell is omitted, and the others keep their numbers', () => {
  assert.deepEqual(runs.get('the rows beside bad and empty cells').output.tables.at(-1).rows, ['2', '6', '8']);
});
