#include "table/header.hpp"

#include <algorithm>

#include "table/numeric_names.hpp"
#include "table/subheaders.hpp"

namespace betahat {
namespace {

constexpr std::size_t kNone = -1;

// What pandas writes above an index and unnamed columns: `,0,1,2`.
bool numbersColumns(const SampleRow& row) {
  std::size_t next = 1;
  while (next < row.extent && row.cells[next].shape == Shape::Whole && row.cells[next].value == next - 1) ++next;
  return row.cells[0].text.empty() && next == row.cells.size() && next > 2;
}

class HeaderFinder {
 public:
  HeaderFinder(Region& region, const LayoutOptions& options) : region_(region), rows_(region.rows), options_(options) {
    const auto isBeforeData = [&](const SampleRow& row) {
      return !options.firstRow || row.line.data() < options.firstRow;
    };
    rowLimit_ = std::ranges::count_if(rows_, isBeforeData);
    header_.names.resize(region.width);
  }

  Header find() {
    std::size_t first = 0;
    const std::size_t index = findNamesRow(first);
    if (index == kNone) {
      header_.startIndex = header_.subheaderIndex = header_.dataIndex = first;
      return std::move(header_);
    }
    header_.ambiguousLine = {};
    header_.line = rows_[index].line;
    header_.startIndex = index;
    header_.subheaderIndex = index + 1;
    header_.dataIndex = options_.firstRow ? rowLimit_ : findFirstRowAfterSubheaders(region_, index);
    if (header_.fit < HeaderFit::Short) takeNames(index);
    return std::move(header_);
  }

 private:
  // Where there is none, `first` is the first row of data.
  std::size_t findNamesRow(std::size_t& first) {
    if (options_.lines.header > 0) {
      const bool isUsable = region_.findShift(0) || rows_.size() == 1 || splitHeaderAnew(0);
      if (isUsable) return 0;
      header_.fit = HeaderFit::Misfit;
      header_.line = rows_[0].line;
      first = 1;
      return kNone;
    }
    const auto ambiguous = options_.header == false ? std::nullopt : reclassifyNumericNames(region_, rowLimit_);
    if (ambiguous && !options_.header) header_.ambiguousLine = rows_[*ambiguous].line;
    std::size_t index = region_.valueColumnCount > 0 ? findHeaderOverValues() : findHeaderOverText();
    if (index >= rowLimit_) index = kNone;
    first = options_.firstRow ? rowLimit_ : index == kNone ? region_.findFirstRow() : index;
    if (options_.header == false) return kNone;
    if (index == kNone && first > 0 && first < rows_.size() && splitHeaderAnew(first - 1)) return first - 1;
    if (index != kNone || options_.header != true || header_.fit == HeaderFit::Misfit) return index;
    return !options_.firstRow ? first : first > 0 ? first - 1 : kNone;
  }

  bool isFullHeader(std::size_t index) const {
    const SampleRow& row = rows_[index];
    return row.values == 0 && region_.countLabels(index) == region_.valueColumnCount && !row.hasRepeats() &&
           !region_.recurs(index);
  }

  // Evidence: its values are no fewer than its labels, and either the labels start with digits or come again below, or
  // the values are not in order, as doses or times that name columns would be.
  bool isDataWithFaultyCells(std::size_t index, std::size_t labelCount) const {
    const SampleRow& row = rows_[index];
    const std::size_t shift = region_.findShift(index).value_or(0);
    std::vector<double> values;
    std::size_t matchCount = 0;
    bool allLabelsAreCells = true;
    for (std::size_t i = 0; i < row.extent; ++i) {
      if (!region_.holdsValues(i + shift)) continue;
      const std::string_view text = row.cells[i].text;
      matchCount += row.classes[i] == region_.classes[i + shift];
      if (row.cells[i].shape != Shape::Text) values.push_back(row.cells[i].value);
      if (row.classes[i] != CellClass::Text) continue;
      const auto hasSameCell = [&](const SampleRow& below) {
        return i < below.extent && below.cells[i].text == text && below.line != row.line;
      };
      allLabelsAreCells &= isDigit(text[0]) || text[0] == '<' || std::ranges::any_of(rows_, hasSameCell);
    }
    const bool isOrdered = std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater());
    return matchCount >= labelCount && (allLabelsAreCells || !isOrdered || shift > 0);
  }

