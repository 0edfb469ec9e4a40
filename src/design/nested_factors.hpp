// A factor is nested in another if it occurs only in terms with that one, which also occurs without it: `room` in
// `school/room`. Its levels are then coded within each combination of its parents' levels, from those that have rows.
#pragma once

#include <cstddef>
#include <vector>

#include "design/combination_index.hpp"
#include "design/evaluator.hpp"
#include "design/schema.hpp"

namespace betahat {

/// The factors that the formula nests `factor` in, ascending. Not inlined, so that it stays compiled for size.
[[gnu::noinline]] std::vector<std::size_t> findParentFactors(const Schema& schema, std::size_t factor);

/// Sets each factor's `parents` and `combinations`, after its levels are in their final order. It reads the rows only
/// if the formula nests a factor.
void collectNestedCombinations(Schema& schema, Evaluator& values, Notes& notes);

/// The levels of a factor within one combination of its parents' levels.
struct LevelGroup {
  /// The factor's reference level if it has rows there. Otherwise the last level that has, which is the one R drops.
  std::size_t reference = 0;
  std::size_t levelCount = 0;
};

/// `levels` is indexed by factor. A factor that is not nested has one group.
LevelGroup findLevelGroup(const Factor& factor, const std::vector<std::size_t>& levels);

/// For each nested factor, an index of its combinations.
std::vector<CombinationIndex> indexCombinations(const Schema& schema);

}  // namespace betahat
