#pragma once

#include <optional>
#include <string>

#include "diagnostics/residual_sample.hpp"
#include "diagnostics/test_result.hpp"

namespace betahat {

/// Brown and Forsythe's (1974) F on the absolute deviations of the residuals from their groups' medians. The groups are
/// the values of the column `groupBy`, or else the fitted values up to and above their median.
TestResult testBrownForsythe(const DataSource& data, const ResidualSample& sample,
                             const std::optional<std::string>& groupBy);

}  // namespace betahat
