// Part of stage 2: rows of totals and other statistics, above, among or below the data, found by their arithmetic.
#pragma once

#include <cstddef>
#include <vector>

#include "table/table.hpp"

namespace betahat {

/// Ascending indexes of rows.
struct SummaryRows {
  std::vector<std::size_t> confirmed;
  /// They may be summaries or data.
  std::vector<std::size_t> ambiguous;
  /// They are labelled as summaries, but their numbers disagree.
  std::vector<std::size_t> labelled;
};

/// What is known of the rows at one end of the table.
struct TableEnd {
  /// The caller chose this end, so its last row is data.
  bool isFixed = false;
  /// How many rows lie beyond the last empty line or rule; 0 if there is none.
  std::size_t separatedRowCount = 0;
};

SummaryRows findSummaryRows(const std::vector<Column>& columns, TableEnd top, TableEnd bottom);

}  // namespace betahat
