import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { load } from './load.mjs';
import { contextFor, noise, studyRows } from './study.mjs';

const {
  choosingJobs,
  coefficientName,
  createCoefficientNames,
  tokenizeRestriction,
  createHypothesisTable,
  createFormat,
  ...writers
} = await load(
  'web/choosing/jobs.ts',
  'web/tables/latex.ts',
  'web/choosing/coefficient-names.ts',
  'web/choosing/hypothesis-table.ts',
  'web/results/styles.ts',
  'web/tables/format.ts',
  'web/tables/delimited.ts',
  'web/tables/markup.ts',
);

const STYLES = ['textbook', 'minitab', 'r'];
const ODD_COLUMNS = [
  'body mass (g)',
  'Price ($)',
  'a',
  'b',
  'a-b',
  '2020',
  '2nd dose',
  'Constant',
  'sexM',
  'größe',
  'x*y',
];
const ROWS = studyRows(72).map((row, index) => ({
  ...row,
  ...Object.fromEntries(ODD_COLUMNS.map((name, column) => [name, noise(100 * column + index + 500)])),
  age: ['<18', '18-65', '18-65 (est.)', '65+'][(index % 7) % 4],
}));

const fitTerms = (terms) => contextFor(ROWS, `conc ~ ${terms}`);
const runTest = (context, style, ...restrictions) => choosingJobs.testHypothesis(context, { restrictions, style });
const getEstimate = ({ model }, name) => model.coefficients.find(({ term }) => term === name).estimate;
const assertClose = (actual, expected, message) =>
  assert.ok(
    Math.abs(actual - expected) <= 1e-12 * Math.max(1, Math.abs(expected)),
    `${message}: ${actual}, expected ${expected}`,
  );

for (const terms of [
  'time * sex * site',
  'time * time * sex + time^3',
  '0 + factor(dose) + poly(time, 2) + log(w)',
  'w * I(time > 30) + I(site == "west") + I(dose / w)',
  '`body mass (g)` * sex + `Price ($)`^2 + `2nd dose` + größe + `x*y`',
  'age * time',
]) {
  test(`each name in any style’s table is accepted in every style: ${terms}`, () => {
    const context = fitTerms(terms);
    for (const [index, { term, estimate }] of context.model.coefficients.entries()) {
      const names = STYLES.map((style) => coefficientName(style, context.description, index, term));
      for (const typedName of names) {
        for (const [styleIndex, style] of STYLES.entries()) {
          const [row] = runTest(context, style, `2*${typedName} = 1`).rows;
          assertClose(row.estimate, 2 * estimate - 1, typedName);
          assert.equal(row.restriction, `2*${names[styleIndex]} = 1`);
        }
      }
    }
  });
}

test('case, spaces, powers, chains and implied products are accepted', () => {
  const context = fitTerms('time * sex + time^2');
  for (const [typed, expected] of [
    ['constant = 40', 'Constant = 40'],
    ['intercept = 40', 'intercept = 40'],
    ['time * sex m=0', 'time*sex M=0'],
    ['2sexM - time:sexM/3 = 0', '2sex M - time*sex M/3 = 0'],
    ['time^2 = 0', 'time*time = 0'],
    ['time² = time', 'time*time = time'],
    ['sexM = time*sex M = 0', 'sex M = time*sex M; time*sex M = 0'],
  ]) {
    const { rows } = runTest(context, 'minitab', typed);
    assert.equal(rows.map(({ restriction }) => restriction).join('; '), expected);
  }
});

