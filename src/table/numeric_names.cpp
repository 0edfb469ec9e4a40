#include "table/numeric_names.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "table/cell_reading.hpp"

namespace betahat {
namespace {

enum class Verdict { Data, Ambiguous, Names };

bool isRecentYear(double value) { return value >= 1900 && value <= 2100; }

// The row's values, if all are integers and they are its last cells.
std::span<const Cell> findIntegerTail(const SampleRow& row) {
  std::size_t first = row.extent;
  while (first > 0 && row.cells[first - 1].shape == Shape::Whole) --first;
  return std::span(row.cells).subspan(first, row.values == row.extent - first ? row.values : 0);
}

// 0 unless the cells are evenly spaced.
double findStep(std::span<const Cell> cells) {
  if (cells.size() < 2) return 0;
  const double step = cells[1].value - cells[0].value;
  const auto isUneven = [step](const Cell& a, const Cell& b) { return b.value - a.value != step; };
  return std::ranges::adjacent_find(cells, isUneven) == cells.end() ? step : 0;
}

/// How the numbers below a cell compare with it.
struct ColumnComparison {
  std::size_t count = 0;
  std::size_t integerCount = 0;
  /// Integers within a tenth of the cell's value, as other years would be.
  std::size_t similarCount = 0;
};

ColumnComparison compareWithColumn(const Region& region, std::size_t index, std::size_t column, double value) {
  ColumnComparison comparison;
  for (const SampleRow& below : std::span(region.rows).subspan(index + 1)) {
    if (column >= below.extent || !isValueClass(below.classes[column])) continue;
    const bool isInteger = below.cells[column].shape == Shape::Whole;
    ++comparison.count;
    comparison.integerCount += isInteger;
    comparison.similarCount +=
        below.cells[column].shape != Shape::Text && std::abs(below.cells[column].value - value) <= value / 10;
  }
  return comparison;
}

// Evidence: every value is a year, or the values count from 0 or 1, and the columns below hold nothing like them.
Verdict classifyIntegerRow(const Region& region, std::size_t index, std::size_t shift) {
  const SampleRow& row = region.rows[index];
  if (isYearSeries(row)) return isYearSeries(region.rows[index + 1]) ? Verdict::Data : Verdict::Names;
  if (region.recurs(index)) return Verdict::Data;
  const std::span<const Cell> tail = findIntegerTail(row);
  const bool isCounter =
      tail.size() > 2 && tail.size() < row.extent && findStep(tail) == 1 && (tail[0].value == 0 || tail[0].value == 1);

  std::vector<double> values;
  Verdict verdict = Verdict::Names;
  for (std::size_t i = 0; i < row.extent; ++i) {
    if (!isValueClass(row.classes[i])) continue;
    const Cell& cell = row.cells[i];
    const bool isPlausible = isCounter || (row.values > 1 ? isPlausibleYear(cell.value) : isRecentYear(cell.value));
    if (cell.shape != Shape::Whole || !isPlausible) return Verdict::Data;
    values.push_back(cell.value);
    const ColumnComparison below = compareWithColumn(region, index, i + shift, cell.value);
    if (isCounter ? 2 * below.integerCount >= below.count : 2 * below.similarCount > below.count) return Verdict::Data;
    if (!isCounter && below.similarCount > 0 && below.integerCount > 0) verdict = Verdict::Ambiguous;
  }
  if (!std::ranges::is_sorted(values) && !std::ranges::is_sorted(values, std::greater())) return Verdict::Data;
  // With no label and numbers like it below, a row of numbers is data.
  const bool hasLabel = row.values < row.extent || shift > 0;
  return verdict == Verdict::Ambiguous && (!hasLabel || !std::ranges::all_of(values, isRecentYear)) ? Verdict::Data
                                                                                                    : verdict;
}

// `($1000)`, `(000s)`, `1000 t` or `(2015 $)`: a power of ten, or a year in brackets, with something around it.
bool isScale(const Cell& cell) {
  if (cell.shape != Shape::Text) return false;
  std::string digits;
  for (const char c : cell.text) {
    if (isDigit(c)) digits += c;
  }
  const bool isPowerOfTen = digits.size() > 1 && digits[0] <= '1' && digits.find_first_not_of('0', 1) == digits.npos;
  const bool hasCents = cell.text.find(".00") != cell.text.npos && cell.text.find(".000") == cell.text.npos;
  return (isPowerOfTen && !hasCents) ||
         (isBracketed(cell.text) && digits.size() == 4 && isRecentYear(makeCell(digits).value));
}

// `(1)`, `(2)`, `(3)`, as official tables number their columns.
bool numbersColumnsInBrackets(const SampleRow& row) {
  std::size_t count = 0;
  const auto isNext = [&](const Cell& cell) {
    return cell.text.empty() || cell.text == concat({"(", std::to_string(++count), ")"});
  };
  return std::ranges::all_of(row.cells, isNext) && count > 1;
}

// Evidence: below a header, every value is a scale in a notation that its column does not use, and any text is a unit.
bool isScaleRow(const Region& region, std::size_t index) {
  const SampleRow& row = region.rows[index];
  if (index == 0 || region.rows[index - 1].values > 0 || row.extent > region.width) return false;
  if (numbersColumnsInBrackets(row)) return true;
  for (std::size_t i = 0; i < row.extent; ++i) {
    const std::string_view text = row.cells[i].text;
    if (row.classes[i] == CellClass::Text && !region.holdsValues(i) && !isUnitText(text)) return false;
    if (!isValueClass(row.classes[i])) continue;
    const auto hasSameNotation = [&](const SampleRow& below) {
      if (i >= below.extent || below.cells[i].shape != Shape::Text || !isValueClass(below.classes[i])) return false;
      // `($100)` alone may be a loss among amounts in dollars.
      const std::string_view other = below.cells[i].text;
      const bool mayBeLoss = row.filled == 1 && containsAny(text, "$") && containsAny(other, "$");
      return isDigit(text.front()) || other.front() == text.front() || mayBeLoss;
    };
    if (!isScale(row.cells[i]) || std::any_of(region.rows.begin() + index + 1, region.rows.end(), hasSameNotation))
      return false;
  }
  return true;
}

// Whether the line above already names every column that this one would.
bool isBelowNames(const Region& region, std::size_t index, std::size_t shift) {
  for (std::size_t i = index; i-- > 0;) {
    const SampleRow& above = region.rows[i];
    const auto aboveShift = region.findShift(i);
    const bool isFull = aboveShift && above.filled + *aboveShift >= region.rows[index].extent + shift;
    if (isFull && !above.isComment && region.countLabels(i) > 0)
      return !region.rows[index].afterBlank || i + 1 < index || !containsAny(above.line, " ");
  }
  return false;
}

}  // namespace

bool isYearSeries(const SampleRow& row) {
  const std::span<const Cell> tail = findIntegerTail(row);
  const double step = findStep(tail);
  if (step == 0 || tail.size() == row.extent || !isPlausibleYear(tail.front().value) ||
      !isPlausibleYear(tail.back().value))
    return false;
  return std::abs(step) == 1 || (tail.size() > 2 && (step == 2 || step == 5 || step == 10));
}

std::optional<std::size_t> reclassifyNumericNames(Region& region, std::size_t rowLimit) {
  for (std::size_t index = 0; index < rowLimit && index + 1 < region.rows.size(); ++index) {
    SampleRow& row = region.rows[index];
    const auto shift = region.findShift(index);
    if (row.values == 0 || !shift || row.isComment) continue;
    const SampleRow& next = region.rows[index + 1];
    // Above a line of words, the row is a key and its value.
    const bool isAboveData = (next.values > 0 || isUnitsRow(next)) && (!next.afterBlank || row.values > 1);
    Verdict verdict = Verdict::Data;
    if (isScaleRow(region, index)) {
      verdict = Verdict::Names;
      row.hasScales = true;
    } else if (isAboveData && !isBelowNames(region, index, *shift)) {
      verdict = classifyIntegerRow(region, index, *shift);
    }
    if (verdict == Verdict::Names) {
      std::ranges::replace_if(row.classes, isValueClass, CellClass::Text);
      row.values = 0;
      row.hasNumericNames = true;
    } else if (region.countLabels(index) == 0 && *shift == 0) {
      return verdict == Verdict::Ambiguous ? std::optional(index) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace betahat
