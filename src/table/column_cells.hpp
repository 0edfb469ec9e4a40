#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "table/cell.hpp"
#include "table/table.hpp"
#include "table/text_pool.hpp"

namespace betahat {

/// The cells of one column as they were met. Plain numbers are kept as values. Any other cell is kept as the index of
/// its text, in the spare bits of a NaN, so that each distinct text is interpreted once.
class ColumnCells {
 public:
  /// With `spelled`, plain numbers are kept as text too.
  ColumnCells(std::size_t mostRows, bool spelled, bool fillsDittoMarks)
      : values_(new double[mostRows]), spelled_(spelled), fillsDittoMarks_(fillsDittoMarks) {}

  [[gnu::always_inline]] void add(const Cell& cell) {
    if (cell.shape < firstSlowShape_) return addNumber(cell);
    if (cell.shape == Shape::Text || spelled_) return addText(cell.text);
    spellingTraits_ |= cell.computeSpellingTraits();
    addNumber(cell);
    if (rowCount_ == kFactorTestRow && !hasFewValues()) firstSlowShape_ = Shape::Text;
  }
  /// Adds each cell to its column, unless that is null.
  static void addRow(const Cell* cells, std::span<ColumnCells* const> columns);

  std::size_t rowCount() const { return rowCount_; }
  std::size_t plainCount(Shape shape) const { return plainCounts_[static_cast<std::size_t>(shape)]; }
  std::size_t plainCount() const { return rowCount_ - textCount_; }
  /// The union of the plain numbers' SpellingTraits, or 0 once there are too many values for a factor.
  std::uint64_t spellingTraits() const { return firstSlowShape_ == Shape::Whole ? spellingTraits_ : 0; }
  /// Whether a factor may have a level for each distinct value.
  bool hasFewValues() const;
  /// How many cells were ditto marks, and were taken as the cell above.
  std::size_t dittoCount() const { return dittoCount_; }
  /// A cell that is not a plain number is a NaN.
  std::span<const double> values() const { return {values_.get(), rowCount_}; }
  const TextPool& texts() const { return texts_; }
  /// How many cells have that text.
  std::size_t countOf(std::size_t text) const { return counts_[text]; }

  /// The index of the row's text, unless it is a plain number.
  std::optional<std::uint32_t> textAt(std::size_t row) const {
    const auto bits = std::bit_cast<std::uint64_t>(values_[row]);
    if ((bits & kTextBits) != kTextBits) return std::nullopt;
    return static_cast<std::uint32_t>(bits);
  }

  /// Gives up the values, with each text replaced by its entry in `valueOfText`.
  Numbers takeValues(const std::vector<double>& valueOfText);

 private:
  static constexpr std::uint64_t kTextBits = 0x7FF8'0000'0000'0000;

  static constexpr std::size_t kFactorTestRow = 4096;

  void addNumber(const Cell& cell) {
    ++plainCounts_[static_cast<std::size_t>(cell.shape)];
    values_[rowCount_++] = cell.value;
  }
  void addText(std::string_view text);
  void repeatLastCell();

  Numbers values_;
  bool spelled_;
  /// Cells of earlier shapes need only be stored. There are none while the column is spelled, or may be a factor.
  Shape firstSlowShape_ = Shape::Whole;
  bool fillsDittoMarks_;

  std::uint64_t spellingTraits_ = 0;
  std::size_t dittoCount_ = 0;
  std::size_t rowCount_ = 0;
  std::array<std::size_t, static_cast<std::size_t>(Shape::Text)> plainCounts_{};
  std::size_t textCount_ = 0;
  TextPool texts_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace betahat
