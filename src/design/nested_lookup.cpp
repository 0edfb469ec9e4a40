#include "design/nested_lookup.hpp"

#include <algorithm>

#include "design/nested_factors.hpp"

namespace betahat {

NestedLookup::NestedLookup(const Schema& schema, const DesignLayout& layout)
    : layout_(layout), knownCombinations_(indexCombinations(schema)) {
  if (knownCombinations_.empty()) return;
  for (const Slot& slot : layout.slots) {
    std::vector<std::size_t> factors(slot.codings.size());
    std::ranges::transform(slot.codings, factors.begin(), &Coding::factor);
    CombinationIndex& index = slotColumns_.emplace_back(std::move(factors));
    for (std::size_t cell = 0; cell < slot.cellLevels.size(); ++cell)
      index.add(slot.cellLevels[cell], slot.cellColumns[cell]);
  }
}

NestedLookup::~NestedLookup() = default;

void NestedLookup::assignColumns(std::size_t slot, const Eigen::MatrixXi& codes, Index rowCount, WideSpan values,
                                 int* columns) const {
  for (Index row = 0; row < rowCount; ++row) {
    columns[row] = slotColumns_[slot].find([&](std::size_t factor) { return codes(row, factor); });
    if (columns[row] != LevelIndex::kUnknown) continue;
    columns[row] = layout_.slots[slot].firstColumn;
    values.set(row, {});
  }
}

bool NestedLookup::hasUnknownCombination(const Eigen::MatrixXi& codes, Index row) const {
  return std::ranges::any_of(knownCombinations_, [&](const CombinationIndex& index) {
    return index.find([&](std::size_t factor) { return codes(row, factor); }) == LevelIndex::kUnknown;
  });
}

}  // namespace betahat
