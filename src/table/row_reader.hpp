// Splits text into rows of cells.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "table/cell.hpp"

namespace betahat {

/// Places in a line, counted in characters.
struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;
};

enum class Split {
  /// At a delimiter, with quotes as RFC 4180 has them.
  Delimited,
  /// At any spaces or tabs.
  Words,
  /// At a tab or at two spaces.
  WideGaps,
  /// By place in the line.
  FixedWidth,
  /// At spaces, except those inside a label, a date or an amount: `New York $ 8.30 41`.
  Labels,
  /// One cell a line.
  None,
};

struct Dialect {
  Split split = Split::Delimited;
  char delimiter = ' ';
  /// For fixed widths.
  std::vector<Extent> columns;
  /// For fixed widths: a line that stops early has empty cells, rather than too few.
  bool openEnded = false;
  /// Otherwise a quote is a character like any other.
  bool hasQuoting = true;
};

class RowReader {
 public:
  RowReader(std::string_view text, const Dialect& dialect) : text_(text), rest_(text), dialect_(dialect) {}

  /// Moves to the next row, if there is one.
  bool next();
  /// Their texts last as long as the reader. Past the limit on columns, the row is cut short.
  std::span<const Cell> cells() const { return {cells_.data(), count_}; }
  /// The row as it stands in the text, without its line end.
  std::string_view line() const { return line_; }
  std::string_view rest() const { return rest_; }
  /// A cell starts with a quote that nothing closes.
  bool hasOpenQuote() const { return openQuote_; }
  /// A cell in quotes goes on past the end of a line.
  bool spansLines() const { return spansLines_; }
  const Dialect& dialect() const { return dialect_; }

 private:
  [[gnu::always_inline]] Cell& newCell() {
    if (count_ == cells_.size()) makeRoom();
    return cells_[count_++];
  }
  void makeRoom();
  void splitDelimited();
  const char* readTextCell(const char* start, const char* end, Cell& cell);
  bool hasOnlyDittoMarks() const;
  const char* readQuoted(const char* quote, const char* end, Cell& cell);
  void splitSpaced();
  void placeInColumns();

  std::string_view text_;
  std::string_view rest_;
  const Dialect& dialect_;
  std::string_view line_;
  std::vector<Cell> cells_;
  std::size_t count_ = 0;
  std::size_t previousCount_ = 0;
  bool openQuote_ = false;
  bool spansLines_ = false;
  /// Whether the row's quotes are ditto marks, once that has been asked.
  std::optional<bool> hasDittoMarks_;
  /// Cells without their escapes, each at the offset that it has in the text.
  std::unique_ptr<char[]> unescaped_;
};

}  // namespace betahat