  // Skips lines of keys and values, such as `Exported,2024-03-01`, where a full header follows them.
  std::size_t skipKeysAndValues() const {
    std::size_t start = 0;
    for (std::size_t i = 1; i + 1 < rows_.size() && i < std::min<std::size_t>(rowLimit_, 100); ++i) {
      const SampleRow& above = rows_[i - 1];
      const auto key = std::ranges::find_if(above.classes, [](CellClass own) { return own != CellClass::Empty; });
      if (region_.fits(above) && !above.isComment &&
          (above.filled > 2 || *key != CellClass::Text || region_.recurs(i - 1)))
        break;
      const bool isApart = rows_[i].afterBlank || rows_[i].filled > 2;
      if (isApart && isFullHeader(i) && rows_[i].line != rows_[start].line) start = i;
    }
    return start;
  }

  // Between two rows with as many labels: is the upper a title, or the lower a row of units or of faulty data?
  bool outranks(std::size_t lower, std::size_t upper) const {
    const SampleRow& row = rows_[lower];
    const SampleRow& above = rows_[upper];
    const bool isSubheader =
        isUnitsRow(row) || (isDescriptionRow(row) && above.filled >= row.filled && !isDescriptionRow(above));
    if (isSubheader && !row.afterBlank && !above.isComment) return false;
    if (row.filled != above.filled)
      return row.filled > above.filled && (row.values == 0 || region_.findShift(upper) == 0);
    if (above.isComment || row.hasNumericNames) return true;
    if (!isFullHeader(lower) || row.hasMistypedNumber()) return false;
    const bool isMinitab =
        above.cells[0].text.starts_with("C1");  // Its worksheet numbers the columns above their names.
    const bool isSplitSentence =
        region_.width == 2 || (region_.valueColumnCount == region_.width && region_.dialect.split != Split::Delimited);
    const bool isTitle = containsAny(above.line, " ") && isSplitSentence &&
                         (region_.valueColumnCount > 1 || !containsAny(row.line, " "));
    return row.afterBlank || isMinitab || isTitle || above.hasRepeats();
  }

  // Evidence: of the rows above the data, the one with the most text over columns of values.
  std::size_t findHeaderOverValues() const {
    std::size_t best = kNone;
    std::size_t maxLabelCount = 0;
    for (std::size_t i = skipKeysAndValues(); i < rowLimit_; ++i) {
      const SampleRow& row = rows_[i];
      const std::size_t labelCount = region_.countLabels(i);
      if (best == kNone && numbersColumns(row) && region_.fits(row) && i + 2 < rows_.size() &&
          region_.countsRows(i + 1))
        return i;
      if (row.values > 0 && !row.isComment) {
        // Below a header, a row with more values than labels is data with a faulty cell.
        const bool isBelowHeader = best != kNone && !rows_[best].isComment;
        if (region_.fits(row) && (labelCount == 0 || (isBelowHeader && row.values >= labelCount))) break;
        if (labelCount > 0 && isDataWithFaultyCells(i, labelCount)) break;
      }
      if (row.hasScales || (best != kNone && isSurveyAnswerRow(row))) continue;
      if (labelCount > maxLabelCount || (labelCount > 0 && labelCount == maxLabelCount && outranks(i, best))) {
        best = i;
        maxLabelCount = labelCount;
      }
    }
    // Among comments, only the last can name the columns.
    if (best != kNone && rows_[best].isComment && best + 1 < rows_.size()) {
      const SampleRow& next = rows_[best + 1];
      const auto isWordy = [](const Cell& cell) { return std::ranges::count(cell.text, ' ') > 3; };
      const bool isProse = (next.isComment && next.values == 0) || std::ranges::any_of(rows_[best].cells, isWordy);
      const bool isMarkAlone =
          region_.dialect.split == Split::Words && rows_[best].cells[0].text == options_.commentPrefix;
      if (isProse || (isMarkAlone && (options_.commentPrefix != "#" || !region_.countsRows(best + 1)))) return kNone;
    }
    return best;
  }

