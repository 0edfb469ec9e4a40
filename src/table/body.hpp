// Part of stage 2: which lines below the header are rows of data.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/layout.hpp"
#include "table/read_columns.hpp"

namespace betahat {

/// The number, from 1, of the line of `text` in which `part` starts.
std::size_t findLineNumber(std::string_view text, std::string_view part);

/// `line 12`, for that line.
std::string formatLine(std::string_view text, std::string_view part);

/// Counts lines, and keeps the first.
struct LineTally {
  std::size_t count = 0;
  std::string_view first;

  void add(std::string_view line) {
    if (count++ == 0) first = line;
  }
};

/// What a pass over the body met besides ordinary rows.
struct BodyReport {
  LineTally comments;
  LineTally repeatedHeaders;
  LineTally summaries;
  /// Rows that omit their last cells, and rows with a doubled tab.
  LineTally shortRows;
  LineTally realignedRows;
  /// For each count of cells, the first short row that has it.
  std::vector<std::string_view> firstShortRows;
  /// The text after the table's end.
  std::string_view footer;
  /// The indexes of the first and the last row that follow an empty line or a rule; 0 for none.
  std::size_t firstRowAfterGap = 0;
  std::size_t lastRowAfterGap = 0;
};

/// The data rows of a text. `fill` throws `bad-table` at a row whose cells cannot be assigned to the columns.
class Body final : public CellSource {
 public:
  /// Only the first `requiredWidth` columns must line up; the caller has not asked for the rest.
  Body(std::string_view text, const Layout& layout, const LayoutOptions& options, std::size_t requiredWidth);

  std::size_t mostRows() const override { return mostRows_; }
  void fill(std::span<ColumnCells* const> columns) override;

  /// Throws unless the columns that short rows omit are mostly empty. `columns` were read from this body.
  void checkShortRows(const std::vector<Column>& columns) const;

  /// Ascending indexes, among all rows, of those that `fill` leaves out as summaries.
  std::vector<std::size_t> summaryRows;
  BodyReport report;

 private:
  /// The row's cell for each column, or null if it is not data.
  const Cell* alignRow(const RowReader& row);
  bool removeDoubledTabs(const SampleRow& row);
  bool padShortRow(const SampleRow& row);
  bool endsTable(const RowReader& blankRow, std::size_t rowCount);
  void checkQuotes(const RowReader& row) const;
  [[noreturn]] void throwWrongWidth(std::string_view line, std::size_t cellCount) const;

  std::string_view text_;
  const Layout& layout_;
  const LayoutOptions& options_;
  std::size_t requiredWidth_;
  std::size_t mostRows_;
  /// Empty lines before here are known to lie inside the table.
  const char* classifiedEnd_ = nullptr;
  std::vector<Cell> alignedCells_;
};

}  // namespace betahat
