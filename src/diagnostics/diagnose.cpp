#include "diagnostics/diagnose.hpp"

#include <algorithm>
#include <array>

#include "base/wording.hpp"
#include "diagnostics/breusch_pagan.hpp"
#include "diagnostics/cooks_distance.hpp"
#include "diagnostics/dominant_residuals.hpp"
#include "diagnostics/durbin_watson.hpp"
#include "diagnostics/fitted_rows.hpp"
#include "diagnostics/normality.hpp"
#include "inference/summary.hpp"

namespace betahat {
namespace {

using namespace diagnosed;

/// Where a row leaves less than this share of the SSE to the others, subtracting its part would cost over two digits.
constexpr double kMinRemainingSseShare = 0.01;

/// A residual is 0 if the deleted residual is below this share of the row's response, and also negligible beside s.
constexpr double kResponseRounding = 1e-14;

/// The deletion statistics of Belsley, Kuh and Welsch (1980), each from the row's residual and leverage.
void writeInfluence(const Model& model, FittedRows& fitted, RowWriter& out) {
  const Index rows = fitted.rows().count();
  const double df = model.dfResidual(), perRank = 1.0 / model.solution.rank(), perMse = 1 / model.mse();
  const double scale = std::ldexp(1, model.responseExponent());
  const double maxNoise = std::sqrt(kMinResolvedShare * model.mse());
  // DominantResiduals supplies the rows below this. With one degree of freedom, the fit without a row is exact.
  const double leastRest = df > 1 ? kMinRemainingSseShare * df : INFINITY;
  const double *residuals = fitted.residuals(), *leverages = fitted.projected().leverage.data();
  const double* complements = fitted.projected().complement.data();
  const double* left = fitted.values()[model.schema.leftStep].hi;
  std::array<double*, Count> to;
  for (int result = 0; result < Count; ++result) to[result] = out[result];
  for (Index i = 0; i < rows; ++i) to[Residual][i] = residuals[i] / fitted.rootWeight(i) * scale;
#pragma clang loop vectorize(assume_safety)
  for (Index i = 0; i < rows; ++i) {
    const double leverage = leverages[i], inflation = 1 / complements[i], odds = leverage * inflation;
    const bool isBelowRounding = std::abs(to[Residual][i] * inflation) < kResponseRounding * std::abs(left[i]);
    const bool isNegligible = std::abs(residuals[i] * inflation) < maxNoise, isNoise = isBelowRounding && isNegligible;
    const double standardized = (isNoise ? 0 : residuals[i]) * std::sqrt(perMse * inflation);
    to[Residual][i] = isNoise ? 0 : to[Residual][i];
    const double rest = df - standardized * standardized;
    const double studentized = standardized * std::sqrt((df - 1) / (rest > leastRest ? rest : NAN));
    to[Fitted][i] = left[i] - to[Residual][i];
    to[Leverage][i] = leverage;
    to[StandardizedResidual][i] = standardized;
    to[StudentizedResidual][i] = studentized;
    to[CooksDistance][i] = computeCooksDistance(standardized, odds, perRank);
    to[Dffits][i] = studentized * std::sqrt(odds);
  }
}

/// A block's part of PRESS.
double sumSquaredDeletedResiduals(const double* residuals, const double* complements, Index count) {
  double sum = 0;
  for (Index i = 0; i < count; ++i) {
    const double deleted = residuals[i] / complements[i];
    sum += deleted * deleted;
  }
  return sum;
}

}  // namespace

Diagnostics diagnose(const Model& model, const DataSource& data, ResultSink& sink, Notes& notes) {
  FittedRows fitted(model, data);
  const UsedRows& rows = fitted.rows();
  const double highLeverage = std::min(3.0 * model.solution.rank() / model.schema.rowsUsed, 0.99);
  RowWriter out(sink, rows, Count);
  Diagnostics result;
  double press = 0;
  DurbinWatsonStatistic durbinWatson;
  ReplicateGroups replicates(model);
  BreuschPagan breuschPagan(model);
  std::vector<double> sample;
  RowTally soleRows;
  DominantResiduals dominant(model);
  std::size_t firstUsedIndex = 0;
  while (fitted.next()) {
    writeInfluence(model, fitted, out);
    for (Index i = 0; i < rows.count(); ++i) {
      const UnusualRow row{rows.rowAt(i), std::abs(out[StandardizedResidual][i]) > 2, out[Leverage][i] > highLeverage};
      if (row.largeResidual || row.highLeverage) result.unusual.push_back(row);
      if (fitted.projected().complement[i] == 0) soleRows.add(row.row);
      if (std::isnan(out[StudentizedResidual][i]) && std::isfinite(out[StandardizedResidual][i]))
        dominant.addRow(firstUsedIndex + i, row.row, out[Leverage][i]);
    }
    firstUsedIndex += rows.count();
    out.writeBlock();
    press += sumSquaredDeletedResiduals(fitted.residuals(), fitted.projected().complement.data(), rows.count());
    durbinWatson.addResiduals(fitted.residuals(), rows.count());
    if (model.schema.rowsUsed <= kMostShapiroWilkRows)
      sample.insert(sample.end(), fitted.residuals(), fitted.residuals() + rows.count());
    replicates.add(fitted);
    breuschPagan.add(fitted);
  }
  out.finish();
  dominant.writeStatistics(fitted, sink);

  const double total = regressionSumOfSquares(Estimates(model)) + model.sse();
  result.press = model.userSumOfSquares(press);
  if (!model.schema.constantResponse) result.predictedRSquared = 1 - press / total;
  result.durbinWatson = durbinWatson.computeValue(model);
  result.breuschPagan = breuschPagan.result();
  result.shapiroWilk = ShapiroWilk(sample.size()).testSample(sample);
  result.lackOfFit = replicates.lackOfFit();
  if (soleRows.count > 0) {
    notes.push_back(
        {"leverage-one",
         concat({"The model passes exactly through ", rowsText(soleRows),
                 " (leverage 1), so the statistics that leave out a row, PRESS among them, are undefined there."}),
         {},
         soleRows.rows});
  }
  return result;
}

}  // namespace betahat
