// Runs scripts in R, and compares every number that they print with the package's results.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { anova, BetahatError, predict } from 'betahat';
import { ensureR } from '../../scripts/r.mjs';

const RUNNER = fileURLToPath(new URL('run-scripts.R', import.meta.url));

/** Runs each `{ code, csv }` in one R process, and returns `{ tables, warnings, error }` for each. */
export function runScripts(scripts) {
  const parent = mkdtempSync(join(tmpdir(), 'betahat-r-'));
  try {
    const directories = scripts.map(({ code, csv }) => {
      const directory = mkdtempSync(join(parent, 'script-'));
      writeFileSync(join(directory, 'betahat.R'), code);
      if (csv) writeFileSync(join(directory, 'betahat-data.csv'), csv);
      return directory;
    });
    execFileSync(ensureR(), [RUNNER, parent], { env: { ...process.env, LC_ALL: 'C.UTF-8' }, stdio: 'pipe' });
    return directories.map((directory) => JSON.parse(readFileSync(join(directory, 'printed.json'), 'utf8')));
  } finally {
    rmSync(parent, { recursive: true });
  }
}

/** A column's expected values. The error allowed is relative to the value, or to `getScale` if that is larger. */
const expectField = (rows, field, getScale = () => 0) => rows.map((row) => [row[field], getScale(row)]);

function getCoefficientColumn(name, model) {
  const rows = model.coefficients.filter(({ estimate }) => estimate !== null);
  const largest = Math.max(...rows.map(({ estimate }) => Math.abs(estimate)));
  const getScale = ({ stdError }) => stdError || largest;
  const { distribution, confidenceLevel } = model.options;
  if (name === 'Estimate') return expectField(rows, 'estimate', getScale);
  if (name === 'Std. Error') return expectField(rows, 'stdError');
  if (name === `${distribution} value`) return expectField(rows, 'statistic', () => 1);
  if (name === `Pr(>|${distribution}|)`) return expectField(rows, 'pValue', () => 1);
  const percent = Number.parseFloat(name);
  assert.ok(Math.abs(Math.abs(percent - 50) - 50 * confidenceLevel) < 0.06, `unexpected column "${name}"`);
  return expectField(rows, percent < 50 ? 'lower' : 'upper', getScale);
}

function getMeasureColumn(name, { sigma, rSquared, adjRSquared, anova: [regression, residual] }) {
  const measures = {
    sigma: [sigma, 0],
    'r.squared': [rSquared, 1],
    'adj.r.squared': [adjRSquared, 1],
    'fstatistic.value': [regression.statistic, 1],
    'fstatistic.numdf': [regression.df, 0],
    'fstatistic.dendf': [residual.df, 0],
    F: [regression.statistic, 1],
    p: [regression.pValue, 1],
  };
  return [measures[name] ?? assert.fail(`unexpected measure "${name}"`)];
}

function getSumsColumn(name, rows, model) {
  const getScale = () => model.anova[1].meanSq || model.anova[2].sumSq;
  if (name === 'Df') return expectField(rows, 'df');
  if (name === 'Sum Sq' || name === 'Sum of Sq') return expectField(rows, 'sumSq', getScale);
  if (name === 'Mean Sq') return expectField(rows, 'meanSq', getScale);
  if (name === 'RSS') return expectField(rows, 'sseWithout');
  if (name === 'F value' || name === 'F') return expectField(rows, 'statistic', () => 1);
  assert.equal(name, 'Pr(>F)');
  return expectField(rows, 'pValue', () => 1);
}

/** The prediction of each row that has one and no empty cell, with the row's number. */
function predictRows(model, rows) {
  return rows.flatMap((row, index) => {
    try {
      const fields = Object.entries(predict(model, [row])).map(([field, values]) => [field, values[0]]);
      const result = { ...Object.fromEntries(fields), label: String(index + 1) };
      return Number.isNaN(result.fitted) || Object.values(row).includes('') ? [] : [result];
    } catch (error) {
      if (error instanceof BetahatError) return [];
      throw error;
    }
  });
}

