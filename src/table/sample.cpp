#include "table/sample.hpp"

#include <algorithm>

#include "table/cell_reading.hpp"
#include "table/suffixes.hpp"
#include "table/text_pool.hpp"

namespace betahat {

CellClass classOf(const Cell& cell, const ReadOptions& options) {
  if (cell.shape != Shape::Text) return CellClass::Number;
  if (cell.text.empty()) return CellClass::Empty;
  switch (readCell(cell.text, options).meaning) {
    case Meaning::Number:
      return CellClass::Number;
    case Meaning::Measure:
      return CellClass::Measure;
    case Meaning::Date:
      return CellClass::Date;
    case Meaning::Text:
      return CellClass::Text;
    default:
      return CellClass::Missing;
  }
}

ClassAgreement compareClasses(std::span<const CellClass> row, std::span<const CellClass> columns) {
  ClassAgreement agreement;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    if (!isValueClass(columns[i]) || row[i] <= CellClass::Missing) continue;
    const bool isMatch = isValueClass(row[i]) && (row[i] == CellClass::Date) == (columns[i] == CellClass::Date);
    ++(isMatch ? agreement.matchCount : agreement.conflictCount);
  }
  return agreement;
}

SampleRow::SampleRow(const RowReader& reader, const LayoutOptions& options)
    : line(reader.line()),
      rest(reader.rest()),
      cells(reader.cells().begin(), reader.cells().end()),
      classes(cells.size()) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    classes[i] = classOf(cells[i], options);
    if (classes[i] == CellClass::Empty) continue;
    // Between spaces, a time may be the second half of a timestamp.
    if (classes[i] == CellClass::Measure && i > 0 && classes[i - 1] == CellClass::Date &&
        reader.dialect().delimiter == ' ' && containsAny(cells[i].text, ":"))
      classes[i] = CellClass::Text;
    ++filled;
    values += isValueClass(classes[i]);
    extent = i + 1;
  }
  // `#N/A` may start a row of data.
  const bool mayBeComment = !cells.empty() && (classes[0] == CellClass::Text || options.commentPrefix[0] != '#');
  isComment = mayBeComment && trimmed(line).starts_with(options.commentPrefix);
}

bool SampleRow::hasRepeats() const {
  TextPool texts;
  for (const Cell& cell : cells) {
    if (!cell.text.empty()) texts.add(cell.text);
  }
  return texts.size() < filled;
}

bool SampleRow::hasMistypedNumber() const {
  return std::ranges::any_of(cells,
                             [](const Cell& cell) { return containsAny(cell.text.substr(0, 1), "0123456789<>"); });
}

Sample::Sample(std::string_view text, const Dialect& dialect, const LayoutOptions& options) : reader(text, dialect) {
  // Enough rows with values to outweigh any preamble, and fewer where they are very wide.
  constexpr std::size_t kMostRows = 1000;
  constexpr std::size_t kMostCells = 100'000;
  const std::size_t enough = dialect.split == Split::Delimited ? 16 : 200;
  std::size_t cellCount = 0;
  std::size_t alike = 0;
  bool afterBlank = false;
  rows.reserve(32);
  while (alike < enough && rows.size() < kMostRows && (cellCount < kMostCells || rows.size() < 8) && reader.next()) {
    const bool blank = isBlank(reader.cells());
    if (!blank && !isRule(reader.line())) {
      SampleRow& row = rows.emplace_back(reader, options);
      row.afterBlank = afterBlank;
      cellCount += row.cells.size();
      // Pairs may be the keys and values of a preamble, so they count for less.
      if (row.values > 0 && !row.isComment) alike += !row.mayBeKeyAndValue() || rows.size() % 4 == 0;
    }
    afterBlank = blank;
  }
}

bool isBlank(std::span<const Cell> cells) {
  return std::ranges::all_of(cells, [](const Cell& cell) { return cell.text.empty(); });
}

bool hasNoCells(std::string_view text) { return text.find_first_not_of(",;|\t\r\n\" ") == std::string_view::npos; }

bool isRule(std::string_view line) {
  if (line.empty() || isDigit(line.back())) return false;
  line = trimmed(line);
  if (line.starts_with("```") || line.starts_with("~~~")) return true;
  const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (line.find_first_not_of("-=_+|:,; \t─━═┼┬┴├┤┌┐└┘") != std::string_view::npos) return false;
  // Single dashes are missing values, except between a Markdown table's bars.
  return has("--") || has("==") || has("__") || has(":-") || has("-:") || has("\xE2") || has("|-|") ||
         line.starts_with("| - |");
}

bool isBracketed(std::string_view text) {
  return prefixAmong(text, "(|[|<|") > 0 && text.find_last_of(")]>") == text.size() - 1;
}

bool isUnitText(std::string_view text) {
  return isBracketed(text) || (text.size() <= 10 && containsAny(text, "/%\xC2")) || isKnownUnit(text) ||
         prefixAmong(text, "deg |per |") > 0;
}

bool isUnitsRow(const SampleRow& row) {
  const auto dash = [](const Cell& cell) { return cell.text == "-" || cell.text.empty(); };  // No unit.
  if (row.values > 0) return false;
  if (row.hasScales || std::ranges::all_of(row.cells, dash)) return true;
  std::size_t units = 0;
  for (std::size_t i = 0; i < row.cells.size(); ++i)
    units += row.classes[i] == CellClass::Text && isUnitText(row.cells[i].text);
  return 2 * units > static_cast<std::size_t>(std::ranges::count(row.classes, CellClass::Text));
}

bool isFootnote(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('"')) line.remove_prefix(1);
  const std::size_t word = prefixAmong(line, "sources|source|notes|note|quelle|fuente|fonte|");
  if (word > 0) return trimmed(line.substr(word)).starts_with(':');
  const bool count = (line.starts_with('[') || line.starts_with('(')) && line.find(" rows") != std::string_view::npos;
  return count || line == ">" || prefixAmong(line, "# |©|") > 0;
}

}  // namespace betahat
