// The first byte chooses options, and the rest is the text.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <span>
#include <string>

#include "fuzz_text.hpp"
#include "table/read_columns.hpp"
#include "table/read_table.hpp"

using namespace betahat;

namespace {

ReadOptions optionsFrom(unsigned bits) {
  ReadOptions options;
  if (bits < 128) return options;
  if (bits & 1) options.header = (bits & 2) != 0;
  if (bits & 4) options.delimiter = " ,;\t|.-:"[(bits >> 3) & 7];
  if (bits & 64) {
    options.format = {static_cast<DecimalMark>(bits & 1), static_cast<DateOrder>(bits % 3), (bits & 8) != 0,
                      (bits & 16) != 0};
    options.missing = {"-9", "x"};
  }
  if (bits % 5 == 0) options.kinds = {{"V1", static_cast<ColumnKind>(bits % 3)}};
  if (bits % 7 == 0) options.lines = {bits % 3, bits % 5, bits % 11};
  if (bits % 11 == 0) options.columns = {bits % 2 ? "x" : "V2"};
  if (bits % 13 < 2) options.rowLabels = options.skipSummaryRows = bits % 13 == 0;
  return options;
}

void check(const Column& column, std::size_t rowCount) {
  require(column.rowCount == rowCount && isUtf8(column.name) && isUtf8(column.format.unit));
  for (const auto& level : column.levels) require(isUtf8(level));
  for (const auto& note : column.notes) require(isUtf8(note.message));
  for (const auto& problem : {column.problem, column.factorProblem}) require(!problem || isUtf8(problem->message));

  // No cell may go missing unaccounted for.
  std::size_t gaps = 0;
  for (const double value : std::span(column.values.get(), rowCount)) {
    gaps += std::isnan(value);
    require(column.kind != ColumnKind::Categorical || std::isnan(value) || value < column.levels.size());
  }
  for (const auto& mark : column.missing) gaps -= mark.count;
  require(gaps == 0 || column.problem);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (!isUtf8(text)) return -1;
  ReadOptions options = optionsFrom(data[0]);
  try {
    const Table table = readTable(text, options);
    require(table.rowCount > 0 && !table.columns.empty());
    std::set<std::string> names;
    for (const Column& column : table.columns) {
      check(column, table.rowCount);
      require(!column.name.empty() && names.insert(column.name).second);
    }
    for (const auto& note : table.notes) require(isUtf8(note.message));
  } catch (const Error& error) {
    require(isUtf8(error.what()));
  }

  // The same text as a column of strings, one a line.
  std::string cells = std::string(text) + '\n';
  std::ranges::replace(cells, '\n', '\0');
  const std::vector<std::string> levels{"a", "A", "Ab c", "1"};
  const ColumnPlan plan{.name = "x", .levels = data[0] % 2 ? &levels : nullptr};
  FormatEvidence evidence;
  addFormatEvidence(cells, evidence);
  options.isFitted = data[0] % 4 == 3;
  check(readCells(cells, plan, options, evidence), std::ranges::count(cells, '\0'));
  return 0;
}
