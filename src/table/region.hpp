// Stage 2, the table's region: which sampled rows belong to the table, its width, and the class of each column.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "table/sample.hpp"

namespace betahat {

class Region {
 public:
  Region(std::string_view text, const Dialect& dialect, const LayoutOptions& options);

  bool fits(const SampleRow& row) const { return fitsWidth(row.cells, width); }
  bool holdsValues(std::size_t column) const { return isValueClass(classes[column]); }
  /// Whether the first cells of the rows from `first` on count up from 0 or 1.
  bool countsRows(std::size_t first) const;
  /// Whether a cell of the row comes again below it, in a column of text.
  bool recurs(std::size_t index) const;
  /// How many columns the row's cells must move right to lie over their columns, if it can be a header at all.
  std::optional<std::size_t> findShift(std::size_t index) const;
  /// The number of cells that are text, or the like, above a column of values.
  std::size_t countLabels(std::size_t index) const;
  /// The first row of a table with no header. A short or long row of values is not passed over as a title.
  std::size_t findFirstRow() const;

  const Dialect& dialect;
  Sample sample;
  /// From the start of the text to the end of the first table.
  std::vector<SampleRow>& rows;
  /// 0 where the dialect does not split the text.
  std::size_t width = 0;
  /// The commonest class of each column's cells.
  std::vector<CellClass> classes;
  std::size_t valueColumnCount = 0;
  /// The header is longer than every row, each of which was padded to its width.
  bool hasOnlyShortRows = false;

 private:
  void dropLaterTables();
  void padShortRows();
  void classifyColumns();

  /// Of the later rows: the least extent, and whether most fill the last column.
  std::size_t minExtent_ = -1;
  bool isLastColumnFilled_ = false;
};

}  // namespace betahat
