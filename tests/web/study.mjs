// Simulated data with a column of each kind, and the context that the page's jobs are given.
import { describeModel, diagnose, fit, readTable } from 'betahat';

/** The same numbers on every run, with no pattern that a model could fit. */
export const noise = (seed) => ((((Math.sin(seed * 12.9898) * 43758.5453) % 1) + 1) % 1) - 0.5;

export function studyRows(count = 36) {
  return Array.from({ length: count }, (_, row) => {
    const time = 5 + ((row * 7) % 12) * 5;
    const dose = [10, 20, 40, 80][Math.floor(row / 2) % 4];
    const sex = row % 2 ? 'M' : 'F';
    const site = ['east', 'north', 'west'][Math.floor(row / 3) % 3];
    const conc = 40 - 0.4 * time + 0.1 * dose + (sex === 'M' ? 0.1 * time - 6 : 0) + 8 * noise(row + 1);
    const day = new Date(Date.UTC(2024, 0, 1 + ((row * 11) % 37) * 3)).toISOString().slice(0, 10);
    return { conc: Number(conc.toFixed(2)), time, dose, sex, site, day, w: 1 + ((row * 3) % 5), twice: 2 * time };
  });
}

/** The years 2011 to 2020, whose cross-products are ill-conditioned. */
export const YEAR_ROWS = Array.from({ length: 10 }, (_, index) => {
  const ads = Number((12 + index + 9 * noise(index + 1)).toFixed(1));
  const sales = Number((100 + 6 * index + 2 * ads + 14 * noise(index + 20)).toFixed(1));
  return { year: 2011 + index, ads, sales, region: index % 2 ? 'south' : 'north', w: 1 + (index % 3) / 4 };
});

export const asText = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join('\t')).join('\n');

export function contextFor(data, formula, options = {}) {
  const table = readTable(typeof data === 'string' ? data : asText(data));
  const model = fit(table, formula, options);
  const diagnostics = diagnose(model, table);
  return {
    table,
    model,
    formula,
    options: model.options,
    description: describeModel(model),
    diagnostics: () => diagnostics,
    progress() {},
  };
}
