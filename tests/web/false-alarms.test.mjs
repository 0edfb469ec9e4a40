import assert from 'node:assert/strict';
import { test } from 'node:test';
import { measureFalseAlarms } from './false-alarms.mjs';

const DATA_SET_COUNT = 200;
/** A rate of 5% gives 2 to 21 alarms in 200 data sets, with probability 0.999. */
const [MIN_RATE, MAX_RATE] = [0.01, 0.105];

/** The checks that each design can test. */
const TESTED_CHECKS = {
  '30 before-and-after pairs': ['normality', 'independence'],
  '12 subjects at 3 times': ['spread', 'normality', 'independence'],
  'Weights from 1 to 25, 40 rows': ['shape', 'spread', 'normality', 'independence'],
  'Log-normal x, 25 rows': ['spread', 'normality', 'independence'],
};

for (const [designName, checkNames] of Object.entries(TESTED_CHECKS)) {
  test(`false alarms are near 5% for: ${designName}`, () => {
    const rates = measureFalseAlarms(designName, DATA_SET_COUNT);
    for (const name of ['shape', 'spread', 'normality', 'independence']) {
      if (checkNames.includes(name))
        assert.ok(rates[name] >= MIN_RATE && rates[name] <= MAX_RATE, `${name}: ${rates[name]}`);
      else assert.equal(rates[name], null, name);
    }
    assert.ok(rates.influence <= MAX_RATE, `influence: ${rates.influence}`);
    assert.ok(Math.abs(rates.largeResidual - 0.05) < 0.015, `largeResidual: ${rates.largeResidual}`);
  });
}
