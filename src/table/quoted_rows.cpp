#include "table/quoted_rows.hpp"

#include "table/text.hpp"

namespace betahat {
namespace {

// The content of a line that is one quoted cell with a delimiter in it, apart from empty cells after it.
std::optional<std::string_view> findQuotedRow(std::string_view line) {
  if (!line.starts_with('"')) return std::nullopt;
  line = line.substr(1, line.find_last_not_of(",;\t "));
  std::size_t quote = line.find('"');
  while (quote != line.npos && quote + 1 < line.size() && line[quote + 1] == '"') quote = line.find('"', quote + 2);
  if (line.empty() || quote != line.size() - 1 || !containsAny(line, ",;\t|")) return std::nullopt;
  return line.substr(0, quote);
}

}  // namespace

std::optional<std::string> unquoteRows(std::string_view text) {
  if (!containsByte(text.substr(0, 1 << 16), '"')) return std::nullopt;
  constexpr std::size_t kSampledLineCount = 20;
  std::size_t quotedCount = 0;
  std::string_view rest = text;
  for (std::size_t i = 0; i < kSampledLineCount && !rest.empty(); ++i) {
    const auto row = findQuotedRow(takeLine(rest));
    quotedCount += row && hasDigit(*row);
  }
  if (quotedCount == 0) return std::nullopt;

  std::string unquoted;
  unquoted.reserve(text.size());
  while (!text.empty()) {
    const std::string_view line = takeLine(text);
    const auto row = findQuotedRow(line);
    if (!row) unquoted += line;
    for (std::size_t i = 0; row && i < row->size(); i += (*row)[i] == '"' ? 2 : 1) unquoted += (*row)[i];
    unquoted += '\n';
  }
  return unquoted;
}

}  // namespace betahat
