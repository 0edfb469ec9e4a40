#include "table/region.hpp"

#include <algorithm>
#include <array>

namespace betahat {
namespace {

std::size_t findCommonestWidth(const std::vector<SampleRow>& rows, std::size_t minWidth) {
  std::vector<std::size_t> weights;
  std::size_t best = 0;
  for (const SampleRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (width < minWidth) continue;
    weights.resize(std::max(weights.size(), width + 1));
    weights[width] += row.isComment ? 1 : row.values > 0 ? 200 : 50;
    if (weights[width] > weights[best]) best = width;
  }
  return best;
}

bool hasValues(const SampleRow& row) { return row.values > 0 && !row.isComment; }

}  // namespace

Region::Region(std::string_view text, const Dialect& dialect, const LayoutOptions& options)
    : dialect(dialect), sample(text, dialect, options), rows(sample.rows) {
  if (options.lines.last == 0) dropLaterTables();
  width = findCommonestWidth(rows, dialect.split == Split::None || options.delimiter ? 1 : 2);
  if (width == 0) return;
  if (dialect.split == Split::Delimited && options.header != false) padShortRows();
  classifyColumns();
}

// Evidence: a run of like rows with values, an empty line, then a line of words. The run is a preamble instead if
// much more follows it.
void Region::dropLaterTables() {
  constexpr std::size_t kMinRowCount = 3;
  std::size_t runLength = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (runLength >= kMinRowCount && rows[i].afterBlank && 2 * rows[i].values < rows[i].filled) {
      const std::size_t laterCount = std::count_if(rows.begin() + i, rows.end(), hasValues);
      const bool isLonger = rows[i - 1].mayBeKeyAndValue() ? laterCount >= runLength : laterCount > 2 * runLength;
      if (!isLonger) return static_cast<void>(rows.erase(rows.begin() + i, rows.end()));
    }
    const bool continuesRun = i > 0 && rows[i].cells.size() == rows[i - 1].cells.size();
    runLength = !hasValues(rows[i]) ? 0 : continuesRun ? runLength + 1 : 1;
  }
}

// Evidence: a line of names right above the values that is longer than some of their rows, and shorter than none.
// Body checks that the absent columns are mostly empty.
void Region::padShortRows() {
  const auto first = std::ranges::find_if(rows, hasValues);
  if (first == rows.begin() || first == rows.end() || first->afterBlank) return;
  const SampleRow& names = first[-1];
  const std::span<SampleRow> body(first, rows.end());
  const auto isLonger = [&](const SampleRow& row) { return row.cells.size() > names.cells.size(); };
  const bool hasEveryName = names.filled + (names.classes[0] == CellClass::Empty) == names.extent;
  if (names.isComment || names.extent <= width || !hasEveryName || std::ranges::any_of(body, isLonger)) return;
  hasOnlyShortRows =
      std::ranges::none_of(body, [&](const SampleRow& row) { return row.cells.size() == names.cells.size(); });
  for (SampleRow& row : body) {
    if (row.cells.size() < width && !hasValues(row)) continue;
    row.cells.resize(names.cells.size());
    row.classes.resize(names.cells.size(), CellClass::Empty);
  }
  width = names.cells.size();
}

// From the later rows, which are past any titles.
void Region::classifyColumns() {
  std::vector<std::array<std::size_t, 6>> counts(width);
  const auto isRegular = [&](const SampleRow& row) { return row.cells.size() == width; };
  const std::size_t regularCount = std::ranges::count_if(rows, isRegular);
  std::size_t seenCount = 0;
  std::size_t laterCount = 0;
  std::size_t fullCount = 0;
  for (const SampleRow& row : rows) {
    if (!isRegular(row) || ++seenCount <= regularCount / 2) continue;
    for (std::size_t i = 0; i < width; ++i) ++counts[i][static_cast<std::size_t>(row.classes[i])];
    ++laterCount;
    fullCount += row.extent == width;
    minExtent_ = std::min(minExtent_, row.extent);
  }
  isLastColumnFilled_ = 2 * fullCount > laterCount;
  classes.resize(width);
  for (std::size_t i = 0; i < width; ++i) {
    const auto* commonest =
        std::max_element(&counts[i][static_cast<std::size_t>(CellClass::Number)], counts[i].data() + 6);
    classes[i] = *commonest == 0 ? CellClass::Empty : static_cast<CellClass>(commonest - counts[i].data());
    valueColumnCount += holdsValues(i);
  }
}

bool Region::countsRows(std::size_t first) const {
  for (std::size_t i = first; i < std::min(first + 3, rows.size()); ++i) {
    const Cell& cell = rows[i].cells[0];
    const double start = rows[first].cells[0].value;
    if (cell.shape != Shape::Whole || (start != 0 && start != 1) || cell.value != start + (i - first)) return false;
  }
  return true;
}

bool Region::recurs(std::size_t index) const {
  const SampleRow& row = rows[index];
  for (std::size_t i = 0; i < std::min(row.extent, width); ++i) {
    if (row.classes[i] != CellClass::Text || holdsValues(i)) continue;
    for (const SampleRow& below : std::span(rows).subspan(index + 1)) {
      const bool isRepeatedHeader = valueColumnCount > 0 && below.line == row.line;
      if (i < below.extent && below.cells[i].text == row.cells[i].text && !isRepeatedHeader) return true;
    }
  }
  return false;
}

std::optional<std::size_t> Region::findShift(std::size_t index) const {
  const SampleRow& row = rows[index];
  const std::size_t count = row.cells.size();
  if (count >= width) return fits(row) ? std::optional<std::size_t>(0) : std::nullopt;
  // The data's rows end in a separator, and the header does not.
  if (!isLastColumnFilled_)
    return count >= minExtent_ && (count > 1 || width == 2) ? std::optional<std::size_t>(0) : std::nullopt;
  if (count + 1 != width || index + 1 == rows.size() || row.isComment) return std::nullopt;
  const bool isPhrase = count == 1 && containsAny(row.cells[0].text, " ") && !containsAny(row.line, "\"");
  const bool isApart = rows[index + 1].afterBlank && !countsRows(index + 1);
  return isPhrase || isApart ? std::nullopt : std::optional<std::size_t>(1);
}

std::size_t Region::countLabels(std::size_t index) const {
  const auto shift = findShift(index);
  const SampleRow& row = rows[index];
  std::size_t labelCount = 0;
  for (std::size_t i = 0; shift && i < row.extent; ++i) {
    const CellClass own = row.classes[i];
    const std::size_t column = i + *shift;
    if (!holdsValues(column) || own <= CellClass::Number || own == classes[column]) continue;
    // `3.9 p` is data if other cells of its column have a suffix too.
    const auto hasSuffix = [&](const SampleRow& below) {
      return column < below.extent && below.classes[column] == own;
    };
    labelCount += own != CellClass::Measure || std::none_of(rows.begin() + index + 1, rows.end(), hasSuffix);
  }
  return labelCount;
}

std::size_t Region::findFirstRow() const {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SampleRow& row = rows[i];
    if (row.isComment && (row.values == 0 || !fits(row) || countLabels(i) > 0)) continue;
    if (fits(row) || (2 * row.values >= row.filled && (row.values > 1 || row.classes[0] == CellClass::Number)))
      return i;
  }
  return 0;
}

}  // namespace betahat
