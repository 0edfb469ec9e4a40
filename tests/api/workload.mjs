/**
 * Calls of every kind, by name, on data that is the same everywhere: it is made with whole-number arithmetic, since
 * Math.sin and its kin differ between JavaScript engines. It uses nothing outside itself, so a browser can be sent it.
 */
export function workload(api, rows) {
  let seed = 1;
  const uniform = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const column = (valueAt) => Array.from({ length: rows }, (_, row) => valueAt(row));
  const x = column(() => 1 + 9 * uniform());
  const data = {
    x,
    near: column((row) => x[row] + 1e-7 * uniform()),
    year: column((row) => 1990 + (row % 31)),
    g: column((row) => 'abc'[row % 3]),
    site: column((row) => row % Math.min(60, rows / 5)),
    w: column(() => 0.5 + uniform()),
    y: column((row) => 3 + x[row] * (row % 3) + uniform()),
  };
  const text = `x;y;g\n${column((row) => `${x[row]};${data.y[row]};${data.g[row]}`.replaceAll('.', ',')).join('\n')}`;
  const model = api.fit(data, 'log(y) ~ poly(x, 2) * g', { weights: 'w', standardErrors: 'HC3' });
  return {
    readTable: () => api.readTable(text),
    plain: () => api.fit(data, 'y ~ x + g'),
    functions: () => api.fit(data, 'sqrt(y) ~ sin(x) + cos(x) + exp(w) + log2(x) + I(x^0.3) + log1p(year)'),
    cubic: () => api.fit(data, 'y ~ year + year^2 + year^3'),
    collinear: () => api.fit(data, 'y ~ x + near + I(2 * x)'),
    manyLevels: () => api.fit(data, 'y ~ x + factor(site)'),
    predict: () => api.predict(model, data),
    diagnose: () => api.diagnose(model, data),
    durbinWatson: () => api.testAssumption(model, data, 'durbin-watson'),
    white: () => api.testAssumption(model, data, 'white'),
    monteCarlo: () => api.testAssumption(model, data, 'breusch-pagan', { replicates: 19 }),
    anova: () => api.anova(model, { type: 3 }),
    describeModel: () => api.describeModel(model),
    compare: () => api.compare(data, ['y ~ x', 'y ~ x * g']),
    testHypothesis: () => api.testHypothesis(model, ['g[b] = g[c]']),
    selectModels: () => api.selectModels(data, 'y ~ x * g + w'),
    criticalValue: () => api.criticalValue(0.999, 7.5),
  };
}
