#include "table/table_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "table/body.hpp"
#include "table/column_names.hpp"
#include "table/footer.hpp"
#include "table/row_labels.hpp"
#include "table/summary_rows.hpp"

namespace betahat {
namespace {

[[noreturn]] void throwBadTable(const std::string& message) { throw Error("bad-table", message); }

// Whole numbers or texts, each different.
bool isIndex(const Column& column) {
  if (column.kind == ColumnKind::Categorical) return column.levels.size() == column.rowCount;
  const std::span<const double> values(column.values.get(), column.rowCount);
  const auto isCount = [](double value) { return value >= 0 && value == std::floor(value); };
  if (column.kind != ColumnKind::Numeric || !column.format.unit.empty() || !std::ranges::all_of(values, isCount))
    return false;
  if (std::ranges::adjacent_find(values, std::greater_equal()) == values.end()) return true;
  TextPool seen;
  for (const double& value : values) seen.add(viewBytes(value));
  return seen.size() == values.size();
}

std::size_t findNamedColumn(const std::vector<std::string>& names, const std::string& name, const char* option) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  std::vector<std::string> quoted;
  quoted.reserve(names.size());
  for (const std::string& known : names) quoted.push_back(inQuotes(known));
  throw Error("unknown-column", concat({"The option ", option, " names ", inQuotes(name), ", but the columns are ",
                                        listed(quoted), "."}));
}

class TableBuilder {
 public:
  TableBuilder(std::string_view text, Layout layout, const LayoutOptions& options)
      : text_(text), layout_(std::move(layout)), header_(layout_.header), options_(options), dropped_(layout_.width) {}

  Table build() {
    checkLayout();
    if (header_.fit == HeaderFit::Short && options_.rowLabels == false)
      std::ranges::rotate(header_.names, header_.names.begin() + 1);
    const char* const end = layout_.body.data() + layout_.body.size();
    if (options_.lines.last == 0) removeFootnotes(layout_);
    for (std::size_t i = 0; i < layout_.width; ++i)
      dropped_[i] = header_.names[i].empty() && layout_.classes[i] == CellClass::Empty;
    if (layout_.hasOnlyShortRows && options_.columns.empty()) checkHeaderHasRows();
    Body body(text_, layout_, options_, countRequiredColumns());
    readBody(body);
    body.checkShortRows(table_.columns);
    if (options_.skipSummaryRows != false) skipSummaryRows(body);

    const BodyReport& report = body.report;
    noteSkipped("above the table", countLines(layout_.preamble));
    noteSkipped("below the header, as units or descriptions", countLines(layout_.subheaders));
    noteSkipped("among the rows, as comments", report.comments);
    noteSkipped("among the rows, as repeats of the header", report.repeatedHeaders);
    noteSkipped("whose numbers summarize other rows", report.summaries);
    if (report.summaries.count > 0)
      table_.notes.back().rows.assign(
          body.summaryRows.begin(), body.summaryRows.begin() + std::min(body.summaryRows.size(), RowTally::kMostKept));
    noteSkipped(
        "below the table",
        countLines({report.footer.data() ? report.footer.data() : layout_.body.data() + layout_.body.size(), end}));
    noteLines("uneven-rows", "Added empty cells to the end of ", "", report.shortRows);
    noteLines("uneven-rows", "Read a doubled tab as one in ", "", report.realignedRows);
    return finish();
  }

 private:
  void checkLayout() const {
    if (layout_.width > limits::kColumns) {
      throw Error("too-large", concat({"The table has more than ", counted(limits::kColumns, "column"),
                                       ". Leave some out, or check that each row is on a line of its own."}));
    }
    if (layout_.linesPerRecord > 1) {
      throwBadTable(concat({"From ", formatLine(text_, layout_.body), " on, the lines repeat a pattern of ",
                            grouped(layout_.linesPerRecord),
                            " shapes, so each record may take that many lines, or each line may be a row. ",
                            "Put each record on one line, or set the option header to ",
                            layout_.hasHeader() ? "true" : "false", " to read each line as a row."}));
    }
    if (!header_.ambiguousLine.empty()) {
      throwBadTable(
          concat({"The first row, ", inQuotes(header_.ambiguousLine), " on ", formatLine(text_, header_.ambiguousLine),
                  ", may name the columns by year, or may be data. ",
                  "Set the option header to true for names, or to false for data."}));
    }
    // Among spaces, the line may as well be a title.
    const bool isRequired = options_.header == true || options_.lines.header > 0;
    if (header_.fit == HeaderFit::Misfit && (layout_.dialect.delimiter != ' ' || isRequired))
      throwMisfit(layout_.width);
  }

