// What reading takes and gives. src/js/types/table.ts describes the same for users.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "table/data_source.hpp"

namespace betahat {

enum class DecimalMark { Point, Comma };
enum class DateOrder { DayFirst, MonthFirst, YearFirst };

/// How cells are spelled. What is absent is inferred, or did not matter.
struct CellFormat {
  std::optional<DecimalMark> decimal;
  std::optional<DateOrder> dateOrder;
  std::optional<bool> ignoreCase;
  /// Whether `5%` is 0.05 rather than 5.
  std::optional<bool> percentAsFraction;
  /// The unit or currency beside the numbers.
  std::string unit;
};

/// Line numbers from 1. What is 0 is inferred.
struct LineSelection {
  std::size_t header = 0;
  std::size_t first = 0;
  std::size_t last = 0;
};

struct ReadOptions {
  /// A space stands for any aligned or space-separated text.
  std::optional<char> delimiter;
  std::optional<bool> header;
  CellFormat format;
  std::vector<std::string> missing;
  std::vector<std::pair<std::string, ColumnKind>> kinds;
  /// The names of the columns to return, or empty for all.
  std::vector<std::string> columns;
  LineSelection lines;
  /// Whether a header that is one name short leaves out the first column's, rather than the last's.
  std::optional<bool> rowLabels;
  /// True also skips the rows that only may be summaries; false skips none.
  std::optional<bool> skipSummaryRows;
  /// `format` is that of a fitted column, so what it lacks was absent from that column.
  bool isFitted = false;
};

struct ColumnProblem {
  std::string code;
  std::string message;
  std::vector<std::size_t> rows;
  std::vector<std::string> cells;
  /// The option that settles an ambiguity.
  std::optional<std::string> option;
};

struct MissingMark {
  std::string text;
  std::size_t count = 0;
};

/// Not a vector, which would fill large columns with zeros first.
using Numbers = std::unique_ptr<double[]>;

struct Column {
  std::string name;
  ColumnKind kind = ColumnKind::Numeric;
  std::size_t rowCount = 0;
  Numbers values;
  std::vector<std::string> levels;
  CellFormat format;
  /// The order in which the dates are written, whether or not it had to be settled.
  std::optional<DateOrder> writtenOrder;
  /// The column's own cells allow two readings, so other columns may have a say.
  bool dependsOnOthers = false;
  /// The decimal point was a default: neither the column nor the table shows whether `1.234` has thousands.
  bool hasAssumedDecimal = false;
  bool rowLabels = false;
  std::optional<ColumnProblem> problem;
  /// Applies only where a model would turn the cells into levels.
  std::optional<ColumnProblem> factorProblem;
  std::vector<MissingMark> missing;
  Notes notes;

  bool isEmpty() const { return missing.size() == 1 && missing[0].text.empty() && missing[0].count == rowCount; }
};

struct Table {
  std::size_t rowCount = 0;
  std::vector<Column> columns;
  char delimiter = ',';
  bool header = false;
  /// About the layout. Each column has its own.
  Notes notes;
};

}  // namespace betahat
