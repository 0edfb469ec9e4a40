# Writes fixtures/assumptions.json: the expected values of tests/api/assumptions.test.mjs.
# Run from this directory, with Rscript assumptions.R. The data is R's own (mtcars, sleep, airquality, longley), or simulated here.
suppressMessages({ library(car); library(lmtest); library(nortest); library(jsonlite) })
set.seed(1)

simulateRows <- function(n) {
  x <- round(rexp(n), 2)
  data.frame(g = sample(letters[1:3], n, TRUE), x = x, twice = 2 * x, z = round(rnorm(n), 2), w = round(runif(n, 0.2, 5), 1),
    y = round(x + c(filter(rnorm(n), 0.1, "recursive")), 2))
}
sets <- list(mtcars = mtcars[c("mpg", "wt", "hp", "cyl", "am")], air = airquality[1:70, 1:4], longley = longley[c(1:3, 6:7)],
  sleep = transform(sleep[order(sleep$ID), ], ID = paste0("s", ID), group = paste0("g", group)),
  small = simulateRows(9), medium = simulateRows(101), large = simulateRows(1100))

summarizeTest <- function(test) list(statistic = test$statistic[[1]], df = test$parameter[[1]], pValue = test$p.value[[1]])
summarizeChiSquared <- function(statistic, df) list(statistic = statistic, df = df, pValue = pchisq(statistic, df, lower.tail = FALSE))
summarizeF <- function(statistic, df, dfResidual) list(statistic = statistic, df = df, dfResidual = dfResidual, pValue = pf(statistic, df, dfResidual, lower.tail = FALSE))

# Imhof's integral over the eigenvalues. lmtest's algorithm is accurate to fewer digits, and only checks it.
computeDurbinWatson <- function(y, X) {
  approximate <- dwtest(y ~ 0 + X, exact = length(y) < 50, iterations = 100)
  d <- approximate$statistic[[1]]
  eigenvalues <- svd(diff(qr.Q(qr(X), complete = TRUE)[, -seq_len(ncol(X))]), 0, 0)$d^2
  weights <- c(eigenvalues, rep(0, nrow(X) - ncol(X) - length(eigenvalues))) - d
  integrand <- Vectorize(function(u) sin(sum(atan(weights * u)) / 2) / (u * prod(1 + (weights * u)^2)^0.25))
  exact <- 0.5 - integrate(integrand, 0, Inf, rel.tol = 1e-13)$value / pi
  stopifnot(abs(exact - approximate$p.value) < if (length(y) < 50) 1e-6 else 0.005)
  list(statistic = d, expected = mean(weights) + d, pValue = if (length(y) > 100) approximate$p.value else exact)
}

