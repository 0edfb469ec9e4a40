// The sums of squares by term in R: by the usual function where it gives the page's table, else by comparing refits.
import type { AnovaOptions, ModelDescription } from 'betahat';
import { findParents, getFrameIndexes, hasSharedEffect, listColumnIndexes } from './coding.js';
import { FINE_TOLERANCE, type Fit, formatWeights, hasNote } from './fit.js';
import { vector } from './syntax.js';

export type SumsType = NonNullable<AnovaOptions['type']>;

const SUM_CONTRASTS = 'lapply(model$contrasts, function(coding) "contr.sum")';
const formatDrop1 = (model: string) =>
  `drop1(${model}, labels(terms(model)), test = "F")[-4]  # without its AIC, which omits a constant`;

const STANDARD_CALLS: Record<SumsType, string> = {
  1: 'anova(model)',
  2: 'car::Anova(model, type = 2)  # needs install.packages("car")',
  3: formatDrop1(`update(model, contrasts = ${SUM_CONTRASTS})`),
  adjusted: formatDrop1('model'),
};

/** A description and an R expression of the terms that `term` is tested after. */
const OTHER_TERMS: Record<SumsType, [string, string]> = {
  1: ['the terms before it', 'seq_len(term - 1)'],
  2: ['the terms that do not contain it', 'which(colSums(factors[, term] & !factors) > 0)'],
  3: ['all other terms, with categories coded to sum to zero', 'seq_along(labels)[-term]'],
  adjusted: ['all other terms', 'seq_along(labels)[-term]'],
};

/** Whether a refit may have aliased columns that R would keep. The constant that is added to a refit can be one. */
const needsColumnSelection = ({ mayKeepAliased, isRankDeficient, isCentered, description }: Fit) =>
  mayKeepAliased && (isRankDeficient || isCentered !== description.intercept);

const COLUMN_SELECTION = [
  'drop_aliased <- function(columns) {  # those that the earlier ones determine to within rounding',
  '  norms <- sqrt(colSums(columns^2))',
  '  kept <- 1',
  '  for (index in seq_along(norms)[-1]) {',
  `    part <- lm.fit(columns[, kept, drop = FALSE], columns[, index], ${FINE_TOLERANCE})`,
  '    rounding <- 1e-14 * sum(abs(part$coefficients) * norms[kept], na.rm = TRUE)',
  '    if (sqrt(sum(part$residuals^2)) > rounding) kept <- c(kept, index)',
  '  }',
  '  columns[, kept, drop = FALSE]',
  '}',
];

function canUseStandardCall(fit: Fit, type: SumsType): boolean {
  if (!fit.hasTests || fit.isCentered !== fit.description.intercept) return false;
  if (type === 1) return true;
  // With aliased columns, car refits by a formula that it builds without backticks, outside the script's scope.
  if (type === 2) return !fit.isRankDeficient && !fit.isIllConditioned;
  const { nestedVariables, intercept, offsets } = fit.description;
  // drop1() refits with the columns that betahat omits for a nested factor, and ignores the offset of an empty model.
  if (nestedVariables || (!intercept && offsets.length > 0)) return false;
  // It also refits at the default tolerance.
  return !fit.mayDropEstimated && !needsColumnSelection(fit);
}

/** Defines `X` and `term_of` under sum-to-zero coding within each group of a nested factor. */
function writeNestedCoding(description: ModelDescription): string[] {
  const indexes = getFrameIndexes(description).map(String);
  const replacements = (description.nestedVariables ?? []).map((nested) => {
    const parents = findParents(description, nested).map((parent) => indexes[parent]);
    const index = indexes[nested];
    return `  if (factors[${index}, term] == 1) coded[[${index}]] <- code_within(frame[[${index}]], frame[${vector('', parents)}])`;
  });
  return [
    'frame <- model.frame(model)',
    'for (name in names(model$contrasts)) contrasts(frame[[name]]) <- "contr.sum"',
    'code_within <- function(nested, parents) {  # sums to zero over the levels that each group has',
    '  group <- interaction(lapply(parents, as.integer), drop = TRUE)',
    '  index <- ave(as.integer(nested), group, FUN = function(code) match(code, unique(code)))',
    '  count <- ave(index, group, FUN = max)',
    '  sapply(seq_len(max(count)), function(level) (index == level) - (index == 1 & level <= count))',
    '}',
    'blocks <- lapply(seq_along(labels), function(term) {',
    '  coded <- frame',
    ...replacements,
    '  X <- model.matrix(terms(model), coded)',
    '  X[, attr(X, "assign") == term, drop = FALSE]',
    '})',
    'X <- do.call(cbind, blocks)',
    'term_of <- rep(seq_along(blocks), sapply(blocks, ncol))',
  ];
}

