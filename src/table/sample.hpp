// The first rows of a text under one dialect, and tests of what a row is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/row_reader.hpp"
#include "table/table.hpp"

namespace betahat {

/// The caller's options, and what the steps before the layout have found.
struct LayoutOptions : ReadOptions {
  std::string_view commentPrefix = "#";
  /// The start of the line `lines.first`, or null.
  const char* firstRow = nullptr;
};

enum class CellClass : std::uint8_t { Empty, Missing, Number, Measure, Date, Text };

constexpr bool isValueClass(CellClass own) { return own > CellClass::Missing && own < CellClass::Text; }

CellClass classOf(const Cell& cell, const ReadOptions& options);

/// Counts of a row's cells in the columns of values: those of the column's class, and those of another.
struct ClassAgreement {
  std::size_t matchCount = 0;
  std::size_t conflictCount = 0;

  bool isData() const { return matchCount > conflictCount; }
  bool isCleanData() const { return matchCount > 0 && conflictCount == 0; }
};

ClassAgreement compareClasses(std::span<const CellClass> row, std::span<const CellClass> columns);

struct SampleRow {
  SampleRow(const RowReader& reader, const LayoutOptions& options);

  bool hasRepeats() const;
  /// Like `Year,2024`.
  bool mayBeKeyAndValue() const { return filled <= 2 && classes[0] == CellClass::Text; }
  /// A cell starts as `12..5` or `<5` does.
  bool hasMistypedNumber() const;

  std::string_view line;
  /// The text after this row.
  std::string_view rest;
  std::vector<Cell> cells;
  std::vector<CellClass> classes;
  /// Counts of cells: those that are not empty, and those that are numbers or dates.
  std::size_t filled = 0;
  std::size_t values = 0;
  /// The number of cells up to the last that is not empty.
  std::size_t extent = 0;
  bool afterBlank = false;
  bool isComment = false;
  /// Numbers in the row were found to be names or units; and of those, scales such as `($1000)`.
  bool hasNumericNames = false;
  bool hasScales = false;
};

struct Sample {
  Sample(std::string_view text, const Dialect& dialect, const LayoutOptions& options);

  RowReader reader;
  /// Without blank rows and rules.
  std::vector<SampleRow> rows;
};

/// Empty, or separators alone.
bool isBlank(std::span<const Cell> cells);

bool hasNoCells(std::string_view text);

/// Whether a row has one cell for each column, apart from empty ones at its end.
inline bool fitsWidth(std::span<const Cell> cells, std::size_t width) {
  while (cells.size() > width && cells.back().text.empty()) cells = cells.first(cells.size() - 1);
  return cells.size() == width;
}

/// A line drawn with characters, such as `|---|--:|` or `=====`, or the fence of a block of code.
bool isRule(std::string_view line);

bool isBracketed(std::string_view text);

/// `(kg)`, `cm`, `<dbl>` and the like.
bool isUnitText(std::string_view text);

/// No value, and units in most cells that are filled.
bool isUnitsRow(const SampleRow& row);

/// A line such as `Source: …`, or what a console prints below a table.
bool isFootnote(std::string_view line);

}  // namespace betahat
