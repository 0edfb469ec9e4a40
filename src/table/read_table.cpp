// The stages run in this order: the dialect (dialects.hpp), the table's region (region.hpp), the header (header.hpp),
// then the cells' types (read_columns.hpp).
#include "table/read_table.hpp"

#include <algorithm>

#include "table/comment_block.hpp"
#include "table/console_output.hpp"
#include "table/dialects.hpp"
#include "table/file_format.hpp"
#include "table/line_selection.hpp"
#include "table/quoted_rows.hpp"
#include "table/table_builder.hpp"

namespace betahat {
namespace {

// Excel takes the delimiter from a first line such as `sep=;`.
std::string_view takeDelimiterLine(std::string_view text, ReadOptions& options) {
  std::string_view rest = text;
  if (prefixAmong(text, "sep=|\"sep=|") == 0) return text;
  std::string_view line = takeLine(rest);
  if (line.starts_with('"') && line.ends_with('"')) line = line.substr(1, line.size() - 2);
  if (line.size() != 5 || line.find_first_of(",;|\t") != 4) return text;
  options.delimiter = options.delimiter.value_or(line[4]);
  return rest;
}

// Evidence: without the quotes the text is a table with values, and with them it is a single column or has rows that
// do not fit.
bool hasQuotedRows(std::string_view text, std::string_view unquoted, const LayoutOptions& options) {
  const std::optional<Layout> without = LayoutRanking(unquoted, options).takeBest();
  if (!without || without->dialect.split != Split::Delimited || without->valueColumns == 0 || without->regularity < 1)
    return false;
  if (without->width < (without->header.fit == HeaderFit::Exact ? 2 : 3)) return false;
  const std::optional<Layout> with = LayoutRanking(text, options).takeBest();
  return !with || with->dialect.split != Split::Delimited || with->valueColumns < without->valueColumns ||
         with->regularity < 1;
}

Table readFirstThatFits(std::string_view text, std::string_view content, const LayoutOptions& options) {
  const std::string_view start = content;
  LayoutOptions commented = options;
  const auto block = options.lines.header + options.lines.first == 0 ? findCommentBlock(content) : std::nullopt;
  if (block) {
    commented.commentPrefix = block->prefix;
    content = block->rest;
  }
  const auto build = [&](Layout layout) {
    layout.preamble = start.substr(0, start.size() - content.size() + layout.preamble.size());
    return buildTable(text, std::move(layout), commented);
  };

  LayoutRanking ranking(content, commented);
  const std::optional<Layout> best = ranking.takeBest();
  if (!best || hasNoCells(content))
    throw Error("bad-table", "There is no data. Paste a table, with one row on each line.");
  try {
    return build(*best);
  } catch (const Error&) {
    while (auto layout = ranking.takeAlternative(*best)) {
      try {
        return build(std::move(*layout));
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the likeliest layout's error says most.
      }
    }
    throw;
  }
}

}  // namespace

Table readTable(std::string_view text, ReadOptions given) {
  while (text.starts_with("\uFEFF")) text.remove_prefix(3);
  checkIsTableText(text);
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.remove_suffix(1);  // DOS ends a file with Ctrl-Z.
  LayoutOptions options{std::move(given)};
  for (std::string& mark : options.missing) mark = std::string(trimmed(mark));
  const bool selectsLines = options.lines.header + options.lines.first + options.lines.last > 0;

  std::string rewritten;
  if (auto unmarked = withoutOutputMarks(text)) text = rewritten = std::move(*unmarked);
  // Joining blocks changes the numbers of the lines.
  if (auto joined = selectsLines ? std::nullopt : withBlocksJoined(text)) text = rewritten = std::move(*joined);
  std::size_t contentOffset = text.size() - takeDelimiterLine(text, options).size();
  if (auto unquoted = contentOffset == 0 ? unquoteRows(text) : std::nullopt;
      unquoted && hasQuotedRows(text, *unquoted, options))
    text = rewritten = std::move(*unquoted);
  if (selectsLines) {
    SelectedText selected = selectLines(text, options);
    text = rewritten = std::move(selected.text);
    contentOffset = text.size() - takeDelimiterLine(text, options).size();
    if (options.lines.first > 0) options.firstRow = text.data() + selected.firstRowOffset;
  }
  return readFirstThatFits(text, text.substr(contentOffset), options);
}

}  // namespace betahat
