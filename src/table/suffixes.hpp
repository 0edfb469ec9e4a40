// What follows a number's digits may be a unit, a power of ten or a flag. Only the whole column can tell which.
#pragma once

#include <string_view>
#include <vector>

#include "table/cell_reading.hpp"
#include "table/column_cells.hpp"

namespace betahat {

/// Whether the text is the symbol or name of a common unit.
bool isKnownUnit(std::string_view text);

/// Whether amounts with that many distinct texts in that many cells are measurements. A few repeated ones, such as
/// `10 mg` and `20 mg`, name groups.
constexpr bool areVaried(std::size_t distinctCount, std::size_t cellCount) {
  return distinctCount > 12 || 2 * distinctCount > cellCount;
}

/// Rewrites the `Measure` readings by the role that the column gives their suffixes. `isNumeric` is set where the
/// caller or a fitted model has fixed the column's kind.
void resolveSuffixes(const ColumnCells& cells, bool isNumeric, const ReadOptions& options,
                     std::vector<CellReading>& readings);

}  // namespace betahat
