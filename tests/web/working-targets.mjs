import { anova, predict } from 'betahat';

const ANOVA_FIELDS = ['df', 'sumSq', 'meanSq', 'statistic', 'pValue'];

/** Every number of every table, with the value that the table shows. */
export function* listCells({ model, diagnostics }, newRows) {
  for (const [row, { term: _, ...numbers }] of model.coefficients.entries()) {
    for (const [field, value] of Object.entries(numbers)) yield [{ table: 'coefficients', row, field }, value];
  }
  const { press, predictedRSquared, lackOfFit } = diagnostics();
  const { n, dfResidual, sigma, rSquared, adjRSquared, logLik, aic, bic } = model;
  const summary = { n, dfResidual, sigma, rSquared, adjRSquared, logLik, aic, bic, press, predictedRSquared };
  for (const [field, value] of Object.entries(summary)) yield [{ table: 'summary', field }, value];
  const [regression, residual, total] = model.anova;
  const pureError = lackOfFit && {
    df: lackOfFit.dfPureError,
    sumSq: lackOfFit.sumSqPureError,
    meanSq: lackOfFit.meanSqPureError,
  };
  for (const field of ANOVA_FIELDS) {
    for (const [source, line] of Object.entries({ regression, residual, total, lackOfFit, pureError })) {
      yield [{ table: 'anova', source, field }, line?.[field] ?? null];
    }
    for (const type of [1, 2, 3, 'adjusted']) {
      for (const [row, line] of anova(model, { type }).rows.entries())
        yield [{ table: 'terms', type, row, field }, line[field]];
    }
  }
  const { extrapolation: _, notes: __, ...predicted } = predict(model, newRows);
  for (const [field, [value]] of Object.entries(predicted)) yield [{ table: 'predictions', row: 0, field }, value];
}
