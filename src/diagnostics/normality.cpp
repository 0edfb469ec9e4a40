#include "diagnostics/normality.hpp"

#include <algorithm>
#include <numbers>

#include <boost/math/tools/rational.hpp>

#include "base/wide_matrix.hpp"
#include "diagnostics/ranks.hpp"
#include "inference/distributions.hpp"

namespace betahat {
namespace {

double polynomial(double x, std::initializer_list<double> coefficients) {
  return boost::math::tools::evaluate_polynomial(coefficients.begin(), x, coefficients.size());
}

/// Replaces each value that is not NaN by the score of its rank, counted from 0. Ties go in order.
void replaceByRank(std::span<double> values, const std::vector<double>& scores) {
  const auto order = sortWithIndices(values);
  for (std::size_t rank = 0; rank < order.size(); ++rank) values[order[rank].second] = scores[rank];
}

/// The normal quantiles of (i - offset) / (n + 1 - 2 offset).
std::vector<double> normalScores(std::size_t n, double offset) {
  std::vector<double> scores(n);
  for (std::size_t i = 0; i < n / 2; ++i) {
    scores[i] = normalQuantile((i + 1 - offset) / (n + 1 - 2 * offset));
    scores[n - 1 - i] = -scores[i];
  }
  return scores;
}

/// Of unit length: Blom's scores, with the outermost one or two pairs corrected.
std::vector<double> shapiroWilkWeights(std::size_t n) {
  if (n == 3) return {-std::numbers::sqrt2 / 2, 0, std::numbers::sqrt2 / 2};
  std::vector<double> weights = normalScores(n, 0.375);
  const double squares = dot(weights.data(), weights.data(), n), u = 1 / std::sqrt(n);
  const double corrections[] = {polynomial(u, {0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056}),
                                polynomial(u, {0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633})};
  const std::size_t corrected = n > 5 ? 2 : 1;
  double innerSquares = squares, innerShare = 1;
  for (std::size_t i = 0; i < corrected; ++i) {
    innerSquares -= 2 * weights[i] * weights[i];
    weights[i] = weights[i] / std::sqrt(squares) - corrections[i];
    weights[n - 1 - i] = -weights[i];
    innerShare -= 2 * weights[i] * weights[i];
  }
  for (std::size_t i = corrected; i < n - corrected; ++i) weights[i] *= std::sqrt(innerShare / innerSquares);
  return weights;
}

/// `shortfall` is 1 - W.
double shapiroWilkPValue(double shortfall, double n) {
  if (n == 3) return std::max(0.0, 6 / std::numbers::pi * std::asin(std::sqrt(1 - shortfall)) - 2);
  if (shortfall == 0) return 1;
  if (n <= 11) {
    const double normalized = -std::log(0.459 * n - 2.273 - std::log(shortfall));
    return normalUpperTail((normalized - polynomial(n, {0.5440, -0.39978, 0.025054, -0.0006714})) /
                           std::exp(polynomial(n, {1.3822, -0.77857, 0.062767, -0.0020322})));
  }
  return normalUpperTail((std::log(shortfall) - polynomial(std::log(n), {-1.5861, -0.31082, -0.083751, 0.0038915})) /
                         std::exp(polynomial(std::log(n), {-0.4803, -0.082676, 0.0030302})));
}

/// Returns the sum of squares about the mean, or 0 if it is rounding noise.
double centerSample(std::vector<double>& sample) {
  const std::size_t n = sample.size();
  double mean = 0;
  for (const double value : sample) mean += value / n;
  for (double& value : sample) value -= mean;
  const double total = dot(sample.data(), sample.data(), n);
  return total > 1e-24 * mean * mean * n ? total : 0;
}

double computeLogNormalUpperTail(double z) {
  if (z < 37) return std::log(normalUpperTail(z));
  // The tail underflows, so this is the asymptotic series of Mills's ratio.
  const double ratio = polynomial(1 / (z * z), {1, -1, 3, -15, 105}) / z;
  return std::log(ratio * std::numbers::inv_sqrtpi / std::numbers::sqrt2) - z * z / 2;
}

double computeAndersonDarlingPValue(double statistic, double n) {
  // The last quadratic has a minimum, so it is not extrapolated beyond 10.
  const double modified = std::min(statistic * polynomial(1 / n, {1, 0.75, 2.25}), 10.0);
  if (modified < 0.2) return 1 - std::exp(polynomial(modified, {-13.436, 101.14, -223.73}));
  if (modified < 0.34) return 1 - std::exp(polynomial(modified, {-8.318, 42.796, -59.938}));
  if (modified < 0.6) return std::exp(polynomial(modified, {0.9177, -4.279, -1.38}));
  return std::exp(polynomial(modified, {1.2937, -5.709, 0.0186}));
}

}  // namespace

ShapiroWilk::ShapiroWilk(std::size_t sampleSize) {
  if (sampleSize >= 3 && sampleSize <= kMostShapiroWilkRows) weights_ = shapiroWilkWeights(sampleSize);
}

TestResult ShapiroWilk::testSample(std::vector<double> sample) const {
  if (weights_.empty()) return {.undefinedReason = "it needs 3 to 5,000 rows"};
  const std::size_t n = sample.size();
  const double total = centerSample(sample);
  if (total == 0) return {.undefinedReason = kEqualResidualsReason};
  std::vector<double> weights = sample;
  replaceByRank(weights, weights_);
  // 1 - W is summed from what the weights leave of the sample, so that it keeps its digits when W is near 1.
  const double slope = dot(weights.data(), sample.data(), n);
  for (std::size_t i = 0; i < n; ++i) sample[i] -= slope * weights[i];
  const double shortfall = dot(sample.data(), sample.data(), n) / total;
  return {.statistic = 1 - shortfall, .pValue = shapiroWilkPValue(shortfall, n)};
}

TestResult testJarqueBera(std::vector<double> sample) {
  const double n = sample.size(), deviation = std::sqrt(centerSample(sample) / n);
  if (deviation == 0) return {.df = 2, .undefinedReason = kEqualResidualsReason};
  double skewness = 0, kurtosis = 0;
  for (const double value : sample) {
    const double z = value / deviation;
    skewness += z * z * z / n;
    kurtosis += z * z * z * z / n;
  }
  const double statistic = n / 6 * removeRoundingNoise(skewness * skewness + (kurtosis - 3) * (kurtosis - 3) / 4, 1);
  return {statistic, 2, chiSquaredPValue(statistic, 2)};
}

TestResult testAndersonDarling(std::vector<double> sample) {
  if (sample.size() < 8) return {.undefinedReason = "it needs at least 8 rows"};
  const double n = sample.size(), deviation = std::sqrt(centerSample(sample) / (n - 1));
  if (deviation == 0) return {.undefinedReason = kEqualResidualsReason};
  // The terms are of order 1 and cancel, so the sum is in extended precision.
  Wide sum;
  double position = 0.5;
  for (const auto& [value, index] : sortWithIndices(sample)) {
    const double z = value / deviation, share = position++ / n;
    sum += Wide{-1 - 2 * (share * computeLogNormalUpperTail(-z) + (1 - share) * computeLogNormalUpperTail(z))};
  }
  return {.statistic = sum.hi, .pValue = computeAndersonDarlingPValue(sum.hi, n)};
}

void toNormalScores(std::span<double> values) {
  const std::size_t n = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
  replaceByRank(values, normalScores(n, n <= 10 ? 0.375 : 0.5));
}

}  // namespace betahat