function filterRows({ rows, columns }, predicate) {
  const filter = (values) => values.filter((_, index) => predicate(index));
  return {
    rows: filter(rows),
    columns: Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, filter(values)])),
  };
}

/**
 * Asserts that R printed each of the page's tables, and no number that differs within `digits` significant digits.
 * `digits` defaults to the count that the script states, or else 7. Only a table whose omission is stated may be absent.
 */
export function assertSameOutput({ tables, warnings, error }, { code, model, rows, anovaType, digits }) {
  if (/^# R cannot reproduce this fit/m.test(code))
    return assert.deepEqual([tables, typeof error], [undefined, 'string']);
  assert.equal(error, undefined);
  assert.deepEqual(
    warnings.filter((warning) => !/rank-deficient fit|essentially perfect fit/.test(warning)),
    [],
  );
  const tolerance = 10 ** -(digits ?? Number(/only about (\d) significant/.exec(code)?.[1] ?? 7));
  const printed = new Set();
  function compareTable(kind, { columns }, getColumn) {
    printed.add(kind);
    for (const [name, values] of Object.entries(columns)) {
      const expected = getColumn(name);
      assert.equal(values.length, expected.length, `${kind}, ${name}: the number of rows`);
      for (const [index, [value, scale]] of expected.entries()) {
        const actual = values[index];
        const isEqual = Number.isFinite(value)
          ? actual !== null && Math.abs(actual - value) <= tolerance * Math.max(Math.abs(value), scale)
          : actual === null;
        assert.ok(isEqual, `${kind}, ${name}, row ${index + 1}: R prints ${actual}, expected ${value}`);
      }
    }
  }

  const sums = anova(model, { type: anovaType }).rows;
  const predictions = model.predictors.length ? predictRows(model, rows) : [];
  for (const table of tables) {
    const { columns } = table;
    if ('fit' in columns) {
      const kind = printed.has('confidence') ? 'prediction' : 'confidence';
      const fields = { fit: 'fitted', lwr: `${kind}Lower`, upr: `${kind}Upper` };
      assert.deepEqual(
        table.rows,
        predictions.map(({ label }) => label),
      );
      compareTable(kind, table, (name) =>
        expectField(
          predictions,
          fields[name],
          ({ stdErrorMean }) => Math.max(stdErrorMean || 0, model.sigma / model.n) || 1,
        ),
      );
    } else if ('Df' in columns) {
      const hasResidual = /^Residuals/.test(table.rows.at(-1)) && !('RSS' in columns);
      const expected = sums.slice(0, -1).filter(({ df }) => df > 0);
      const tested = filterRows(table, (index) => columns.Df[index] > 0);
      if (hasResidual && tested.rows.length > expected.length) expected.push(sums.at(-1));
      compareTable('sums', tested, (name) => getSumsColumn(name, expected, model));
    } else if ('sigma' in columns || 'r.squared' in columns) {
      compareTable('measures', table, (name) => getMeasureColumn(name, model));
    } else {
      const [first] = Object.values(columns);
      const isEstimated = (index) => first[index] !== null;
      // A row of limits is NA both where the column is aliased and where its robust error is undefined.
      const estimated =
        first.length === getCoefficientColumn('Estimate', model).length ? table : filterRows(table, isEstimated);
      compareTable('Estimate' in columns ? 'coefficients' : 'limits', estimated, (name) =>
        getCoefficientColumn(name, model),
      );
    }
  }

  const hasTests = model.sigma > 0;
  const required = {
    coefficients: true,
    limits: hasTests,
    measures: hasTests,
    sums: sums.length > 1 && !/^# The sums of squares by term are omitted/m.test(code),
    confidence: predictions.length > 0,
    prediction: predictions.length > 0 && hasTests,
  };
  for (const [kind, isRequired] of Object.entries(required)) {
    assert.ok(printed.has(kind) || !isRequired, `R prints no ${kind}`);
  }
}
