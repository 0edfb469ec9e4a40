#include "diagnostics/brown_forsythe.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "diagnostics/ranks.hpp"
#include "formula/columns.hpp"

namespace betahat {
namespace {

/// `values` must not be empty.
double computeMedian(const std::vector<double>& values) {
  const auto sorted = sortWithIndices(values);
  return (sorted[(values.size() - 1) / 2].first + sorted[values.size() / 2].first) / 2;
}

std::vector<double> readGroupKeys(const DataSource& data, const ResidualSample& sample, std::string_view groupBy) {
  const std::size_t column = requireColumn(groupBy, data.names(), "(in the option groupBy)");
  if (const ColumnInfo info = data.info(column); info.problem) throw Error(*info.problem);
  std::vector<double> values(data.rowCount()), keys;
  data.read(column, 0, values);
  keys.reserve(sample.dataRows.size());
  for (const std::size_t row : sample.dataRows) {
    if (std::isnan(values[row])) {
      throw Error("bad-value", concat({"The groupBy column ", inQuotes(groupBy), " is missing in row ",
                                       std::to_string(row + 1), ", which the model uses."}));
    }
    keys.push_back(values[row]);
  }
  return keys;
}

/// 0 up to the median fitted value, and 1 above it.
std::vector<double> splitAtMedian(const ResidualSample& sample) {
  const double median = computeMedian(sample.fitted);
  // Rounding must not separate rows whose fitted value is the median.
  double tolerance = 0;
  for (const double residual : sample.residuals) tolerance = std::max(tolerance, 1e-10 * std::abs(residual));
  tolerance += 1e-14 * std::abs(median);
  std::vector<double> keys = sample.fitted;
  for (double& key : keys) key = key > median + tolerance;
  return keys;
}

}  // namespace

TestResult testBrownForsythe(const DataSource& data, const ResidualSample& sample,
                             const std::optional<std::string>& groupBy) {
  const auto keys = sortWithIndices(groupBy ? readGroupKeys(data, sample, *groupBy) : splitAtMedian(sample));
  const std::size_t n = keys.size();
  double groupCount = 0, overallMean = 0, between = 0, within = 0;
  for (std::size_t begin = 0, end = 0; begin < n; begin = end, ++groupCount) {
    std::vector<double> group;
    for (; end < n && keys[end].first == keys[begin].first; ++end) group.push_back(sample.residuals[keys[end].second]);
    const double median = computeMedian(group), size = group.size();
    double mean = 0;
    for (double& value : group) {
      value = std::abs(value - median);
      mean += value / size;
    }
    for (const double value : group) within += (value - mean) * (value - mean);
    // The update of Chan, Golub and LeVeque (1979) for merging two samples.
    between += (mean - overallMean) * (mean - overallMean) * size * begin / end;
    overallMean += (mean - overallMean) * size / end;
  }
  if (groupCount < 2) return {.undefinedReason = "all rows are in one group"};
  const double sse = dot(sample.residuals.data(), sample.residuals.data(), n);
  return computeFTest(removeRoundingNoise(between, sse), groupCount - 1, removeRoundingNoise(within, sse),
                      n - groupCount, "the absolute deviations do not vary within any group");
}

}  // namespace betahat