/** Defines `X` and `term_of`, the term of each column. */
function writeModelMatrix({ description }: Fit, type: SumsType): string[] {
  const lines = [
    type === 3 ? `X <- model.matrix(terms(model), model$model, ${SUM_CONTRASTS})` : 'X <- model.matrix(model)',
    'term_of <- attr(X, "assign")',
  ];
  if (type !== 'adjusted' || !description.nestedVariables) return lines;
  const kept = vector('term_of[-', listColumnIndexes(description).map(String), '  ');
  return [...lines, `${kept}] <- NA  # the columns that betahat omits`];
}

function writeComparisons(fit: Fit, type: SumsType): string[] {
  const [explanation, others] = OTHER_TERMS[type];
  const selectsColumns = needsColumnSelection(fit);
  const tolerance = selectsColumns || fit.mayDropEstimated ? `, ${FINE_TOLERANCE}` : '';
  const recodesNested = type === 3 && fit.description.nestedVariables;
  return [
    '',
    `# Each term is tested after ${explanation}, by comparing two fits.`,
    'labels <- attr(terms(model), "term.labels")',
    ...(type === 2 || recodesNested ? ['factors <- attr(terms(model), "factors")'] : []),
    ...(recodesNested ? writeNestedCoding(fit.description) : writeModelMatrix(fit, type)),
    ...(selectsColumns ? COLUMN_SELECTION : []),
    'fit_terms <- function(kept) {',
    `  columns <- cbind(rep(${fit.isCentered ? 1 : 0}, nrow(X)), X[, term_of %in% kept, drop = FALSE])`,
    `  lm(response ~ 0 + ${selectsColumns ? 'drop_aliased(columns)' : 'columns'}${formatWeights(fit)}${tolerance})`,
    '}',
    'test_term <- function(term) {',
    `  others <- ${others}`,
    `  anova(fit_terms(others), fit_terms(c(others, term)), fit_terms(seq_along(labels)))[2, ${fit.hasTests ? '3:6' : '3:4'}]`,
    '}',
    'data.frame(do.call(rbind, lapply(seq_along(labels), test_term)), row.names = labels, check.names = FALSE)',
  ];
}

/** Why no columns that R can build give the page's table, if none do. */
function findOmissionReason({ model, description }: Fit, type: SumsType): string | null {
  if (type === 3 && (hasNote(model, 'reference-matters') || hasSharedEffect(description))) {
    return "An interaction lacks some of its lower terms, so contr.sum would not give betahat's Type III tests.";
  }
  if (type === 'adjusted' && listColumnIndexes(description).includes(Number.NaN)) {
    return 'A nested term adds nothing to the model, and R codes it differently.';
  }
  return null;
}

/** `needsResponse` is whether the lines read `response`. */
export function writeSums(fit: Fit, requestedType: SumsType) {
  const { description } = fit;
  if (description.terms.length === 0) return { lines: [], needsResponse: false };
  const hasFactor = description.terms.some(({ variables }) => variables.some((each) => description.levels[each]));
  const type = requestedType === 3 && !hasFactor ? 'adjusted' : requestedType;
  const reason = findOmissionReason(fit, type);
  if (reason) return { lines: ['# The sums of squares by term are omitted.', `# ${reason}`], needsResponse: false };
  return canUseStandardCall(fit, type)
    ? { lines: [STANDARD_CALLS[type]], needsResponse: false }
    : { lines: writeComparisons(fit, type), needsResponse: true };
}
