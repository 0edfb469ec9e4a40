#include "table/line_selection.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "table/dialects.hpp"
#include "table/numeric_names.hpp"

namespace betahat {
namespace {

[[noreturn]] void throwBadLine(const char* field, std::size_t number, std::string_view reason) {
  throw Error("bad-option",
              concat({"The option lines.", field, " is ", std::to_string(number), ", but ", reason, "."}));
}

/// The text from the start of that line.
std::string_view skipToLine(std::string_view text, std::size_t number) {
  for (std::size_t line = 1; line < number && !text.empty(); ++line) takeLine(text);
  return text;
}

std::string_view cutBefore(std::string_view text, std::string_view rest) {
  return text.substr(0, text.size() - rest.size());
}

// A name in quotes may go on over several lines.
std::string_view findHeaderRecord(std::string_view text) {
  std::string_view rest = text;
  const std::string_view firstLine = takeLine(rest);
  const std::string_view singleLine = cutBefore(text, rest);
  constexpr std::size_t kMaxLineCount = 100;
  auto quoteCount = std::ranges::count(firstLine, '"');
  for (std::size_t i = 1; quoteCount % 2 != 0 && i < kMaxLineCount; ++i)
    quoteCount += std::ranges::count(takeLine(rest), '"');
  return quoteCount % 2 == 0 ? cutBefore(text, rest) : singleLine;
}

// The nearest run of lines above the data that are not rows of it.
std::string_view findHeaderCandidates(std::string_view above, std::string_view data, LayoutOptions options) {
  options.header = false;
  options.lines = {};
  const std::optional<Layout> layout = LayoutRanking(data, options).takeBest();
  if (!layout) return {};
  std::string_view run;
  bool isInRun = false;
  for (RowReader reader(above, layout->dialect); reader.next();) {
    if (isBlank(reader.cells())) continue;
    const SampleRow row(reader, options);
    const bool isData = layout->valueColumns > 0
                            ? compareClasses(row.classes, layout->classes).isData() && !isYearSeries(row)
                            : !run.empty() && fitsWidth(row.cells, layout->width);
    if (!isData) run = cutBefore(above.substr((isInRun ? run : row.line).data() - above.data()), row.rest);
    isInRun = !isData;
  }
  return run;
}

}  // namespace

SelectedText selectLines(std::string_view text, const LayoutOptions& options) {
  const auto [header, first, last] = options.lines;
  const std::size_t lineCount = countLineEnds(text) + (text.empty() || !isLineEnd(text.back()));
  for (const auto& [field, number] : {std::pair{"header", header}, {"first", first}}) {
    if (number > lineCount) throwBadLine(field, number, concat({"the text has ", counted(lineCount, "line")}));
  }
  if (header > 0 && options.header == false) throwBadLine("header", header, "the option header is false");
  if (first > 0 && first <= header) throwBadLine("first", first, "it must be greater than lines.header");
  if (last > 0 && (last < first || last <= header)) throwBadLine("last", last, "the data starts after that line");
  if (last > 0) text = cutBefore(text, skipToLine(text, last + 1));

  std::string_view fromHeader = skipToLine(text, header);
  if (std::string_view rest = fromHeader; header > 0 && hasNoCells(takeLine(rest)))
    throwBadLine("header", header, "that line is empty");
  const std::string_view data = first > 0 ? skipToLine(text, first) : fromHeader;
  std::string_view names;
  if (first > 0 && header > 0) names = findHeaderRecord(cutBefore(fromHeader, data));
  if (first > 0 && header == 0 && options.header != false)
    names = findHeaderCandidates(cutBefore(text, data), data, options);

  SelectedText selected;
  const char* copiedEnd = text.data();
  for (const std::string_view part : {names, data}) {
    if (part.empty()) continue;
    // CR LF, since a bare LF would join a CR before it.
    const char* const partStart = part.data();
    for (std::size_t i = countLineEnds({copiedEnd, partStart}); i > 0; --i) selected.text += "\r\n";
    selected.firstRowOffset = selected.text.size();
    selected.text += part;
    copiedEnd = partStart + part.size();
  }
  return selected;
}

}  // namespace betahat
