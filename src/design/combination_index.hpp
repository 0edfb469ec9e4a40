#pragma once

#include <cstddef>
#include <vector>

#include "base/limits.hpp"
#include "design/level_index.hpp"

namespace betahat {

/// Maps combinations of the levels of some factors to integers. It is a trie, so its size does not depend on how many
/// combinations are possible.
class CombinationIndex {
 public:
  explicit CombinationIndex(std::vector<std::size_t> factors) : factors_(std::move(factors)) {}

  /// `levels` has one entry per factor. A combination that is already present keeps its value.
  void add(const std::vector<std::size_t>& levels, int value) {
    int node = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const double key = computeKey(node, levels[i]);
      node = edges_.find(key);
      if (node != LevelIndex::kUnknown) continue;
      node = i + 1 == levels.size() ? value : ++nodeCount_;
      edges_.add(key, node);
    }
  }

  /// `getLevel(factor)` gives a level's index, or LevelIndex::kUnknown. Returns kUnknown for an absent combination.
  template <class GetLevel>
  int find(GetLevel getLevel) const {
    int node = 0;
    for (const std::size_t factor : factors_) {
      node = edges_.find(computeKey(node, getLevel(factor)));
      if (node == LevelIndex::kUnknown) break;
    }
    return node;
  }

 private:
  static double computeKey(int node, int level) { return node * (limits::kCoefficients + 1.0) + level; }

  std::vector<std::size_t> factors_;
  LevelIndex edges_;
  int nodeCount_ = 0;
};

}  // namespace betahat
