// The call of lm(), and what the later sections of the script need to know about it.
import type { Model, ModelDescription } from 'betahat';
import { listColumnIndexes } from './coding.js';
import { type Conditioning, estimateConditioning } from './conditioning.js';
import { formulaInR } from './formula.js';
import type { Naming } from './naming.js';
import { symbol, vector } from './syntax.js';

export interface Fit extends Conditioning {
  model: Model;
  description: ModelDescription;
  /** The column of weights, as an R symbol. */
  weights: string | null;
  /** False for an exact fit or one with no residual degrees of freedom, where R would test rounding noise. */
  hasTests: boolean;
  /** Whether the sums of squares are about the mean. */
  isCentered: boolean;
}

/** R prints up to 7 significant digits. */
const MIN_UNQUALIFIED_DIGITS = 7;

export const FINE_TOLERANCE = 'tol = 1e-15';

export const hasNote = ({ notes }: Model, code: string) => notes.some((note) => note.code === code);

export function createFit(model: Model, description: ModelDescription, { columns }: Naming): Fit {
  const { weights } = model.options;
  return {
    ...estimateConditioning(model, description),
    model,
    description,
    weights: weights === null ? null : symbol(columns.get(weights) ?? weights),
    hasTests: Boolean(model.sigma),
    isCentered: !hasNote(model, 'uncentered'),
  };
}

/** Excluded rows go first, not by `subset =`, so that `scale()`, `mean()` and `poly()` do not learn from them. */
function writeExclusion({ options: { exclude } }: Model, frame: string): string[] {
  const rows = exclude.map((row) => String(row + 1));
  return rows.length ? [`${vector(`${frame} <- ${frame}[-`, rows, '  ')}, , drop = FALSE]  # the excluded rows`] : [];
}

/** Makes sure that R estimates the same columns as betahat. */
function writeAliasing({ model, description, weights, isRankDeficient, mayKeepAliased }: Fit): string[] {
  if (!isRankDeficient) return [];
  const estimated = listColumnIndexes(description).filter((_, index) => model.coefficients[index].estimate !== null);
  const lines = description.nestedVariables
    ? ['# R has NA coefficients for the nested combinations that betahat omits.']
    : [];
  if (!mayKeepAliased)
    return [...lines, `stopifnot("R finds other aliased columns than betahat" = model$rank == ${estimated.length})`];
  const offset = description.offsets.length ? ', offset = model$offset' : '';
  return [
    ...lines,
    '# Rounding can hide aliased columns from R, so they are set to 0 and the fit is repeated.',
    'X <- model.matrix(model)',
    `${vector('X[, -', estimated.map(String), '  ')}] <- 0`,
    `refit <- ${weights ? 'lm.wfit' : 'lm.fit'}(X, c(model.response(model$model))${weights ? ', model$weights' : ''}${offset}, ${FINE_TOLERANCE})`,
    'model[names(refit)] <- refit',
  ];
}

export function writeFit(fit: Fit, naming: Naming): string[] {
  const { model, description, weights, mayDropEstimated, digitCount } = fit;
  const { formula, uncheckedColumns, comments } = formulaInR('model <- lm(', description, naming);
  const subset = [
    ...(hasNote(model, 'zero-weights') ? [`${weights} > 0`] : []),
    ...uncheckedColumns.map((column) => `!is.na(${column})`),
  ];
  const settings = [
    `data = ${naming.frame}`,
    ...(weights ? [`weights = ${weights}`] : []),
    ...(subset.length ? [`subset = ${subset.join(' & ')}`] : []),
    ...(mayDropEstimated ? [FINE_TOLERANCE] : []),
  ];
  const lines = [...writeExclusion(model, naming.frame), ...comments];
  if (mayDropEstimated) lines.push('# At its default tolerance R might drop a term that these data do determine.');
  if (digitCount < MIN_UNQUALIFIED_DIGITS) {
    lines.push(
      `# Rounding in R may leave only about ${digitCount} significant digits of these results. To keep more,`,
      '# center the columns whose values are far from 0, as in I(x - mean(x)), or use poly().',
    );
  }
  return [...lines, `${formula}, ${settings.join(', ')})`, ...writeAliasing(fit)];
}

/** Defines `response`, the left side less any offset. */
export function writeResponse({ description }: Fit): string {
  return `response <- model.response(model.frame(model))${description.offsets.length ? ' - model$offset' : ''}`;
}

/** The weights of a refit on the model's rows, as a further argument. */
export const formatWeights = ({ weights }: Fit) => (weights ? ', weights = model$weights' : '');
