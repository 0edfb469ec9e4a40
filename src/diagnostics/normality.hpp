#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "diagnostics/test_result.hpp"

namespace betahat {

/// The range over which Royston fitted his approximations.
constexpr std::size_t kMostShapiroWilkRows = 5000;

/// By Royston's (1992) approximations, for samples of one size. Like the two below, it is undefined for equal values.
class ShapiroWilk {
 public:
  explicit ShapiroWilk(std::size_t sampleSize);

  TestResult testSample(std::vector<double> sample) const;

 private:
  /// Empty if the sample size is out of range.
  std::vector<double> weights_;
};

TestResult testJarqueBera(std::vector<double> sample);

/// A² with the mean and variance estimated, and the p-value of D'Agostino and Stephens (1986), for 8 or more values.
TestResult testAndersonDarling(std::vector<double> sample);

/// Replaces each value by the normal quantile of its rank, for a Q-Q plot. NaN stays.
void toNormalScores(std::span<double> values);

}  // namespace betahat