describeCase <- function(set, formula, weights = NULL, exclude = NULL, groupBy = NULL) {
  data <- sets[[set]]
  if (!is.null(exclude)) data <- data[-(exclude + 1), ]
  model <- do.call(lm, list(as.formula(formula), data, weights = if (!is.null(weights)) data[[weights]]))
  design <- model.matrix(model)[, !is.na(coef(model)), drop = FALSE]
  root <- sqrt(if (is.null(weights)) 1 else weights(model))
  offset <- if (is.null(model$offset)) 0 else model$offset
  r <- residuals(model) * root
  n <- length(r)
  X <- design * root
  y <- (model.response(model$model) - offset) * root

  varying <- scale(design[, apply(design, 2, sd) > 0, drop = FALSE])
  frame <- data.frame(y)
  pairs <- which(upper.tri(diag(ncol(varying)), diag = TRUE), arr.ind = TRUE)
  white <- lm(r^2 ~ varying + I(varying[, pairs[, 1]] * varying[, pairs[, 2]]))
  predictor <- fitted(model) - offset
  if (attr(terms(model), "intercept") == 1) predictor <- predictor - mean(predictor)
  reset <- anova(lm(y ~ 0 + X), lm(y ~ 0 + X + I(root * predictor^2) + I(root * predictor^3)))
  if (is.null(weights) && is.null(model$offset) && set %in% c("mtcars", "air")) stopifnot(abs(reset$F[2] / resettest(model)$statistic - 1) < 1e-6)
  rounded <- round(fitted(model), 9)
  levene <- leveneTest(r, factor(if (is.null(groupBy)) rounded > median(rounded) else data[names(r), groupBy]))
  z <- (r - mean(r)) / sqrt(mean((r - mean(r))^2))
  distance <- max(cooks.distance(model))
  df <- model$df.residual
  bound <- sum(pbeta(distance * model$rank * (1 / hatvalues(model) - 1) / df, 0.5, (df - 1) / 2, lower.tail = FALSE))

  list(set = set, formula = formula, options = Filter(Negate(is.null), list(weights = weights, exclude = if (!is.null(exclude)) I(exclude))), tests = Filter(Negate(is.null), list(
    list("breusch-pagan", NULL, summarizeTest(bptest(y ~ 0 + X, ~varying, data = frame))),
    list("breusch-pagan", list(studentize = FALSE), summarizeTest(bptest(y ~ 0 + X, ~varying, data = frame, studentize = FALSE))),
    if (white$df.residual > 0) list("white", NULL, summarizeChiSquared(n * (1 - deviance(white) / sum((r^2 - mean(r^2))^2)), white$rank - 1)),
    list("brown-forsythe", if (!is.null(groupBy)) list(groupBy = groupBy), summarizeF(levene$`F value`[1], levene$Df[1], levene$Df[2])),
    list("reset", NULL, summarizeF(reset$F[2], reset$Df[2], reset$Res.Df[2])),
    list("durbin-watson", NULL, computeDurbinWatson(y, X)),
    list("breusch-godfrey", NULL, summarizeTest(bgtest(y ~ 0 + X))),
    list("breusch-godfrey", list(order = 3), summarizeTest(bgtest(y ~ 0 + X, order = 3))),
    list("shapiro-wilk", NULL, summarizeTest(shapiro.test(r))),
    list("jarque-bera", NULL, summarizeChiSquared(n / 6 * (mean(z^3)^2 + (mean(z^4) - 3)^2 / 4), 2)),
    list("anderson-darling", NULL, summarizeTest(ad.test(r))),
    list("cooks-distance", NULL, list(statistic = distance, pValue = min(1, bound))))))
}

cases <- list(
  describeCase("mtcars", "mpg ~ wt + hp"),
  describeCase("mtcars", "log(mpg) ~ wt + I(wt^2) + factor(cyl)", groupBy = "cyl"),
  describeCase("mtcars", "mpg ~ factor(cyl) + am"),
  describeCase("air", "Ozone ~ Solar.R + Wind + Temp", exclude = c(0, 29)),
  describeCase("longley", "Employed ~ GNP + Unemployed + Year"),
  describeCase("sleep", "extra ~ group + ID"),
  describeCase("small", "y ~ 0 + x"),
  describeCase("medium", "y ~ x + twice + g + offset(z)", weights = "w", exclude = 50, groupBy = "g"),
  describeCase("medium", "y ~ 0 + x + z", weights = "w"),
  describeCase("large", "y ~ x + twice + g", weights = "w", exclude = c(0, 1015, 1016)))

# Monte Carlo p-values on a design where the approximations are poor.
X <- with(sets$small, cbind(1, x, z) * sqrt(w))
computeStatistics <- function(y) {
  r <- lm.fit(X, y)$residuals
  z <- (r - mean(r)) / sqrt(mean((r - mean(r))^2))
  c(`breusch-pagan` = cor(r^2, lm.fit(X / X[, 1], r^2)$fitted.values)^2, `shapiro-wilk` = -shapiro.test(r)$statistic[[1]],
    `jarque-bera` = mean(z^3)^2 + (mean(z^4) - 3)^2 / 4, `anderson-darling` = ad.test(r)$statistic[[1]])
}
replicateCount <- 20000
simulation <- list(set = "small", formula = "y ~ x + z", options = list(weights = "w"), replicateCount = replicateCount,
  pValues = as.list(rowMeans(replicate(replicateCount, computeStatistics(rnorm(nrow(X)))) >= computeStatistics(sets$small$y * X[, 1]))))

write_json(list(sets = lapply(sets, `rownames<-`, NULL), cases = cases, simulation = simulation), "fixtures/assumptions.json",
  dataframe = "columns", auto_unbox = TRUE, digits = I(15), na = "null", null = "null")
