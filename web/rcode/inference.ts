// The coefficient table, the measures of fit and the intervals of new rows, in R.
import { type Fit, formatWeights, hasNote } from './fit.js';
import type { NewData } from './new-columns.js';
import { vector } from './syntax.js';

const isRobust = ({ model }: Fit) => model.options.standardErrors !== 'classical';
const usesDefaultTests = (fit: Fit) => !isRobust(fit) && fit.model.options.distribution === 't';
const hasUnitLeverage = (fit: Fit) => isRobust(fit) && hasNote(fit.model, 'leverage-one');

/** Whether standard errors come from `root`, a square root of the covariance matrix, which loses fewer digits. */
function usesCovarianceRoot(fit: Fit): boolean {
  // predict() inverts the triangular factor at the default tolerance, whatever that of the fit.
  return usesDefaultTests(fit) ? fit.mayDropEstimated : fit.isIllConditioned || hasUnitLeverage(fit);
}

/** R's summary takes R-squared about 0 without an intercept, and in some versions counts an offset as explained. */
export function hasDifferentTotal({ description, isCentered }: Fit): boolean {
  return description.offsets.length > 0 || isCentered !== description.intercept;
}

const RESIDUAL_DIVISORS = {
  HC0: '',
  HC1: ' / sqrt(df.residual(model) / nobs(model))',
  HC2: ' / sqrt(1 - h)',
  HC3: ' / (1 - h)',
};

function writeCovarianceRoot(fit: Fit): string[] {
  const { standardErrors } = fit.model.options;
  const solve = (right: string) => `backsolve(qr.R(model$qr), ${right}, k = model$rank)`;
  if (standardErrors === 'classical') return [`root <- sigma(model) * ${solve('diag(model$rank)')}`];
  const usesLeverage = hasUnitLeverage(fit) || ['HC2', 'HC3'].includes(standardErrors);
  return [
    '# sandwich::vcovHC() is unreliable for this model, so the covariance comes from the QR decomposition.',
    ...(usesLeverage ? ['h <- hatvalues(model)'] : []),
    `u <- weighted.residuals(model)${RESIDUAL_DIVISORS[standardErrors]}`,
    ...(hasUnitLeverage(fit) ? ['u[h > 1 - 1e-10] <- 0'] : []),
    `root <- ${solve('t(qr.Q(model$qr) * c(u))')}`,
  ];
}

