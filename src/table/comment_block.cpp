#include "table/comment_block.hpp"

#include <algorithm>

#include "table/text.hpp"

namespace betahat {
namespace {

constexpr std::string_view kSeparators = " \t,;|";

// A mark that starts no cell, or a word.
std::string_view findPrefix(std::string_view line) {
  if (containsAny(line.substr(0, 1), "#%!*/;@~>\\&:")) return line.substr(0, 1);
  if (line.starts_with("-- ")) return line.substr(0, 2);
  const std::string_view word(line.begin(), std::ranges::find_if_not(line, isAsciiLetter));
  return word.size() == line.size() || containsAny(line.substr(word.size(), 1), " \t:,;") ? word : "";
}

std::size_t countFields(std::string_view line) {
  std::size_t count = 0;
  for (std::size_t start = line.find_first_not_of(kSeparators); start != line.npos; ++count)
    start = line.find_first_not_of(kSeparators, line.find_first_of(kSeparators, start));
  return count;
}

std::string_view takeFilledLine(std::string_view& text) {
  std::string_view line;
  while (line.empty() && !text.empty()) line = trimmed(takeLine(text));
  return line;
}

}  // namespace

std::optional<CommentBlock> findCommentBlock(std::string_view text) {
  std::string_view rest = text;
  const std::string_view firstLine = takeFilledLine(rest);
  const std::string_view prefix = findPrefix(firstLine);
  if (prefix.empty()) return std::nullopt;

  std::string_view lastLine = firstLine;
  std::string_view nextLine;
  std::size_t lineCount = 1;
  std::size_t dataLineCount = 0;
  for (; (nextLine = takeFilledLine(rest)).starts_with(prefix); lastLine = nextLine, ++lineCount) {
    // Rows end in a number, or have a delimiter as their neighbours do.
    dataLineCount += isDigit(nextLine.back()) && countFields(nextLine) == countFields(lastLine);
  }
  if (nextLine.empty() || lineCount < 2) return std::nullopt;
  if (!firstLine.starts_with("# ")) {
    // Rows that are sorted by a label share a prefix too, as do rows whose first cell is empty or missing.
    const std::string_view secondLine = takeFilledLine(rest);
    const bool isWord = isAsciiLetter(prefix[0]);
    const auto startsWithNumber = [](std::string_view line) { return containsAny(line.substr(0, 1), "0123456789-"); };
    if (2 * dataLineCount >= lineCount - 1 || (isWord && !startsWithNumber(secondLine))) return std::nullopt;
    const auto countDelimiters = [](std::string_view line) {
      return std::ranges::count_if(line, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|'; });
    };
    const auto hasShapeOfRow = [&](std::string_view line) {
      const auto delimiterCount = countDelimiters(nextLine);
      return delimiterCount > 0 ? countDelimiters(line) == delimiterCount
                                : countFields(line) == countFields(nextLine) && hasDigit(line);
    };
    if (hasShapeOfRow(firstLine) && hasShapeOfRow(lastLine)) return std::nullopt;
  }
  return CommentBlock{prefix, text.substr(lastLine.data() - text.data())};
}

}  // namespace betahat
