// Models that users saved with any release must work in this one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  anova,
  crossProducts,
  describeModel,
  designMatrix,
  diagnose,
  fit,
  predict,
  readTable,
  testHypothesis,
} from 'betahat';
import { assertClose as assertCloseInFields } from './close.mjs';

const line = { x: [1, 2, 3, 4], y: [3, 5, 7, 10] };
const currentVersion = fit(line, 'y ~ x').state.version;

function assertClose(actual, expected, path) {
  if (typeof expected === 'number' && !Number.isNaN(expected)) {
    assert.ok(Math.abs(actual - expected) <= 1e-10 * Math.abs(expected), `${path}: ${actual}, not ${expected}`);
  } else if (typeof expected === 'object' && expected !== null) {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

for (let version = 1; version <= currentVersion; version++) {
  const { text, models } = JSON.parse(readFileSync(new URL(`fixtures/models-${version}.json`, import.meta.url)));
  for (const stored of models) {
    test(`format ${version}: ${stored.formula} does what a fresh fit does`, () => {
      const data = readTable(text);
      const row = { day: '2021-04-02', dose: '2,5', twice: '5', group: 'high', site: '1', w: '2', base: '0,5' };
      const uses = (model) => [
        predict(model, [row]),
        anova(model, { type: 2 }),
        diagnose(model, data),
        describeModel(model),
        crossProducts(model).xtx,
      ];
      const results = uses(stored);
      assert.ok(Number.isFinite(results[0].predictionUpper[0]));
      assertClose(results, uses(fit(data, stored.formula, stored.options)), '');
    });
  }
}

// Release 0.1.0 wrote these models and the results of these calls. A fresh fit of their formulas is another model.
const released = JSON.parse(readFileSync(new URL('fixtures/models-1-changed-formulas.json', import.meta.url)));
const functions = { anova, describeModel, designMatrix, diagnose, predict, testHypothesis };
for (const { model, calls } of released.cases) {
  test(`format 1: ${model.formula} keeps the meaning that it was fitted with`, () => {
    for (const { name, args, expected } of calls) {
      const result = functions[name](model, ...args.map((arg) => released.tables[arg] ?? arg));
      const json = JSON.stringify(result, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value));
      assertCloseInFields(JSON.parse(json), expected, 10, 1e-3, name);
    }
  });
}

test('a model that was altered, cut short or made by a later format is refused', () => {
  const model = fit(line, 'y ~ x');
  const { numbers } = model.state;
  const refusals = [
    [{ numbers: numbers.map((value) => Number(value.toPrecision(12))) }, /damaged/],
    [{ numbers: numbers.slice(0, -3) }, /damaged/],
    [{ texts: ['y ~ log(x)', 'x', 'y'] }, /damaged/],
    [{ version: currentVersion - 1 }, /damaged/],
    [{ version: 0 }, /whole model/],
    [{ numbers: undefined }, /whole model/],
    [{ version: currentVersion + 1 }, /later betahat/],
  ];
  for (const [change, message] of refusals) {
    assert.throws(() => predict({ ...model, state: { ...model.state, ...change } }, line), {
      code: 'bad-value',
      message,
    });
  }
});

test('a model’s size does not grow with its rows', () => {
  const stateOf = (length) => {
    const x = Float64Array.from({ length }, (_, row) => row % 7);
    return fit({ x, y: x.map((value, row) => value + (row % 3)) }, 'y ~ x').state;
  };
  assert.equal(stateOf(100_000).numbers.length, stateOf(10).numbers.length);
});