/** Sets the entries of the R vector `name` to NA where `isUndefined` holds. */
function writeUndefined(name: string, isUndefined: boolean[]): string[] {
  const indexes = isUndefined.flatMap((flag, index) => (flag ? String(index + 1) : []));
  return indexes.length ? [`${vector(`${name}[`, indexes, '  ')}] <- NA  # these rest on a row of leverage 1`] : [];
}

function writeCriticalValue({ model: { options } }: Fit): string {
  const probability = `(1 + ${options.confidenceLevel}) / 2`;
  return `critical <- ${options.distribution === 'z' ? `qnorm(${probability})` : `qt(${probability}, df.residual(model))`}`;
}

function writeOtherTests(fit: Fit): string[] {
  const { confidenceLevel, standardErrors, distribution } = fit.model.options;
  const df = distribution === 'z' ? ', df = Inf' : '';
  const usesRoot = isRobust(fit) && usesCovarianceRoot(fit);
  const usesSandwich = isRobust(fit) && !usesRoot;
  const estimated = fit.model.coefficients.filter(({ estimate }) => estimate !== null);
  const covariance = usesRoot
    ? [
        ...writeCovarianceRoot(fit),
        'rownames(root) <- names(coef(model, complete = FALSE))',
        'V <- root %*% t(root)',
        ...writeUndefined(
          'diag(V)',
          estimated.map(({ stdError }) => stdError === null),
        ),
      ]
    : [
        `V <- ${usesSandwich ? `sandwich::vcovHC(model, type = "${standardErrors}")` : 'vcov(model, complete = FALSE)'}`,
      ];
  return [
    `# ${isRobust(fit) ? `${standardErrors} standard errors` : 'z in place of t'}, which summary() does not use. Needs install.packages(${usesSandwich ? 'c("lmtest", "sandwich")' : '"lmtest"'})`,
    ...covariance,
    `lmtest::coeftest(model, vcov. = V${df})`,
    `lmtest::coefci(model, vcov. = V${df}, level = ${confidenceLevel})`,
  ];
}

/** Requires `response` if `hasDifferentTotal(fit)`. */
function writeMeasures(fit: Fit): string[] {
  if (!hasDifferentTotal(fit))
    return ['unlist(summary(model)[c("sigma", "r.squared", "adj.r.squared", "fstatistic")])'];
  if (fit.model.anova[0].df === 0) return ['c(sigma = sigma(model))'];
  return [
    fit.description.offsets.length
      ? '# R-squared and F are of the response less the offset. In some versions of R, those of summary() are not.'
      : '# These columns add up to a constant, so R-squared and F are about the mean. summary() takes them about 0.',
    `baseline <- lm(response ~ ${fit.isCentered ? 1 : 0}${formatWeights(fit)})`,
    'df <- df.residual(baseline) - df.residual(model)',
    'f <- (deviance(baseline) - deviance(model)) / df / sigma(model)^2',
    'c(sigma = sigma(model), r.squared = 1 - deviance(model) / deviance(baseline),',
    '  adj.r.squared = 1 - (sigma(model) / sigma(baseline))^2,',
    '  F = f, p = pf(f, df, df.residual(model), lower.tail = FALSE))',
  ];
}

export function writeSummary(fit: Fit): string[] {
  if (!fit.hasTests) {
    return [
      '# The fit is exact, so there are no tests or intervals. Those of summary() would be rounding noise.',
      'cbind(Estimate = coef(model))',
    ];
  }
  const limits = `confint(model, level = ${fit.model.options.confidenceLevel})`;
  if (usesDefaultTests(fit) && !hasDifferentTotal(fit)) return ['summary(model)', limits];
  return [...(usesDefaultTests(fit) ? ['coef(summary(model))', limits] : writeOtherTests(fit)), ...writeMeasures(fit)];
}

/** Predicts the rows of the R data frame `new`, after `writeSummary`. */
export function writePredictions(fit: Fit, { hasInterval }: NewData): string[] {
  if (!fit.hasTests) return ['cbind(fit = predict(model, new))'];
  const level = fit.model.options.confidenceLevel;
  const weight = fit.weights && `new$${fit.weights}`;
  const usesRoot = usesCovarianceRoot(fit);
  if (usesDefaultTests(fit) && !usesRoot) {
    return [
      `predict(model, new, interval = "confidence", level = ${level})`,
      `predict(model, new, interval = "prediction", level = ${level}${weight ? `, weights = ${weight}` : ''})`,
    ];
  }
  return [
    'X0 <- model.matrix(delete.response(terms(model)), new, xlev = model$xlevels)',
    ...(fit.isRankDeficient ? ['X0 <- X0[, !is.na(coef(model)), drop = FALSE]'] : []),
    'fit <- predict(model, new)',
    ...(usesRoot && !isRobust(fit) ? writeCovarianceRoot(fit) : []),
    `se_mean <- sqrt(rowSums(${usesRoot ? '(X0 %*% root)^2' : '(X0 %*% V) * X0'}))`,
    ...writeUndefined(
      'se_mean',
      hasInterval.map((flag) => !flag),
    ),
    `se_new <- sqrt(se_mean^2 + sigma(model)^2${weight ? ` / ${weight}` : ''})`,
    writeCriticalValue(fit),
    'cbind(fit, lwr = fit - critical * se_mean, upr = fit + critical * se_mean)  # confidence',
    'cbind(fit, lwr = fit - critical * se_new, upr = fit + critical * se_new)  # prediction',
  ];
}
