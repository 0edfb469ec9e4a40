#include "table/footer.hpp"

#include <algorithm>

#include "table/sample.hpp"

namespace betahat {
namespace {

constexpr std::size_t kMostLines = 50;

// Removes the last line that has anything on it, and returns it.
std::string_view takeLastLine(std::string_view& text) {
  while (!text.empty() && isLineEnd(text.back())) text.remove_suffix(1);
  const std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
  text.remove_suffix(line.size());
  return line;
}

bool endsInBlankLine(std::string_view text, char delimiter) {
  if (text.ends_with("\r\n")) text.remove_suffix(1);
  if (!text.empty()) text.remove_suffix(1);
  while (!text.empty() && (text.back() == delimiter || text.back() == ' ')) text.remove_suffix(1);
  return !text.empty() && isLineEnd(text.back());
}

// Nothing for a line without cells.
std::optional<SampleRow> splitLine(RowReader& reader) {
  if (!reader.next() || isBlank(reader.cells()) || isRule(reader.line())) return std::nullopt;
  return SampleRow(reader, {});
}

std::string_view labelOf(const SampleRow& row) {
  std::string_view label = std::ranges::find_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); })->text;
  while (label.starts_with('*')) label.remove_prefix(1);
  while (label.ends_with('*') || label.ends_with(':') || label.ends_with('.')) label.remove_suffix(1);
  return label;
}

// Evidence: text over every column of values, or another count of cells, with no value and no cell repeated.
bool isOtherHeader(const SampleRow& row, const Layout& layout, bool hasTitle) {
  if (row.values > 0 || row.filled < 2 || row.isComment || row.hasRepeats()) return false;
  if (!fitsWidth(row.cells, layout.width)) return true;
  // One word among numbers is likelier a faulty cell.
  const std::size_t labelCount = compareClasses(row.classes, layout.classes).conflictCount;
  return labelCount == layout.valueColumns && (labelCount > 1 || hasTitle);
}

// A title that comes again, or says so, marks a new page of the same table.
bool isPageBreak(std::string_view line, const Layout& layout) {
  const std::string lowerCase = foldCase(line);
  return layout.preamble.find(trimmed(line)) != std::string_view::npos ||
         lowerCase.find("continued") != lowerCase.npos || prefixAmong(trimmed(line), "page |") > 0;
}

std::size_t countRowsUntilBlank(RowReader& reader) {
  std::size_t count = 0;
  while (reader.next() && !isBlank(reader.cells())) ++count;
  return count;
}

}  // namespace

void removeFootnotes(Layout& layout) {
  std::string_view above = layout.body;
  const bool spaced = layout.dialect.delimiter == ' ';
  const Dialect words{Split::Words};
  for (std::size_t lines = 0; lines < kMostLines && !above.empty(); ++lines) {
    const std::string_view line = takeLastLine(above);
    if (std::ranges::count(line, '"') % 2 != 0) break;  // It may end a cell from the line before.
    RowReader reader(line, spaced ? words : layout.dialect);
    const auto row = splitLine(reader);
    if (!row) continue;
    const bool fits = fitsWidth(row->cells, layout.width);
    const bool marked = isFootnote(line) && (!fits || !row->isComment || row->values == 0);
    const std::string_view label = labelOf(*row);
    const bool prose = layout.valueColumns > 0 && layout.width > 1 && row->classes[0] != CellClass::Number &&
                       (spaced ? row->values == 0 && !fits
                               : row->values == 0 && row->filled == 1 && row->classes[0] == CellClass::Text);
    if (!marked && !prose) break;
    // A lone word or name may be a row that has lost its numbers, unless it stands apart.
    const bool sentence = layout.classes[0] == CellClass::Number || line.starts_with('*') ||
                          std::ranges::count(spaced ? trimmed(line) : label, ' ') >= 4 ||
                          line.find(": ") != std::string_view::npos;
    if (marked || (sentence && !fits) || endsInBlankLine(above, layout.dialect.delimiter)) layout.body = above;
  }
}

Section classifySection(std::string_view text, const Layout& layout, const LayoutOptions& options) {
  RowReader reader(text, layout.dialect);
  const char* const start = text.data();
  Section section{.kind = SectionKind::SameTable, .end = start};
  bool hasTitle = false;
  bool startsWithWords = false;
  while (layout.valueColumns > 0 && reader.next()) {
    if (isBlank(reader.cells()) || isRule(reader.line())) continue;
    const SampleRow row(reader, options);
    const ClassAgreement agreement = compareClasses(row.classes, layout.classes);
    const bool isFirst = section.end == start;
    section.end = row.rest.data();
    const bool isRepeatedHeader = layout.hasHeader() && row.line == layout.header.line;
    if (agreement.isData() && !isRepeatedHeader) {
      if (section.kind != SectionKind::SameTable) section.rowCount = 1 + countRowsUntilBlank(reader);
      return section;
    }
    if (isFirst)
      startsWithWords = agreement.matchCount == 0 && (agreement.conflictCount > 0 || row.values == 0) &&
                        !row.hasMistypedNumber() && !isRepeatedHeader;
    if (isRepeatedHeader) {
      if (hasTitle) section.kind = SectionKind::TableWithSameHeader;
    } else if (isOtherHeader(row, layout, hasTitle) && section.kind == SectionKind::SameTable &&
               (isFirst || hasTitle)) {
      section.kind = SectionKind::OtherTable;
    } else if (!row.isComment && (isFirst || hasTitle)) {
      hasTitle = !isPageBreak(row.line, layout);
    }
  }
  // No row of data follows.
  if (startsWithWords || section.kind != SectionKind::SameTable) section.kind = SectionKind::Footer;
  return section;
}

}  // namespace betahat
