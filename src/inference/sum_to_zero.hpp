#pragma once

#include <set>
#include <vector>

#include "design/nested_factors.hpp"
#include "inference/contrast.hpp"

namespace betahat {

/// The hypotheses that a term's coefficients would test under sum-to-zero coding, in terms of the fitted coding.
///
/// The fitted function splits into effects, each of some numeric variables and of contrasts in some factors, averaged
/// with equal weight over the levels of all other factors. Under that coding each term holds effects of its own.
/// A nested factor is contrasted, and averaged, over the levels that it has within its parents' levels.
class SumToZeroCoding {
 public:
  explicit SumToZeroCoding(const Model& model);

  /// Must be called for each term in order.
  std::vector<Contrast> contrastsOf(std::size_t term);

 private:
  struct Effect {
    Term variables;
    /// Per variable, its level or column.
    std::vector<std::size_t> picks;
    /// Per variable, the level that is subtracted; kAbsent for a numeric one, or the parent of a nested factor.
    std::vector<std::size_t> references;
  };

  /// The effect that a design column stands for.
  Effect getEffect(std::size_t column) const;
  /// A design column's weight in an effect.
  double computeWeight(std::size_t column, const Effect& effect) const;

  const Model& model_;
  /// By design column and variable of its term. Computed on first use, since only one type of sums needs it.
  std::vector<std::vector<LevelGroup>> levelGroups_;
  std::set<Term> taken_;
};

}  // namespace betahat
