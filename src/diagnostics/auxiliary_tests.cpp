#include "diagnostics/auxiliary_tests.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/auxiliary_regression.hpp"

namespace betahat {
namespace {

constexpr std::string_view kNoColumnsReason = "its auxiliary regression has no column to test";
constexpr std::string_view kNoDfReason = "its auxiliary regression has no residual degrees of freedom";

/// Writes a row of the orthonormal basis, from design column `firstColumn` on and times `scale`. Returns the end.
double* writeBasisRow(const Model& model, FittedRows& rows, Index blockRow, Index firstColumn, double scale,
                      double* values) {
  for (Index j = firstColumn; j < model.coefficientCount(); ++j) {
    if (model.solution.isKept(j)) *values++ = rows.projected().z(blockRow, j) * scale;
  }
  return values;
}

TestResult computeLagrangeMultiplierTest(const AuxiliaryFit& fit, double rowCount) {
  if (fit.df == 0) return {.undefinedReason = kNoColumnsReason};
  if (fit.dfResidual == 0) return {.df = fit.df, .undefinedReason = kNoDfReason};
  const double statistic = rowCount * fit.sumOfSquares / (fit.sumOfSquares + fit.sse);
  return {.statistic = statistic,
          .df = fit.df,
          .pValue = chiSquaredPValue(statistic, fit.df),
          .undefinedReason = kEqualResidualsReason};
}

}  // namespace

TestResult testWhite(const Model& model, const DataSource& data) {
  // The products of any basis of the design span the same space.
  const Index firstColumn = model.formula().intercept, linearCount = model.solution.rank() - firstColumn;
  const double n = model.schema.rowsUsed;
  const auto writeRow = [&](FittedRows& rows, Index blockRow, std::size_t, double* values) {
    *values++ = 1;
    double* next = writeBasisRow(model, rows, blockRow, firstColumn, std::sqrt(n) / rows.rootWeight(blockRow), values);
    for (Index j = 0; j < linearCount; ++j) {
      for (Index k = 0; k <= j; ++k) *next++ = values[j] * values[k];
    }
    *next = rows.residuals()[blockRow] * rows.residuals()[blockRow] * n / model.sse();
  };
  const Index regressorCount = (linearCount + 1) * (linearCount + 2) / 2;
  return computeLagrangeMultiplierTest(fitAuxiliaryRegression(model, data, regressorCount, 1, writeRow), n);
}

TestResult testReset(const Model& model, const DataSource& data, const ResidualSample& sample) {
  // A shift changes the span of the powers only by the linear predictor and a constant.
  double center = 0, radius = 0;
  const double n = model.schema.rowsUsed, rootN = std::sqrt(n);
  if (model.spansConstant()) {
    for (const double value : sample.linearPredictor) center += value / n;
  }
  for (const double value : sample.linearPredictor) radius = std::max(radius, std::abs(value - center));
  if (removeRoundingNoise(radius * radius, model.sse() / n) == 0) return {.undefinedReason = kNoColumnsReason};
  const auto writeRow = [&](FittedRows& rows, Index blockRow, std::size_t usedIndex, double* values) {
    const double scaled = (sample.linearPredictor[usedIndex] - center) / radius;
    values = writeBasisRow(model, rows, blockRow, 0, rootN, values);
    values[0] = rows.rootWeight(blockRow) * scaled * scaled;
    values[1] = values[0] * scaled;
    values[2] = sample.residuals[usedIndex] * rootN / model.response().residualNorm;
  };
  const Index rank = model.solution.rank();
  const AuxiliaryFit fit = fitAuxiliaryRegression(model, data, rank + 2, rank, writeRow);
  if (fit.df == 0) return {.undefinedReason = kNoColumnsReason};
  return computeFTest(fit.sumOfSquares, fit.df, fit.sse, fit.dfResidual, "its auxiliary regression is an exact fit");
}

TestResult testBreuschGodfrey(const Model& model, const DataSource& data, const ResidualSample& sample,
                              std::size_t order) {
  if (order >= model.dfResidual()) return {.undefinedReason = kNoDfReason};
  const double n = model.schema.rowsUsed, rootN = std::sqrt(n), scale = rootN / model.response().residualNorm;
  const auto writeRow = [&](FittedRows& rows, Index blockRow, std::size_t usedIndex, double* values) {
    values = writeBasisRow(model, rows, blockRow, 0, rootN, values);
    for (std::size_t lag = 1; lag <= order; ++lag)
      *values++ = lag <= usedIndex ? sample.residuals[usedIndex - lag] * scale : 0;
    *values = sample.residuals[usedIndex] * scale;
  };
  const Index rank = model.solution.rank();
  return computeLagrangeMultiplierTest(fitAuxiliaryRegression(model, data, rank + order, rank, writeRow), n);
}

}  // namespace betahat