  [[noreturn]] void throwMisfit(std::size_t cellCount) const {
    throwBadTable(concat({"The header on ", formatLine(text_, header_.line), " does not have one name for each of the ",
                          counted(cellCount, "cell"), " in the rows below it: ", inQuotes(header_.line),
                          ". Correct it, or set the option header to false if it is a title."}));
  }

  std::size_t countRequiredColumns() const {
    if (options_.columns.empty()) return layout_.width;
    const std::vector<std::string> names = createColumnNames(header_.names, dropped_);
    std::size_t count = 0;
    for (const std::string& name : options_.columns)
      count = std::max<std::size_t>(count, std::ranges::find(names, name) - names.begin() + 1);
    return std::min(count, layout_.width);
  }

  // Where every row is as short as the first, nothing shows which of the names has no column.
  void checkHeaderHasRows() const {
    std::size_t cellCount = 0;
    for (RowReader row(layout_.body, layout_.dialect); row.next();) {
      if (isBlank(row.cells())) continue;
      if (cellCount > 0 && row.cells().size() != cellCount) return;
      cellCount = row.cells().size();
    }
    throwMisfit(cellCount);
  }

  static LineTally countLines(std::string_view part) {
    LineTally tally;
    while (!part.empty()) {
      const std::string_view line = trimmed(takeLine(part));
      if (!hasNoCells(line) && !isRule(line)) tally.add(line);
    }
    return tally;
  }

  void noteLines(const char* code, std::string_view lead, std::string_view where, LineTally lines) {
    if (lines.count == 0) return;
    table_.notes.push_back(
        {code, concat({lead, counted(lines.count, "line"), where.empty() ? "" : " ", where, ": ", inQuotes(lines.first),
                       " on ", formatLine(text_, lines.first), lines.count > 1 ? " is the first." : "."})});
  }

  void noteSkipped(std::string_view where, LineTally lines) { noteLines("skipped-lines", "Skipped ", where, lines); }

  std::vector<ColumnPlan> planColumns() const {
    std::vector<std::string> names = createColumnNames(header_.names, dropped_);
    std::vector<ColumnPlan> plans(layout_.width);
    for (std::size_t i = 0; i < plans.size(); ++i) {
      for (const auto& [name, kind] : options_.kinds) {
        if (name == names[i] && !dropped_[i]) plans[i].kind = kind;
      }
      plans[i].name = std::move(names[i]);
      plans[i].likelyText = layout_.classes[i] == CellClass::Text;
    }
    return plans;
  }

  // Names count only the columns that are kept, and messages hold names. So where the sample misjudged which unnamed
  // columns are empty, the body is read once more.
  void readBody(Body& body) {
    const char delimiter = layout_.dialect.split == Split::None ? '\0' : layout_.dialect.delimiter;
    for (bool again = true; again;) {
      table_.columns.clear();
      table_.columns = readColumns(body, planColumns(), options_, delimiter);
      again = false;
      for (std::size_t i = 0; i < layout_.width; ++i) {
        const char isEmpty = header_.names[i].empty() && table_.columns[i].isEmpty() ? 1 : 0;
        again |= std::exchange(dropped_[i], isEmpty) != isEmpty;
      }
    }
  }

  std::string describeRow(std::size_t row, std::size_t skippedAboveCount) const {
    const std::string_view label = findRowLabel(table_.columns, row).text;
    const std::string number = concat({"Row ", std::to_string(row - skippedAboveCount + 1)});
    return label.empty() ? number : concat({number, ", ", inQuotes(label), ","});
  }

  void skipSummaryRows(Body& body) {
    const std::size_t rowCount = table_.columns[0].rowCount;
    const BodyReport& report = body.report;
    // An empty line sets rows apart only if it is the table's only one.
    const std::size_t gap = report.firstRowAfterGap == report.lastRowAfterGap ? report.lastRowAfterGap : 0;
    const TableEnd top{options_.lines.first > 0, 2 * gap < rowCount ? gap : 0};
    const TableEnd bottom{options_.lines.last > 0, 2 * gap > rowCount ? rowCount - gap : 0};
    SummaryRows found = findSummaryRows(table_.columns, top, bottom);
    const auto describeFirst = [&](const std::vector<std::size_t>& rows) {
      return describeRow(rows[0], std::ranges::lower_bound(found.confirmed, rows[0]) - found.confirmed.begin());
    };
    if (options_.skipSummaryRows == true) {
      for (const auto* rows : {&found.ambiguous, &found.labelled}) {
        for (const std::size_t row : *rows) found.confirmed.insert(std::ranges::lower_bound(found.confirmed, row), row);
      }
    } else if (!found.ambiguous.empty()) {
      tableProblem_ = {
          .code = "ambiguous",
          .message = concat({describeFirst(found.ambiguous),
                             " may summarize other rows, or may be data: its numbers do not settle that. Set the "
                             "option summaryRows to \"skip\" for the first, or to \"keep\" for the second."}),
          .option = "summaryRows"};
    } else if (!found.labelled.empty()) {
      table_.notes.push_back(
          {"summary-row", concat({describeFirst(found.labelled),
                                  " is labelled as a summary, but its numbers are not all sums or means of the other "
                                  "rows, so it was read as data. Remove it if it is not."})});
    }
    if (found.confirmed.empty()) return;
    body.summaryRows = std::move(found.confirmed);
    readBody(body);
  }

