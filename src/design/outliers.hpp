// Gross outliers, such as a mistyped 9999999, as far as they affect precision. No row is left out of a fit for them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "design/evaluator.hpp"
#include "design/range.hpp"
#include "design/schema.hpp"

namespace betahat {

/// A value this many typical deviations from the median costs the others 3 of their 16 digits in any sum with it.
constexpr double kOutlierDeviations = 1024;

constexpr std::size_t kMaxSampleRows = 32;

struct RobustLocation {
  double median = 0;
  /// The median of the non-zero absolute deviations from `median`.
  double deviation = 0;
};

/// The location of the sampled values, if `range` reaches more than kOutlierDeviations from it.
std::optional<RobustLocation> detectOutliers(std::span<const double> sample, const Range& range);

/// One pass. Returns the data's rows in which some base has an outlier, ascending.
std::vector<std::size_t> findOutlierRows(const Schema& schema, Evaluator& values);

}  // namespace betahat
