#include "diagnostics/cooks_distance.hpp"

#include <algorithm>
#include <cmath>

namespace betahat {

TestResult testCooksDistance(const Model& model, const ResidualSample& sample) {
  const double df = model.dfResidual(), inverseRank = 1.0 / model.solution.rank();
  const auto computeDistance = [&](std::size_t i, double standardizedResidual) {
    return computeCooksDistance(standardizedResidual, sample.leverages[i] / sample.complements[i], inverseRank);
  };
  double maxDistance = 0;
  for (std::size_t i = 0; i < sample.residuals.size(); ++i) {
    if (sample.complements[i] == 0) continue;
    const double standardized = sample.residuals[i] / std::sqrt(model.mse() * sample.complements[i]);
    maxDistance = std::max(maxDistance, computeDistance(i, standardized));
  }
  if (df < 2) return {.statistic = maxDistance, .undefinedReason = kConstantStatisticReason};
  double probability = 0;
  for (std::size_t i = 0; i < sample.residuals.size() && probability < 1; ++i) {
    if (sample.complements[i] == 0) continue;
    // The squared standardized residual at which this row would reach the maximum. It cannot exceed df.
    const double squared = maxDistance / computeDistance(i, 1);
    if (squared < df) probability += fPValue(squared * (df - 1) / (df - squared), 1, df - 1);
  }
  return {.statistic = maxDistance, .pValue = std::min(probability, 1.0)};
}

}  // namespace betahat
