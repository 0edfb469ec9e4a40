#include "design/outliers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace betahat {
namespace {

/// The lower median, by counting: for so few values that is as fast as a sort, and much less code.
double findMedian(std::span<const double> values) {
  double median = INFINITY;
  for (const double candidate : values) {
    if (candidate >= median) continue;
    const std::size_t rank = std::ranges::count_if(values, [&](double value) { return value <= candidate; });
    if (2 * rank >= values.size()) median = candidate;
  }
  return median;
}

/// A quick necessary test: beside an outlier, many of the unequal neighbours in the sample are close together.
bool hasCloseNeighbours(std::span<const double> sample, double maxDistance) {
  std::size_t unequalCount = 0, closeCount = 0;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    const double distance = std::abs(sample[i] - sample[i - 1]);
    unequalCount += distance > 0;
    closeCount += distance > 0 && distance <= maxDistance;
  }
  return closeCount > 0 && 5 * closeCount >= unequalCount;
}

}  // namespace

std::optional<RobustLocation> detectOutliers(std::span<const double> sample, const Range& range) {
  if (!hasCloseNeighbours(sample, 2 * (range.max - range.min) / kOutlierDeviations)) return std::nullopt;
  const double median = findMedian(sample);
  std::array<double, kMaxSampleRows> deviations{};
  std::size_t count = 0;
  for (const double value : sample) {
    if (value != median) deviations[count++] = std::abs(value - median);
  }
  const double deviation = findMedian({deviations.data(), count});
  if (std::max(range.max - median, median - range.min) <= kOutlierDeviations * deviation) return std::nullopt;
  return RobustLocation{median, deviation};
}

std::vector<std::size_t> findOutlierRows(const Schema& schema, Evaluator& values) {
  std::vector<std::size_t> rows;
  std::vector<char> isOutlier;
  for (values.rewind(); values.next();) {
    const Index count = values.rows().count();
    isOutlier.assign(count, false);
    for (const auto& base : schema.bases) {
      const double* column = values[base.step].hi;
      for (Index i = 0; i < count && base.outlierDistance > 0; ++i) {
        if (std::abs(column[i] - base.centre) > base.outlierDistance) isOutlier[i] = true;
      }
    }
    for (Index i = 0; i < count; ++i) {
      if (isOutlier[i]) rows.push_back(values.rows().rowAt(i));
    }
  }
  return rows;
}

}  // namespace betahat
