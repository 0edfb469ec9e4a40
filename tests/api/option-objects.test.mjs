// An object given as options, or as a record within them, is either read whole or rejected.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { anova, compare, fit, formatSummary, predict, readTable, selectModels } from 'betahat';

const data = { g: [...'ababab'], y: [1, 4, 2, 6, 3, 9] };
const model = fit(data, 'y ~ g');

class PrivateOptions {
  #level = 'b';
  getLevel() {
    return this.#level;
  }
}

test('an object whose content is not in properties is a bad-option', () => {
  const calls = [
    (value) => fit(data, 'y ~ g', value),
    (value) => fit(data, 'y ~ g', { reference: value }),
    (value) => fit(data, 'y ~ g', { exclude: value }),
    (value) => compare(data, ['y ~ g'], { reference: value }),
    (value) => selectModels(data, 'y ~ g', value),
    (value) => predict(model, data, value),
    (value) => anova(model, value),
    (value) => formatSummary(model, value),
    (value) => readTable('g,y\n1,2', value),
    (value) => readTable('g,y\n1,2', { kinds: value }),
  ];
  const values = [
    new Map([['g', 'b']]),
    new Set([1]),
    new WeakMap(),
    new Date(0),
    /b/,
    new URLSearchParams('g=b'),
    Promise.resolve({}),
    new PrivateOptions(),
    runInNewContext('new Map([["g", "b"]])'),
  ];
  for (const call of calls) {
    for (const value of values) assert.throws(() => call(value), { code: 'bad-option' }, String(call));
  }
  assert.throws(() => calls[1](values[0]), { message: /^reference .* Map\. Convert it with Object\.fromEntries/ });
  assert.throws(() => calls[1](Uint8Array.of(1)), { code: 'bad-option' });
});

test('fields, getters and inherited properties are read and checked', () => {
  const createForms = (key, value) => [
    Object.assign(Object.create(null), { [key]: value }),
    Object.assign(runInNewContext('({})'), { [key]: value }),
    Object.assign(new PrivateOptions(), { [key]: value }),
    Object.create({ [key]: value }),
    new (class {
      get [key]() {
        return value;
      }
    })(),
  ];
  for (const reference of createForms('g', 'b')) {
    for (const options of createForms('reference', reference)) {
      assert.equal(fit(data, 'y ~ g', options).coefficients[1].term, 'g[a]');
    }
  }
  for (const options of [...createForms('confidenceLevel', 95), ...createForms('level', 0.9)]) {
    assert.throws(() => fit(data, 'y ~ g', options), { code: 'bad-option' });
  }
  assert.equal(fit(data, 'y ~ g', runInNewContext('({})')).n, 6);
  assert.equal(fit(data, 'y ~ g', { exclude: Uint8Array.of(1) }).n, 5);
});
