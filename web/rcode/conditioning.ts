// How R's double-precision QR decomposition copes with a model. These estimates choose the code; none is a result.
import { crossProducts, type Model, type ModelDescription } from 'betahat';

export interface Conditioning {
  /** Whether R's model matrix has aliased columns. It has one for each nested combination that betahat omits. */
  isRankDeficient: boolean;
  /** Whether products with the covariance matrix, as in `sandwich` and `car`, would lose printed digits. */
  isIllConditioned: boolean;
  /** Whether rounding errors in an aliased column might exceed the tolerance of `lm()`, so that R keeps it. */
  mayKeepAliased: boolean;
  /** Whether an estimated column might fall under the default tolerance of `lm()`, 1e-7, so that R drops it. */
  mayDropEstimated: boolean;
  /** A lower estimate of the significant digits that R computes correctly. */
  digitCount: number;
}

/** The rounding error of x'Vx grows with at least the square of the condition number. */
const MAX_COVARIANCE_CONDITION = 1e3;
const MAX_ALIASING_CONDITION = 1e4;
const MAX_DEFAULT_TOLERANCE_CONDITION = 1e6;
/** `car` rejects an SSE under 1.5e-8, and `sandwich` zeroes scores under 2e-16, whatever their units. */
const MIN_PACKAGE_SSE = 1e-7;

export function estimateConditioning(model: Model, description: ModelDescription): Conditioning {
  const { xtx, xtxInverse } = crossProducts(model);
  // The largest ratio of a column's norm to that of its residual on the other columns.
  let condition = 1;
  // The residuals are a difference of vectors of this norm.
  let fittedNorm = 0;
  for (const [index, { estimate }] of model.coefficients.entries()) {
    if (estimate === null) continue;
    condition = Math.max(condition, Math.sqrt(xtx[index][index] * (xtxInverse[index][index] ?? 0)));
    fittedNorm += Math.abs(estimate) * Math.sqrt(xtx[index][index]);
  }
  const amplification = Math.max(condition, model.sigma ? fittedNorm / model.sigma : 0);
  const isRankDeficient =
    description.nestedVariables !== undefined || model.coefficients.some(({ estimate }) => estimate === null);
  return {
    isRankDeficient,
    isIllConditioned: condition > MAX_COVARIANCE_CONDITION || (model.anova[1].sumSq ?? 0) < MIN_PACKAGE_SSE,
    mayKeepAliased: condition > MAX_ALIASING_CONDITION,
    mayDropEstimated: condition > MAX_DEFAULT_TOLERANCE_CONDITION,
    digitCount: Math.floor(-Math.log10(16 * Number.EPSILON * amplification)),
  };
}
