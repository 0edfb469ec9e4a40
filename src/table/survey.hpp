// What a column's cells say about its kind and spelling.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "table/cell_reading.hpp"
#include "table/column_cells.hpp"
#include "table/second_readings.hpp"

namespace betahat {

/// Counts of cells by which of the two CellReading::values they allow.
struct Votes {
  std::array<std::size_t, 2> only{};
  /// Cells that allow both, with different results.
  std::size_t either = 0;

  /// The reading that more cells insist on.
  std::optional<std::size_t> winner() const;
};

struct Survey {
  ColumnKind kind = ColumnKind::Numeric;
  /// One for each distinct text.
  std::vector<CellReading> readings;
  Votes votes;
  /// Of the numbers that allow either reading, those like `1.234`; the rest are like `1,234`.
  std::size_t eitherWithPoint = 0;
  /// Some cell has both marks, as `1.234,5` has.
  bool bothMarks = false;
  bool dottedDates = false;
  /// The commonest unit or currency.
  std::string_view unit;
  /// The numbers have a unit such as `kg`, which each must then have.
  bool measured = false;
  bool hasShortYears = false;
  bool hasScaledNumbers = false;
  bool hasFlaggedNumbers = false;
  Suspicion thousands = Suspicion::None;
  Suspicion codeLists = Suspicion::None;
  /// The survey is not complete until the plain numbers have been read again as text.
  bool needsSpelling = false;
};

/// The survey holds views of the cells' texts. `kind` is given where it is not to be inferred.
Survey surveyColumn(const ColumnCells& cells, std::optional<ColumnKind> kind, const ReadOptions& options);

}  // namespace betahat
