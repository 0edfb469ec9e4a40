import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit } from 'betahat';
import { digitsOf, nistSets, resultOf } from '../reference/nist.mjs';
import { column, rowsOf } from '../reference/random.mjs';

function assertDigits(model, certified) {
  for (const [kind, digits] of Object.entries(digitsOf(resultOf(model), certified))) {
    assert.ok(digits >= 13, `${kind} has ${digits.toFixed(1)} correct digits`);
  }
}

test('all eleven sets are here', () => assert.equal(nistSets.length, 11));

for (const { name, formula, data, certified } of nistSets) {
  test(`${name} is right to 13 digits`, () => assertDigits(fit(data, formula), certified));

  test(`${name} has no relation that holds only to its decimals`, () => {
    assert.ok(fit(data, formula).notes.every(({ code }) => code !== 'near-collinear'));
  });

  test(`${name} is right to 13 digits with its rows repeated to 60,000`, () => {
    // Repeating every row changes only the degrees of freedom.
    const [n, p] = [data.y.length, certified.estimates.length];
    const times = Math.ceil(60_000 / n);
    const shrinkage = Math.sqrt((n - p) / (times * n - p));
    assertDigits(
      fit(
        rowsOf(
          data,
          column(times * n, (row) => row % n),
        ),
        formula,
      ),
      {
        ...certified,
        stdErrors: certified.stdErrors.map((stdError) => stdError * shrinkage),
        sigma: certified.sigma * shrinkage * Math.sqrt(times),
      },
    );
  });
}
