#include "table/layout.hpp"

#include <algorithm>

namespace betahat {
namespace {

// Text that holds several cells of another dialect, such as `5;2`, `1 2` or `234.5 north 7`.
bool holdsSeveralCells(std::string_view text) {
  const bool figures = (isDigit(text.front()) && isDigit(text.back())) || std::ranges::none_of(text, isAsciiLetter);
  return containsAny(text, "\t") || (figures && containsAny(text, " ,;|") && hasDigit(text));
}

void assessBody(std::span<const SampleRow> body, Layout& layout) {
  double regular = 0;
  double irregular = 0;
  double clean = 0;
  double filled = 0;
  for (const SampleRow& row : body) {
    if (!fitsWidth(row.cells, layout.width)) {
      irregular += !row.isComment && !isFootnote(row.line);
      continue;
    }
    ++regular;
    clean += row.values;
    for (std::size_t i = 0; i < row.extent; ++i) {
      filled += row.classes[i] > CellClass::Missing;
      if (row.classes[i] == CellClass::Text) {
        // Lists such as `a;b;c` are cells only below a name of their own.
        const bool isUnnamedList =
            layout.header.fit != HeaderFit::Exact && std::ranges::count(row.cells[i].text, ';') > 1;
        clean -= isUnnamedList || holdsSeveralCells(row.cells[i].text);
      }
    }
  }
  layout.regularity = irregular == 0 ? 1 : regular / (regular + irregular);
  layout.cleanness = clean / std::max(filled, 1.0);
}

bool startsWithText(const SampleRow& row) { return row.classes[0] == CellClass::Text; }

// The least period of the rows' extents and first cells' classes that the sample shows twice; or 1.
std::size_t findShapePeriod(std::span<const SampleRow> rows) {
  const auto haveSameShape = [](const SampleRow& a, const SampleRow& b) {
    return a.extent == b.extent && startsWithText(a) == startsWithText(b);
  };
  constexpr std::size_t kMaxPeriod = 4;
  for (std::size_t period = 1; period <= kMaxPeriod && 2 * period <= rows.size(); ++period) {
    if (std::equal(rows.begin() + period, rows.end(), rows.begin(), haveSameShape)) return period;
  }
  return 1;
}

// Evidence: lines of values whose shapes come in a fixed cycle, with no single line of names to explain that.
std::size_t countLinesPerRecord(const Region& region, const Header& header) {
  const auto hasValues = [](const SampleRow& row) { return row.values > 0; };
  const std::span<const SampleRow> rows(
      std::find_if(region.rows.begin() + header.startIndex, region.rows.end(), hasValues), region.rows.end());
  const bool hasNames = header.fit >= HeaderFit::Short && !hasValues(region.rows[header.startIndex]);
  const bool hasOneLineOfNames = hasNames && region.rows.size() - rows.size() == 1;
  const std::size_t period =
      hasOneLineOfNames || !std::ranges::all_of(rows, hasDigit, &SampleRow::line) ? 1 : findShapePeriod(rows);
  if (period == 1) return 1;

  bool hasTwoExtents = false;
  bool hasTextAndNumberKeys = false;
  for (const SampleRow& row : rows.first(period)) {
    hasTwoExtents |= row.extent != rows[0].extent;
    // An empty first cell continues the label above it.
    hasTextAndNumberKeys |= row.classes[0] != CellClass::Empty && startsWithText(row) != startsWithText(rows[0]);
  }
  if (hasTwoExtents) return hasTextAndNumberKeys || (!hasNames && region.dialect.delimiter == ' ') ? period : 1;
  // A level that is a word among numbered ones, such as `control`, is the same in each cycle.
  const std::size_t textIndex = std::ranges::find_if(rows, startsWithText) - rows.begin();
  return hasTextAndNumberKeys && rows.size() >= 3 * period &&
                 rows[textIndex].cells[0].text != rows[textIndex + period].cells[0].text
             ? period
             : 1;
}

}  // namespace

std::optional<Layout> findLayout(std::string_view text, const Dialect& dialect, const LayoutOptions& options) {
  Region region(text, dialect, options);
  if (region.width == 0) return std::nullopt;
  Layout layout{.dialect = dialect, .header = findHeader(region, options)};
  const Header& header = layout.header;
  const std::vector<SampleRow>& rows = region.rows;
  const auto findEnd = [&](std::size_t rowCount) {
    return rowCount == 0 ? 0 : rows[rowCount - 1].rest.data() - text.data();
  };
  layout.width = header.names.size();
  layout.preamble = text.substr(0, findEnd(header.startIndex));
  layout.subheaders = text.substr(0, findEnd(header.dataIndex)).substr(findEnd(header.subheaderIndex));
  layout.body = text.substr(findEnd(header.dataIndex));
  layout.valueColumns = region.valueColumnCount;
  layout.hasOnlyShortRows = region.hasOnlyShortRows;
  const auto resemblesData = [](const SampleRow& row) { return hasDigit(row.line) && !row.isComment; };
  layout.skipped =
      static_cast<double>(std::count_if(rows.begin(), rows.begin() + header.startIndex, resemblesData)) / rows.size();
  if (!options.header) layout.linesPerRecord = countLinesPerRecord(region, header);
  assessBody(std::span(rows).subspan(header.dataIndex), layout);
  layout.classes = std::move(region.classes);
  return layout;
}

}  // namespace betahat
