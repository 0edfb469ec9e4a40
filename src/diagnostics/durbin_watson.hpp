#pragma once

#include <cmath>

#include "diagnostics/test_result.hpp"
#include "inference/model.hpp"

namespace betahat {

/// The sign of the autocorrelation under the alternative hypothesis.
enum class Alternative { TwoSided, Less, Greater };

/// Accumulates d over blocks of weighted residuals.
class DurbinWatsonStatistic {
 public:
  void addResiduals(const double* residuals, Index count) {
    double blockSum = 0, previous = std::isnan(previous_) ? residuals[0] : previous_;
    for (Index i = 0; i < count; ++i) {
      blockSum += (residuals[i] - previous) * (residuals[i] - previous);
      previous = residuals[i];
    }
    previous_ = previous;
    sumOfSquares_ += blockSum;
  }
  double computeValue(const Model& model) const {
    return removeRoundingNoise(sumOfSquares_, model.sse()) / model.sse();
  }

 private:
  double sumOfSquares_ = 0;
  double previous_ = NAN;
};

/// The p-value is for this model's design: exact up to 100 rows, and above that normal with the exact mean and
/// variance.
TestResult testDurbinWatson(const Model& model, const DataSource& data, Alternative alternative);

}  // namespace betahat
