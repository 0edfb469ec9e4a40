// What a row's cells other than its numbers say about whether it is a summary.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "table/table.hpp"

namespace betahat {

/// In ascending order of strength.
enum class LabelKind {
  /// Numbers alone.
  None,
  /// Text, as any row may have.
  Text,
  /// The row's first cell is empty, or is text in a column of numbers or dates; or the row stands apart.
  Irregular,
  /// A word for a statistic, in a language that is listed.
  Statistic,
  Mean,
  Sum,
};

struct RowLabel {
  LabelKind kind = LabelKind::None;
  std::string_view text;

  bool namesStatistic() const { return kind >= LabelKind::Statistic; }
};

RowLabel findRowLabel(const std::vector<Column>& columns, std::size_t row);

}  // namespace betahat