  // With no column of values to go by, names are cells that never come again in a column that repeats itself.
  std::size_t findHeaderOverText() const {
    const std::size_t first = region_.findFirstRow();
    if (rows_[first].values > 0 || rows_[first].hasRepeats() || region_.recurs(first)) return kNone;
    bool isHeader = first + 1 == rows_.size() || std::ranges::count(region_.classes, CellClass::Empty) > 0;
    for (std::size_t i = first + 1; i < std::min(rows_.size(), first + 50) && !isHeader; ++i)
      isHeader = region_.recurs(i);
    return isHeader ? first : kNone;
  }

  // A header may be spaced otherwise than its rows are. If it does not fit even so, the misfit is recorded.
  bool splitHeaderAnew(std::size_t index) {
    const SampleRow& row = rows_[index];
    const bool isApart = rows_[index + 1].afterBlank && options_.lines.header == 0;
    const char delimiter = region_.dialect.delimiter;
    std::string_view line = trimmed(row.line);
    if (row.isComment) line.remove_prefix(options_.commentPrefix.size());
    const bool isSentence = row.isComment && (line.ends_with('.') || line.ends_with(':'));
    for (const Split split : {Split::WideGaps, Split::Words}) {
      const Dialect dialect{split};
      RowReader reader(line, dialect);
      if ((delimiter != ' ' && delimiter != '\t') || isSentence || !reader.next()) break;
      const SampleRow names(reader, options_);
      const bool isShifted =
          names.cells.size() + 1 == region_.width && region_.countsRows(index + 1) && leadingSpace(row.line) > 0;
      if (names.cells.size() + isShifted != region_.width || names.values > 0 || (split == Split::Words && isApart))
        continue;
      for (std::size_t i = isShifted; i < region_.width; ++i) header_.names[i] = names.cells[i - isShifted].text;
      header_.fit = isShifted ? HeaderFit::Short : HeaderFit::Exact;
      header_.isIndexed = isShifted;
      return true;
    }
    if ((row.filled > 1 || region_.dialect.split == Split::Labels) && !row.isComment && !isApart) {
      header_.fit = HeaderFit::Misfit;
      header_.line = row.line;
    }
    return false;
  }

  void takeNames(std::size_t index) {
    const SampleRow& row = rows_[index];
    const auto isAsShort = [&](const SampleRow& below) {
      return below.cells.size() == row.cells.size() && below.values > 0;
    };
    const bool isSpaced = region_.dialect.delimiter == ' ';
    const bool isShifted = region_.findShift(index) == 1 &&
                           (isSpaced || std::none_of(rows_.begin() + header_.dataIndex, rows_.end(), isAsShort));
    header_.fit = isShifted ? HeaderFit::Short : HeaderFit::Exact;
    // Below a bare name, `1,200` and `2,350` are likelier one column than two.
    const bool mayGroupDigits = region_.dialect.delimiter == ',' && !containsAny(row.line, "\",");
    header_.isIndexed = isShifted && !mayGroupDigits &&
                        (region_.countsRows(header_.dataIndex) || (isSpaced && leadingSpace(row.line) > 0));
    std::vector<std::string>& names = header_.names;
    if (!isShifted) names.resize(std::min(region_.width, row.cells.size()));
    for (std::size_t i = isShifted; i < names.size(); ++i) names[i] = row.cells[i - isShifted].text;
    if (!isShifted) mergeHeaderTiers(region_, header_);
    // NumPy and many instruments write the header as a comment.
    const std::string_view prefix = options_.commentPrefix;
    const std::string_view rest = std::string_view(names[0]).substr(std::min(prefix.size(), names[0].size()));
    if (names[0].starts_with(prefix) && rest.starts_with(' ') && !rest.starts_with(" of "))
      names[0].erase(0, prefix.size() + 1);
  }

  Region& region_;
  const std::vector<SampleRow>& rows_;
  const LayoutOptions& options_;
  /// Rows from this one on are data, because the caller says so.
  std::size_t rowLimit_;
  Header header_;
};

}  // namespace

Header findHeader(Region& region, const LayoutOptions& options) { return HeaderFinder(region, options).find(); }

}  // namespace betahat
