#include "table/body.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "table/footer.hpp"

namespace betahat {
namespace {

// Not as a rule or a comment does.
bool startsPlainly(std::string_view line) { return isAsciiLetter(line[0]) || isDigit(line[0]) || line[0] == '"'; }

}  // namespace

std::size_t findLineNumber(std::string_view text, std::string_view part) {
  return countLineEnds(text.substr(0, part.data() - text.data())) + 1;
}

std::string formatLine(std::string_view text, std::string_view part) {
  return concat({"line ", std::to_string(findLineNumber(text, part))});
}

Body::Body(std::string_view text, const Layout& layout, const LayoutOptions& options, std::size_t requiredWidth)
    : text_(text), layout_(layout), options_(options), requiredWidth_(requiredWidth) {
  mostRows_ = countLineEnds(layout.body) + 1;
  // With less than a byte for each cell, many lines may be empty. Counting without them is slower.
  if (mostRows_ > layout.body.size() / layout.width + 1) {
    mostRows_ = 1;
    for (std::string_view rest = layout.body; !rest.empty();) mostRows_ += !takeLine(rest).empty();
  }
  if (mostRows_ > limits::kCells / layout.width) {
    throw Error("too-large", concat({"The table has more than ", counted(limits::kCells, "cell"),
                                     ". Leave out some rows or columns."}));
  }
}

void Body::fill(std::span<ColumnCells* const> columns) {
  report = {};
  classifiedEnd_ = layout_.body.data();
  RowReader row(layout_.body, layout_.dialect);
  const std::size_t width = layout_.width;
  auto nextSummary = summaryRows.begin();
  std::size_t rowCount = 0;
  std::size_t gapIndex = 0;
  while (row.next()) {
    const std::span<const Cell> cells = row.cells();
    const std::string_view line = row.line();
    const bool plain = cells.size() == width && !cells[0].text.empty() && !row.hasOpenQuote() && !row.spansLines() &&
                       (cells[0].shape != Shape::Text || startsPlainly(line)) &&
                       (line.size() != layout_.header.line.size() || line[0] != layout_.header.line[0]);
    const Cell* aligned = cells.data();
    if (!plain) {
      if (isBlank(cells) && endsTable(row, rowCount)) return;
      if (isBlank(cells) || isRule(line)) {
        gapIndex = rowCount;
        continue;
      }
      aligned = alignRow(row);
      if (!aligned) continue;
    }
    if (gapIndex > 0) {
      report.lastRowAfterGap = std::exchange(gapIndex, 0);
      if (report.firstRowAfterGap == 0) report.firstRowAfterGap = rowCount;
    }
    if (nextSummary != summaryRows.end() && *nextSummary == rowCount) {
      ++nextSummary;
      report.summaries.add(line);
    } else {
      ColumnCells::addRow(aligned, columns);
    }
    ++rowCount;
  }
}

bool Body::endsTable(const RowReader& blankRow, std::size_t rowCount) {
  const std::string_view rest = blankRow.rest();
  if (rowCount == 0 || options_.lines.last > 0 || rest.data() <= classifiedEnd_) return false;
  const Section section = classifySection(rest, layout_, options_);
  classifiedEnd_ = section.end;
  if (section.kind == SectionKind::SameTable) return false;
  // A legend or a summary is short. A table that is not may be the one that the user means, or more of this one.
  if (section.rowCount >= (section.kind == SectionKind::TableWithSameHeader ? rowCount : 2 * rowCount + 1)) {
    const std::string last = std::to_string(findLineNumber(text_, blankRow.line()) - 1);
    throw Error(
        "bad-table",
        concat({"The text holds two tables: one of ", counted(rowCount, "row"), " that ends on line ", last,
                ", and one of ", counted(section.rowCount, "row"),
                " below it. Keep only the one that you need, or choose it with the option lines, such as { last: ",
                last, " }."}));
  }
  report.footer = rest;
  return true;
}

const Cell* Body::alignRow(const RowReader& reader) {
  const std::string_view line = reader.line();
  if (layout_.hasHeader() && layout_.valueColumns > 0 && line == layout_.header.line) {
    report.repeatedHeaders.add(line);
    return nullptr;
  }
  const std::span<const Cell> cells = reader.cells();
  const std::size_t width = layout_.width;
  const bool fits = fitsWidth(cells, width);
  if (const std::string_view start = trimmed(line); start.starts_with(options_.commentPrefix)) {
    // `#3` and `#N/A` may start a row of data.
    const SampleRow row(reader, options_);
    const bool isProse = start.substr(options_.commentPrefix.size()).starts_with(' ') && row.values == 0;
    if (row.isComment && (isProse || (!fits && 2 * row.values < row.filled))) {
      report.comments.add(line);
      return nullptr;
    }
  }
  checkQuotes(reader);
  // Where each row ends in a separator, one cell too many would fill the empty column that follows it.
  const bool spills = fits && cells.size() > width && layout_.hasHeader() && layout_.header.names[width - 1].empty() &&
                      !cells[width - 1].text.empty();
  if (fits && !spills) return cells.data();

  const SampleRow row(reader, options_);
  const bool isValid = compareClasses(row.classes, layout_.classes).conflictCount == 0;
  if (cells.size() < width ? isValid && padShortRow(row) : removeDoubledTabs(row)) return alignedCells_.data();
  // A cell too many among the required ones would push a value past the last column.
  const bool hasExtraText =
      cells.size() > width && (cells[width].text.empty() || !isValueClass(row.classes[row.extent - 1]));
  if (!options_.columns.empty() && hasExtraText && (requiredWidth_ < width || cells[width].text.empty()))
    return cells.data();
  throwWrongWidth(line, cells.size());
}

// Evidence: without its empty cells, the row has one valid cell for each column that is in use.
bool Body::removeDoubledTabs(const SampleRow& row) {
  if (layout_.dialect.delimiter != '\t') return false;
  alignedCells_.assign(layout_.width, {});
  std::vector<CellClass> classes(layout_.width, CellClass::Empty);
  std::size_t next = 0;
  for (std::size_t column = 0; column < layout_.width; ++column) {
    if (layout_.classes[column] == CellClass::Empty && layout_.header.names[column].empty()) continue;
    while (next < row.extent && row.classes[next] == CellClass::Empty) ++next;
    if (next == row.extent) return false;
    alignedCells_[column] = row.cells[next];
    classes[column] = row.classes[next++];
  }
  if (next < row.extent || !compareClasses(classes, layout_.classes).isCleanData()) return false;
  report.realignedRows.add(row.line);
  return true;
}

bool Body::padShortRow(const SampleRow& row) {
  if (layout_.dialect.split != Split::Delimited || !layout_.hasHeader() ||
      (row.values == 0 && layout_.valueColumns > 0))
    return false;
  // Where each row ends in a separator, the empty cell after it stands for no column.
  const bool hasEndSeparator = layout_.header.names.back().empty() && row.extent < row.cells.size();
  report.firstShortRows.resize(layout_.width);
  std::string_view& first = report.firstShortRows[row.cells.size() - hasEndSeparator];
  if (first.empty()) first = row.line;
  report.shortRows.add(row.line);
  alignedCells_ = row.cells;
  alignedCells_.resize(layout_.width);
  return true;
}

void Body::checkShortRows(const std::vector<Column>& columns) const {
  if (report.shortRows.count == 0) return;
  const std::size_t rowCount = columns[0].rowCount;
  // The columns from here on are mostly empty. A lost cell would shift a number into a column of numbers unseen, but
  // not into one of text, so half is enough there.
  std::size_t sparseStart = requiredWidth_;
  for (; sparseStart > 0; --sparseStart) {
    const Column& column = columns[sparseStart - 1];
    const auto empty = std::ranges::find(column.missing, "", &MissingMark::text);
    const std::size_t emptyCount = empty == column.missing.end() ? 0 : empty->count;
    if (2 * emptyCount + (column.kind == ColumnKind::Categorical) <= rowCount) break;
  }
  std::string_view line;
  for (const std::string_view first : std::span(report.firstShortRows).first(sparseStart)) {
    if (!first.empty() && (line.empty() || first.data() < line.data())) line = first;
  }
  if (line.empty()) return;
  RowReader reader(line, layout_.dialect);
  reader.next();
  throwWrongWidth(line, reader.cells().size());
}

void Body::checkQuotes(const RowReader& row) const {
  const auto throwQuoteError = [&](std::string_view problem, std::string_view line) {
    throw Error("bad-table", concat({"The row on ", formatLine(text_, line), " has a quote that ", problem, ": ",
                                     inQuotes(line), ". Close it, or remove it."}));
  };
  if (row.hasOpenQuote()) throwQuoteError("is never closed", row.line());
  if (!row.spansLines()) return;
  // Evidence of a stray quote: without quoting, the first two lines that it joins are each a valid row.
  Dialect literal = layout_.dialect;
  literal.hasQuoting = false;
  RowReader lines(row.line(), literal);
  for (int i = 0; i < 2; ++i) {
    if (!lines.next() || !fitsWidth(lines.cells(), layout_.width)) return;
    if (!compareClasses(SampleRow(lines, options_).classes, layout_.classes).isData()) return;
  }
  std::string_view rest = row.line();
  throwQuoteError("is closed only in a later row, which would join the rows into one cell", takeLine(rest));
}

void Body::throwWrongWidth(std::string_view line, std::size_t cellCount) const {
  const bool spaced = layout_.dialect.delimiter == ' ';
  const char* const advice = cellCount < layout_.width ? "Add the missing cells; NA stands for a missing value."
                             : spaced
                                 ? "Put quotes around a cell that has a space in it, or remove the extra cells."
                                 : "Put quotes around a cell that has the separator in it, or remove the extra cells.";
  throw Error("bad-table",
              concat({"The row on ", formatLine(text_, line), " has ", counted(cellCount, "cell"),
                      " where the table has ", grouped(layout_.width), ": ", inQuotes(line), ". ", advice}));
}

}  // namespace betahat