  // Evidence that the first column is the one with no name: R quotes row names or leaves room above them. Otherwise
  // the column must look like row names, and the first name must not be one that such a column would have.
  void checkShortHeader() {
    const Column& first = table_.columns[0];
    const bool isQuoted = trimmed(layout_.body).starts_with('"') && header_.line.starts_with('"');
    const bool isIndented = layout_.dialect.delimiter == ' ' && leadingSpace(header_.line) > 0;
    if (options_.rowLabels || isQuoted || (first.rowLabels && isIndented)) return;
    // A counter can be named only as an identifier, and the second column may be the identifier.
    const Column& second = table_.columns[std::min<std::size_t>(1, table_.columns.size() - 1)];
    const bool isSecondKey = second.kind == ColumnKind::Categorical ||
                             std::ranges::is_sorted(std::span(second.values.get(), second.rowCount));
    const bool namesKey = isAmong(header_.names[1], "id|no|no.|#|obs|row|index|case|")
                              ? !header_.isIndexed || !isSecondKey
                              : !header_.isIndexed && isAmong(header_.names[1], "name|year|date|");
    const bool isRowName = first.rowLabels && !namesKey;
    const std::string lead =
        concat({"The header on ", formatLine(text_, header_.line), " has one name fewer than the rows have cells"});

    if (isRowName || isIndented) {
      table_.notes.push_back({"short-header", concat({lead, ", so the first column is ", first.name,
                                                      ". Check that each name is above its column."})});
      return;
    }
    tableProblem_ = {.code = "bad-table",
                     .message = concat({lead, ", so ", inQuotes(header_.names[1]),
                                        " may name the second column or the first. Set the option rowLabels to true if "
                                        "the first column has no name, or to false if the last has none."}),
                     .option = "rowLabels"};
  }

  void selectColumns() {
    std::vector<std::string> names;
    names.reserve(table_.columns.size());
    for (const Column& column : table_.columns) names.push_back(column.name);
    for (const auto& [name, kind] : options_.kinds) findNamedColumn(names, name, "kinds");
    if (options_.columns.empty()) return;
    std::vector<Column> selected;
    selected.reserve(options_.columns.size());
    for (const std::string& name : options_.columns)
      selected.push_back(std::move(table_.columns[findNamedColumn(names, name, "columns")]));
    table_.columns = std::move(selected);
  }

  Table finish() {
    table_.rowCount = table_.columns[0].rowCount;
    if (table_.rowCount == 0) throwBadTable("The table has a header but no rows. Add the data below it.");
    table_.delimiter = layout_.dialect.delimiter;
    table_.header = layout_.hasHeader();

    std::size_t keptCount = 0;
    for (std::size_t i = 0; i < layout_.width; ++i) {
      if (dropped_[i]) continue;
      Column& column = table_.columns[i];
      const bool unnamed = header_.names[i].empty() || header_.names[i] == "Unnamed: 0";  // As pandas calls it.
      column.rowLabels = keptCount == 0 && table_.header && unnamed && isIndex(column);
      if (keptCount++ != i) table_.columns[keptCount - 1] = std::move(column);
    }
    table_.columns.resize(keptCount);
    if (header_.fit == HeaderFit::Short && !dropped_[0]) checkShortHeader();
    if (!options_.kinds.empty() || !options_.columns.empty()) selectColumns();
    if (tableProblem_) {
      for (Column& column : table_.columns) column.problem = tableProblem_;
    }
    return std::move(table_);
  }

  std::string_view text_;
  Layout layout_;
  Header& header_;
  const LayoutOptions& options_;
  /// The unnamed columns that are empty.
  std::vector<char> dropped_;
  /// An ambiguity that bears on every column. The table is still returned, so that the user can see it and choose.
  std::optional<ColumnProblem> tableProblem_;
  Table table_;
};

}  // namespace

Table buildTable(std::string_view text, Layout layout, const LayoutOptions& options) {
  return TableBuilder(text, std::move(layout), options).build();
}

}  // namespace betahat
