#pragma once

#include <cstddef>
#include <vector>

#include "design/combination_index.hpp"
#include "design/layout.hpp"

namespace betahat {

/// Finds rows' columns in the terms that have a nested factor. `codes` holds the level of each row and factor.
/// Its functions are not inlined, so that they stay compiled for size.
class NestedLookup {
 public:
  [[gnu::noinline]] NestedLookup(const Schema& schema, const DesignLayout& layout);
  [[gnu::noinline]] ~NestedLookup();

  bool isUsed() const { return !knownCombinations_.empty(); }
  /// Writes each row's column in a slot that has `cellColumns`. A row that has none puts 0 into the first.
  [[gnu::noinline]] void assignColumns(std::size_t slot, const Eigen::MatrixXi& codes, Index rowCount, WideSpan values,
                                       int* columns) const;
  [[gnu::noinline]] bool hasUnknownCombination(const Eigen::MatrixXi& codes, Index row) const;

 private:
  const DesignLayout& layout_;
  /// One per nested factor.
  std::vector<CombinationIndex> knownCombinations_;
  /// From levels to columns, by slot. Empty without nested factors.
  std::vector<CombinationIndex> slotColumns_;
};

}  // namespace betahat
