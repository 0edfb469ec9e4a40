// From cells to typed columns, whether the cells come from a text or from JavaScript's strings.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/column_cells.hpp"
#include "table/conventions.hpp"
#include "table/table.hpp"

namespace betahat {

struct ColumnPlan {
  std::string name;
  std::optional<ColumnKind> kind;
  /// A guess, which only saves time.
  bool likelyText = false;
  /// The levels of a fitted model.
  const std::vector<std::string>* levels = nullptr;
};

class CellSource {
 public:
  virtual ~CellSource() = default;
  virtual std::size_t mostRows() const = 0;
  /// Adds every row's cells to those columns that are not null. It is called again for columns whose numbers turn out
  /// to be needed as they were spelled.
  virtual void fill(std::span<ColumnCells* const> columns) = 0;
};

/// `delimiter` is a hint at the decimal mark, or 0.
std::vector<Column> readColumns(CellSource& source, const std::vector<ColumnPlan>& plans, const ReadOptions& options,
                                char delimiter, const FormatEvidence& otherColumns = {});

/// Reads one column, in which a NUL ends every cell.
Column readCells(std::string_view cells, const ColumnPlan& plan, const ReadOptions& options,
                 const FormatEvidence& otherColumns = {});

/// Adds what such a column shows of its table's format.
void addFormatEvidence(std::string_view cells, FormatEvidence& evidence);

}  // namespace betahat
