#include "inference/empty_cells.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "formula/terms.hpp"

namespace betahat {
namespace {

bool haveEqualMonomials(const Slot& a, const Slot& b) {
  return std::ranges::equal(a.monomial, b.monomial,
                            [](const Power& x, const Power& y) { return x.base == y.base && x.degree == y.degree; });
}

/// An empty cell's own column is 0. A cell at a reference level has no column, and makes another one a combination of
/// the term's columns and its margins', which are independent if every cell has rows and two factors have contrasts.
bool isAliasedByEmptyCell(const Model& model, const Estimates& estimates, Index column) {
  const DesignLayout& layout = model.layout;
  const Slot& slot = layout.slotOf(column);
  if (slot.codings.size() < 2) return false;
  const bool isCrossed = std::ranges::count(slot.codings, 1, &Coding::skipped) > 1;
  const auto& terms = model.formula().terms;
  for (Index j = 0; j < column; ++j) {
    if (estimates.relationOf(column).hi[j] == 0) continue;
    const std::size_t term = layout.columns[j].term;
    const bool isMargin = term == kAbsent || contains(terms[layout.columns[column].term], terms[term]);
    if (!isCrossed || !isMargin || !haveEqualMonomials(layout.slotOf(j), slot)) return false;
  }
  return true;
}

}  // namespace

std::vector<Index> addEmptyCellNote(const Model& model, const Estimates& estimates, Notes& notes) {
  std::vector<Index> otherColumns;
  std::vector<std::string> names;
  bool hasNumericPart = false;
  for (const Index column : estimates.aliased) {
    if (isAliasedByEmptyCell(model, estimates, column)) {
      names.push_back(model.nameOf(column));
      hasNumericPart |= !model.layout.slotOf(column).monomial.empty();
    } else {
      otherColumns.push_back(column);
    }
  }
  if (names.size() < 2) return estimates.aliased;
  notes.push_back({"aliased", concat({counted(names.size(), "coefficient"),
                                      " have no estimate, because some combinations of levels have no rows",
                                      hasNumericPart ? ", or only rows where the term's numeric part is 0: " : ": ",
                                      listed(names), "."})});
  return otherColumns;
}

}  // namespace betahat
