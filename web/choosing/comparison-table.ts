import type { ComparedModel, CompareOptions } from 'betahat';
import type { TableStyle } from '../state/state.js';
import type { Format } from '../tables/format.js';
import { numberCell, type TableSpec } from '../tables/spec.js';

export type Denominator = NonNullable<CompareOptions['denominator']>;

/** R's `anova` divides by the largest model's mean square; textbooks and Minitab's users test each pair by itself. */
export const getDenominator = (style: TableStyle): Denominator => (style === 'r' ? 'largest' : 'pairwise');

/** The index of the model whose MSE divides the F of `row`. `compare` does not report it, but the F identifies it. */
function findDenominatorIndex(models: ComparedModel[], row: number): number | null {
  const { df, sumSq, statistic } = models[row];
  if (df === null || sumSq === null || statistic === null) return null;
  const larger = df < 0 ? row - 1 : row;
  const getMismatch = ({ sse, dfResidual }: ComparedModel) => Math.abs((statistic * sse) / dfResidual - sumSq / df);
  return models.reduce(
    (best, model, index) =>
      model.dfResidual < models[larger].dfResidual && getMismatch(model) < getMismatch(models[best]) ? index : best,
    larger,
  );
}

function describeDenominators(models: ComparedModel[], denominator: Denominator): string {
  const opening = 'Each F is the change in SSE per df, over the mean square error (SSE / residual df) of';
  if (denominator === 'pairwise') return `${opening} the larger of its two models.`;
  const tests = models.map((_, row) => ({ row, index: findDenominatorIndex(models, row) }));
  const defined = tests.flatMap(({ row, index }) => (index === null ? [] : [{ row, name: `model ${index + 1}` }]));
  const isShared = defined.every(({ name }) => name === defined[0].name);
  const sources = isShared ? defined[0]?.name : defined.map(({ row, name }) => `${name} in row ${row + 1}`).join(', ');
  return `${opening} the largest listed model that contains both of its models${sources ? `: ${sources}` : ''}.`;
}

export function createComparisonTable(models: ComparedModel[], denominator: Denominator, format: Format): TableSpec {
  const group = 'Against previous';
  return {
    caption: 'Model comparison',
    columns: [
      { label: 'Model', text: true },
      ...['Residual df', 'SSE', 'Adj. R²', 'AIC', 'BIC'].map((label) => ({ label })),
      ...['df', 'F', 'p'].map((label) => ({ label, group })),
    ],
    rows: models.map((model, row) => [
      `${row + 1}. ${model.formula}`,
      numberCell(model.dfResidual, format.brief),
      ...[model.sse, model.adjRSquared, model.aic, model.bic].map((value) => numberCell(value, format.number)),
      numberCell(model.df, format.brief),
      numberCell(model.statistic, format.number),
      numberCell(model.pValue, format.p),
    ]),
    footnotes: [
      describeDenominators(models, denominator),
      'Lower AIC and BIC are better. A small p says that the larger of the two models fits better than chance would explain.',
    ],
  };
}
