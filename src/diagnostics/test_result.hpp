#pragma once

#include <cmath>
#include <string_view>

#include "inference/distributions.hpp"

namespace betahat {

/// A sum of squares below this share of its total is rounding noise: residuals are accurate to at least 10 digits.
constexpr double kMinResolvedShare = 1e-20;

/// 0 if `sumOfSquares` is rounding noise relative to `total`.
inline double removeRoundingNoise(double sumOfSquares, double total) {
  return sumOfSquares > kMinResolvedShare * total ? sumOfSquares : 0;
}

struct TestResult {
  double statistic = NAN;
  /// Of χ², or of the numerator of F; 0 for other statistics.
  double df = 0;
  double pValue = NAN;
  /// Of the denominator of F.
  double dfResidual = NAN;
  /// The mean of the statistic under the null hypothesis, where it depends on the design.
  double expected = NAN;
  /// Read only if `pValue` is NaN. It completes "The test is undefined, because …".
  std::string_view undefinedReason;
};

constexpr std::string_view kConstantStatisticReason = "the design fixes the statistic, whatever the response";
constexpr std::string_view kEqualResidualsReason = "the residuals are all of one size";

inline TestResult computeFTest(double sumOfSquares, double df, double sse, double dfResidual,
                               std::string_view zeroSseReason) {
  const double statistic = sse > 0 ? sumOfSquares / df / (sse / dfResidual) : NAN;
  return {statistic, df, fPValue(statistic, df, dfResidual), dfResidual, NAN, zeroSseReason};
}

}  // namespace betahat