test('a name that is also arithmetic, or another coefficient’s, has one meaning in every style', () => {
  const context = fitTerms('a + b + `a-b` + `2020` + Constant + sexM + sex');
  for (const style of STYLES) {
    for (const [typed, expected] of [
      ['a-b', getEstimate(context, 'a') - getEstimate(context, 'b')],
      ['a = 2020', getEstimate(context, 'a') - 2020],
      ['Constant', getEstimate(context, 'Constant')],
      ['sexM', getEstimate(context, 'sexM')],
    ]) {
      assertClose(runTest(context, style, typed).rows[0].estimate, expected, typed);
    }
    // The examples are made of these names.
    for (const [index, name] of createCoefficientNames(context, style).displayed.entries()) {
      assertClose(runTest(context, style, name).rows[0].estimate, context.model.coefficients[index].estimate, name);
    }
  }
  assert.match(runTest(context, 'minitab', 'Constant').notes[0].message, /write \(Intercept\)/);
  assert.match(runTest(context, 'r', 'sexM').notes[0].message, /write sex\[M\]/);
  assert.deepEqual(runTest(context, 'textbook', 'sexM').notes, []);

  const rows = ROWS.map((row, index) => ({ ...row, g: index % 2 ? 'bc' : 'a', gb: index % 3 ? 'c' : 'a' }));
  assert.throws(() => runTest(contextFor(rows, 'conc ~ g + gb'), 'r', 'gbc = 0'), /Write g\[bc\] or gb\[c\]/);
});

test('errors and notes use the style’s names, and positions in the typed text', () => {
  const context = fitTerms('time * sex');
  const assertMessage = (style, lines, message) => assert.throws(() => runTest(context, style, ...lines), { message });
  assertMessage(
    'minitab',
    ['time = 0', 'Constant + tme = 0'],
    'The model has no coefficient "tme" (position 12 of "Constant + tme = 0"). Did you mean time? It has Constant, time, sex M and time*sex M.',
  );
  assertMessage('r', ['sexN = 0'], /It has \(Intercept\), time, sexM and time:sexM\.$/);
  assertMessage('r', ['sexM > 0'], /^At position 6 of "sexM > 0", /);
  assertMessage('minitab', ['Constant*time'], /^At position 10 of "Constant\*time", .*not linear\.$/);
  assertMessage('r', [`${'sexM + '.repeat(20)}?`], /^At position 141 of "(sexM \+ ){20}\?", /);
  assertMessage('minitab', ['sexM = 0', 'sex[M] = 1'], /"sex M = 1" cannot hold together with "sex M = 0"/);
  assert.match(runTest(context, 'r', 'sex M = 0', '2 sex M = 0').notes[0].message, /"2 sexM = 0" is redundant/);
});

test('any text is tokenized without loss, and gives a test or one of the package’s errors', () => {
  const context = fitTerms('`body mass (g)` * sex + age + time^2');
  const names = createCoefficientNames(context, 'minitab');
  const piece = fc.oneof(
    fc.constantFrom(...names.spellings.keys()),
    fc.constantFrom(...' +-*/=()[]`:"^.2e\\', ' = ', ' + '),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pieces) => {
      const line = pieces.join('');
      assert.equal(
        tokenizeRestriction(line, names).reduce((joined, { text }) => joined + text, ''),
        line,
      );
      const outcomes = STYLES.map((style) => {
        try {
          return runTest(context, style, line).statistic;
        } catch (error) {
          assert.ok(['formula-syntax', 'unknown-column', 'bad-value'].includes(error.code), error.stack);
          return error.code;
        }
      });
      assert.equal(new Set(outcomes).size, 1);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('every copy format has the F, its df and the p-value', () => {
  const context = contextFor('x\ty\n1\t2\n2\t4\n3\t5\n4\t4\n5\t5', 'y ~ x');
  // From R: anova(lm(y ~ offset(x)), lm(y ~ x)) and anova(lm(y ~ 0 + offset(x)), lm(y ~ x)).
  // LaTeX splits this table before its last column.
  for (const [restrictions, expected] of [
    [['x = 1'], /\D(2(\.0+\d?)?|1\.9{9,}\d*)\D+1\D+3\D(.*\D)?0\.252/s],
    [['x = 1', 'Constant = 0'], /\D4\.12\d+\D+2\D+3\D(.*\D)?0\.13[78]/s],
  ]) {
    const spec = createHypothesisTable(runTest(context, 'textbook', ...restrictions), 0.95, createFormat(5));
    for (const name of ['toCsv', 'toTabbed', 'toHtml', 'toMarkdown', 'toLatex']) {
      const text = writers[name](['toCsv', 'toTabbed'].includes(name) ? [spec] : spec);
      assert.match(text.replace(/<[^>]*>/g, ' '), expected, name);
    }
  }
});
