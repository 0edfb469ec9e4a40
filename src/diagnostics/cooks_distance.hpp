#pragma once

#include "diagnostics/residual_sample.hpp"
#include "diagnostics/test_result.hpp"

namespace betahat {

/// `leverageOdds` is h / (1 - h).
inline double computeCooksDistance(double standardizedResidual, double leverageOdds, double inverseRank) {
  return standardizedResidual * standardizedResidual * leverageOdds * inverseRank;
}

/// The largest Cook's distance, with Bonferroni's bound on the probability that normal errors give one as large on this
/// design. Rows of leverage 1 have no distance.
TestResult testCooksDistance(const Model& model, const ResidualSample& sample);

}  // namespace betahat
