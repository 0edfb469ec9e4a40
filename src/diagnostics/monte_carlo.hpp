#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "diagnostics/test_result.hpp"
#include "inference/model.hpp"

namespace betahat {

struct SimulationOptions {
  /// 0 for no simulation.
  std::size_t replicateCount = 0;
  std::uint32_t seed = 1;
};

/// Of the weighted residuals. It must not depend on their scale, and larger values count against the null hypothesis.
using ResidualStatistic = std::function<double(const std::vector<double>& residuals)>;

/// Replaces `test.pValue` by the rank of the observed statistic among those of normal errors fitted on the same design.
/// The null distribution depends on neither the coefficients nor the variance, so the test is exact (Barnard 1963).
void simulatePValue(const Model& model, const DataSource& data, const std::vector<double>& residuals,
                    const ResidualStatistic& computeStatistic, const SimulationOptions& options, TestResult& test);

}  // namespace betahat
