#include "inference/contrast.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>

namespace betahat {
namespace {

/// A relation among columns is only as exact as the data, so a sum that cancels to this share of its parts is 0.
constexpr double kCancelled = 1e-6;

double differenceOrZero(double a, double b) { return std::abs(a - b) <= kCancelled * std::abs(a) ? 0 : a - b; }

/// Gaussian elimination on the aliasing, which leaves the estimable combinations of the contrasts.
class EstimablePart {
 public:
  std::optional<Combination> take(Combination combination) {
    for (const auto& [pivot, earlier] : pivots_) {
      const double multiple = combination.aliasing[pivot] / earlier.aliasing[pivot];
      if (multiple == 0) continue;
      for (Index a = 0; a < earlier.aliasing.size(); ++a) {
        combination.aliasing[a] = differenceOrZero(combination.aliasing[a], multiple * earlier.aliasing[a]);
      }
      addMultiple(combination.loading[0], {-multiple}, earlier.loading[0], earlier.loading.hi.size(),
                  Precision::Extended);
    }
    if (combination.isEstimable()) return combination;
    Index pivot = 0;
    for (Index a = 0; a < combination.aliasing.size(); ++a) {
      if (std::abs(combination.aliasing[a]) > std::abs(combination.aliasing[pivot])) pivot = a;
    }
    pivots_.emplace_back(pivot, std::move(combination));
    return std::nullopt;
  }

 private:
  std::vector<std::pair<Index, Combination>> pivots_;
};

/// Modified Gram-Schmidt on the loadings, with the response's coordinates as a last column. Gives nothing if
/// double precision would lose digits.
std::optional<std::vector<ExtraSumOfSquares>> project(const std::vector<std::vector<Contrast>>& groups,
                                                      const Model& model, const Estimates& estimates,
                                                      bool keepsConstant, Precision precision) {
  const Index count = model.coefficientCount();
  std::vector<ExtraSumOfSquares> sums(groups.size());
  std::vector<std::pair<Index, WideMatrix>> basis;
  WideMatrix effects = keepsConstant ? estimates.centredEffects : estimates.effects;
  EstimablePart estimable;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    // Later coefficients have shorter loadings; taken first, they leave less to cancel.
    for (std::size_t c = groups[g].size(); c-- > 0;) {
      auto combination = estimable.take({groups[g][c], model, estimates, keepsConstant});
      if (!combination) continue;
      const WideSpan loading = combination->loading[0];
      const double before = dot(loading.hi, loading.hi, count);
      for (const auto& [start, unit] : basis) {
        const Wide overlap = dot(unit[0].from(start), loading.from(start), count - start, precision);
        addMultiple(loading.from(start), -overlap, unit[0].from(start), count - start, precision);
      }
      const Wide after = dot(loading, loading, count, precision);
      if (precision == Precision::Double && after.hi < 1e-4 * before) return std::nullopt;
      if (after.hi == 0) continue;
      multiply(loading, Wide{1} / squareRoot(after), count);
      const Wide effect = dot(loading, effects[0], count, Precision::Extended);
      addMultiple(effects[0], -effect, loading, count, Precision::Extended);
      sums[g].df += 1;
      sums[g].sumSq += std::abs(effect.hi) > estimates.noise ? effect.hi * effect.hi : 0;
      const Index start =
          std::find_if(loading.hi, loading.hi + count, [](double entry) { return entry != 0; }) - loading.hi;
      basis.emplace_back(start, std::move(combination->loading));
    }
  }
  return sums;
}

}  // namespace

Combination::Combination(const Contrast& contrast, const Model& model, const Estimates& estimates, bool keepsConstant)
    : loading(model.coefficientCount()),
      robustLoading(estimates.robustLoadings.hi.rows()),
      aliasing(Eigen::VectorXd::Zero(estimates.aliased.size() + keepsConstant)) {
  int largest = INT_MIN;
  for (const auto& [j, weight] : contrast) {
    if (weight != 0) largest = std::max(largest, std::ilogb(weight) - model.layout.exponentOf(j));
  }
  if (largest == INT_MIN) return;
  exponent = model.responseExponent() + largest;
  Eigen::VectorXd sizes = aliasing;
  for (const auto& [j, weight] : contrast) {
    const Wide scaled{std::ldexp(weight, -model.layout.exponentOf(j) - largest)};
    scaledEstimate += scaled * estimates.coefficients()[j];
    addMultiple(loading[0].from(j), scaled, estimates.loadings[j].from(j), loading.hi.size() - j, Precision::Extended);
    addMultiple(robustLoading[0], scaled, estimates.robustLoadings[j], robustLoading.hi.size(), Precision::Extended);
    for (Index a = 0; a < aliasing.size(); ++a) {
      const Index column = a < std::ssize(estimates.aliased) ? estimates.aliased[a] : model.coefficientCount() + 1;
      const double part = scaled.hi * (j == column ? 1 : -estimates.relationOf(column).hi[j]);
      aliasing[a] += part;
      sizes[a] += std::abs(part);
    }
  }
  for (Index a = 0; a < aliasing.size(); ++a) {
    if (std::abs(aliasing[a]) <= kCancelled * sizes[a]) aliasing[a] = 0;
  }
}

std::vector<ExtraSumOfSquares> extraSumsOfSquares(const std::vector<std::vector<Contrast>>& groups, const Model& model,
                                                  const Estimates& estimates, bool keepsConstant) {
  auto sums = project(groups, model, estimates, keepsConstant, model.solution.factorPrecision());
  if (!sums) sums = project(groups, model, estimates, keepsConstant, Precision::Extended);
  return std::move(sums).value_or(std::vector<ExtraSumOfSquares>());
}

}  // namespace betahat
