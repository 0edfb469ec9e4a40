#include "inference/summary.hpp"

#include <numbers>

#include "base/wording.hpp"
#include "inference/covariance.hpp"

namespace betahat {
namespace {

int unitsOf(Index coefficient, const Model& model) {
  return model.responseExponent() - model.layout.exponentOf(coefficient);
}

AnovaRow untestedRow(std::string source, double df, double sumSq, const Model& model) {
  return {std::move(source), df, model.userSumOfSquares(sumSq), df > 0 ? model.userSumOfSquares(sumSq / df) : NAN};
}

/// The statistics that set a coefficient beside the spread of its column.
void addSpreads(Summary& summary, double total, const Model& model, const Estimates& estimates) {
  const Index count = model.coefficientCount();
  const double dfTotal = summary.anova[2].df;
  const bool hasIntercept = model.formula().intercept;
  summary.responseSd = std::ldexp(std::sqrt(total / dfTotal), model.residualExponent());
  WideMatrix coordinates = designCoordinates(model);
  for (Index j = hasIntercept; j < count; ++j) {
    CoefficientRow& row = summary.coefficients[j];
    if (!model.solution.isKept(j)) continue;
    estimates.centre(coordinates[j]);
    const double squares = dot(coordinates[j].hi, coordinates[j].hi, count);
    row.columnSd = std::ldexp(std::sqrt(squares / dfTotal), model.layout.exponentOf(j) + model.schema.weightExponent);
    // A column that helps to make up the constant stands in for the intercept, which has neither.
    if (!hasIntercept && model.spansConstant() && estimates.relationOf(count + 1).hi[j] != 0) continue;
    row.vif = std::max(1.0, squares * dot(estimates.loadings[j].hi, estimates.loadings[j].hi, count));
    row.columnRSquared = 1 - 1 / row.vif;
    if (total > 0) row.standardizedEstimate = estimates.coefficients().hi[j] * std::sqrt(squares / total);
  }
}

}  // namespace

void addTests(CoefficientRow& row, double scaled, double stdError, int units, double critical, const Model& model) {
  row.stdError = std::ldexp(stdError, units);
  row.lower = row.estimate - critical * row.stdError;
  row.upper = row.estimate + critical * row.stdError;
  if (!(stdError > 0)) return;
  row.statistic = scaled / stdError;
  row.pValue = tPValue(row.statistic, model.dfTests());
}

double estimateOf(Index coefficient, const Model& model, const Estimates& estimates) {
  if (!model.solution.isKept(coefficient)) return NAN;
  const double scaled = estimates.coefficients().hi[coefficient];
  const double estimate = std::ldexp(scaled, unitsOf(coefficient, model));
  if (scaled == 0 || std::isnormal(estimate)) return estimate;
  throw Error("bad-value", concat({"The coefficient of ", model.nameOf(coefficient), " is too ",
                                   std::isinf(estimate) ? "large" : "small",
                                   " for a number to hold. Give its columns, or the response, in other units."}));
}

double regressionSumOfSquares(const Estimates& estimates) {
  const WideView effects = estimates.centredEffects[0];
  return dot(effects, effects, estimates.centredEffects.hi.size(), Precision::Extended).hi;
}

Goodness goodnessOf(double regression, double residual, double rank, bool centred, const Model& model) {
  const double n = model.schema.rowsUsed, total = regression + residual;
  Goodness goodness;
  if (total > 0 && !model.schema.constantResponse) {
    const double dfRegression = rank - centred;
    goodness.rSquared = regression / total;
    // This form of 1 - MSE/MST is exactly 0 for the intercept alone.
    if (n > rank) goodness.adjRSquared = (regression - residual * dfRegression / (n - rank)) / total;
  }
  if (residual == 0) return goodness;
  const double logVariance = std::log(residual / n) + 2 * model.residualExponent() * std::numbers::ln2;
  goodness.logLik = (model.schema.sumLogWeights - n * (std::log(2 * std::numbers::pi) + 1 + logVariance)) / 2;
  // The error variance counts as a parameter.
  goodness.aic = 2 * (rank + 1) - 2 * goodness.logLik;
  goodness.bic = std::log(n) * (rank + 1) - 2 * goodness.logLik;
  return goodness;
}

AnovaRow testedRow(std::string source, double df, double sumSq, const Model& model) {
  AnovaRow row = untestedRow(std::move(source), df, df > 0 ? sumSq : 0, model);
  if (df == 0 || !(model.mse() > 0)) return row;
  row.statistic = sumSq / df / model.mse();
  row.pValue = fPValue(row.statistic, df, model.dfResidual());
  return row;
}

AnovaRow residualRow(const Model& model) { return untestedRow("Residual", model.dfResidual(), model.sse(), model); }

Summary summarize(const Model& model, const Estimates& estimates) {
  const Index count = model.coefficientCount();
  const double rank = model.solution.rank(), dfRegression = rank - model.spansConstant();
  const double regression = dfRegression > 0 ? regressionSumOfSquares(estimates) : 0, total = regression + model.sse();
  Summary summary{.coefficients = std::vector<CoefficientRow>(count),
                  .covariance = covarianceOf(estimates.loadings.hi, estimates.robustLoadings.hi, model),
                  .anova = {testedRow("Regression", dfRegression, regression, model), residualRow(model),
                            untestedRow("Total", dfRegression + model.dfResidual(), total, model)},
                  .sigma = std::ldexp(std::sqrt(model.mse()), model.residualExponent()),
                  .goodness = goodnessOf(regression, model.sse(), rank, model.spansConstant(), model)};

  const double critical = criticalValue(model.options.confidenceLevel, model.dfTests());
  for (Index j = 0; j < count; ++j) {
    CoefficientRow& row = summary.coefficients[j];
    row.term = model.nameOf(j);
    row.estimate = estimateOf(j, model, estimates);
    if (model.solution.isKept(j)) {
      addTests(row, estimates.coefficients().hi[j], std::sqrt(summary.covariance(j, j)), unitsOf(j, model), critical,
               model);
    }
    for (Index i = 0; i < count; ++i) {
      double& entry = summary.covariance(i, j);
      const double scaled = entry;
      entry = std::ldexp(scaled, unitsOf(i, model) + unitsOf(j, model));
      if (!model.solution.isKept(i) || !model.solution.isKept(j) || (entry == 0 && scaled != 0)) entry = NAN;
    }
  }
  addSpreads(summary, total, model, estimates);
  return summary;
}

}  // namespace betahat
