#include "table/subheaders.hpp"

#include <algorithm>

namespace betahat {
namespace {

bool isAnswerKind(std::string_view text) { return isAmong(text, "response|open-ended response|"); }

bool isDescription(std::string_view text) {
  return (text.size() > 3 && text.ends_with('?')) || text.starts_with("{\"") || std::ranges::count(text, ' ') >= 3;
}

std::string_view getText(const SampleRow& row, std::size_t column) {
  return column < row.extent ? row.cells[column].text : std::string_view();
}

// No cell may be valid in its column: no value, and no text that the rows below have too.
bool hasNoData(const Region& region, std::size_t index) {
  const SampleRow& row = region.rows[index];
  if (row.values > 0 || region.recurs(index)) return false;
  return region.countLabels(index) > 0 || isSurveyAnswerRow(row) ||
         std::ranges::count(row.classes, CellClass::Text) == 0;
}

// A row of data with words for its numbers would still have its identifier or date.
bool lacksKey(const Region& region, std::size_t index) {
  const SampleRow& row = region.rows[index];
  if (region.countLabels(index) == 0 || row.hasMistypedNumber() || region.findShift(index) != 0) return false;
  if (region.holdsValues(0))
    return region.valueColumnCount > 1 &&
           (row.classes[0] == CellClass::Empty || region.countLabels(index) == region.valueColumnCount);
  const auto hasKey = [](const SampleRow& below) { return below.values == 0 || below.classes[0] != CellClass::Empty; };
  return row.classes[0] == CellClass::Empty && region.classes[0] == CellClass::Text &&
         std::all_of(region.rows.begin() + index, region.rows.end(), hasKey);
}

bool areComplementary(const SampleRow& upper, const SampleRow& lower) {
  bool hasUpperOnly = false;
  bool hasLowerOnly = false;
  for (std::size_t i = 0; i < std::max(upper.extent, lower.extent); ++i) {
    hasUpperOnly |= getText(lower, i).empty() && !getText(upper, i).empty();
    hasLowerOnly |= getText(upper, i).empty() && !getText(lower, i).empty();
  }
  return hasUpperOnly && hasLowerOnly && upper.filled > 1 && upper.values == 0 && !upper.isComment &&
         !lower.afterBlank && upper.cells.size() == lower.cells.size();
}

}  // namespace

bool isDescriptionRow(const SampleRow& row) {
  return row.values == 0 &&
         2 * static_cast<std::size_t>(std::ranges::count_if(row.cells, isDescription, &Cell::text)) >= row.filled;
}

bool isSurveyAnswerRow(const SampleRow& row) {
  return row.values == 0 && row.classes[0] == CellClass::Empty &&
         std::ranges::any_of(row.cells, isAnswerKind, &Cell::text);
}

std::size_t findFirstRowAfterSubheaders(const Region& region, std::size_t headerIndex) {
  constexpr std::size_t kMaxSubheaderCount = 12;
  const std::size_t end = std::min(headerIndex + 1 + kMaxSubheaderCount, region.rows.size() - 1);
  std::size_t first = headerIndex + 1;
  // A row with no evidence of its own counts if it lies above one that has some.
  for (std::size_t i = first; i < end && hasNoData(region, i); ++i) {
    const SampleRow& row = region.rows[i];
    const bool describes =
        std::ranges::any_of(row.cells, isDescription, &Cell::text) && region.countLabels(i) == region.valueColumnCount;
    if (isUnitsRow(row) || row.hasNumericNames || describes || isSurveyAnswerRow(row) || lacksKey(region, i))
      first = i + 1;
  }
  return first;
}

void mergeHeaderTiers(const Region& region, Header& header) {
  const std::size_t index = header.startIndex;
  const bool hasUpperTier = index > 0 && areComplementary(region.rows[index - 1], region.rows[index]);
  const bool hasLowerTier =
      header.dataIndex > index + 1 && areComplementary(region.rows[index], region.rows[index + 1]);
  if (!hasUpperTier && !hasLowerTier) return;
  header.startIndex -= hasUpperTier;
  const SampleRow& upper = region.rows[header.startIndex];
  const SampleRow& lower = region.rows[header.startIndex + 1];
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    // An upper cell that spans several columns names their group, and the lower cells name its members.
    const bool isInGroup =
        getText(upper, i).empty() || (getText(upper, i + 1).empty() && !getText(lower, i + 1).empty());
    const bool usesLower =
        !getText(lower, i).empty() && !isAnswerKind(getText(lower, i)) && (hasUpperTier || isInGroup);
    header.names[i] = getText(usesLower ? lower : upper, i);
  }
}

}  // namespace betahat
