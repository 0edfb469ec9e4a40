#include "table/cell_reading.hpp"

#include "table/text.hpp"

namespace betahat {
namespace {

// `.`, `---`, `***`, `:`, `…`; Stata's and SAS's `.a`; Eurostat's `: c`; and `(X)` or `[c]` from other agencies.
bool isMissingValueMark(std::string_view text) {
  if (text.find_first_not_of(text[0]) == std::string_view::npos) return containsAny(text, ".-*:?_");
  if (text.size() == 2 && text[0] == '.') return isAsciiLetter(text[1]) || text[1] == '_';
  if (text.starts_with(": ")) return text.size() <= 5;
  return isAmong(text, "nan|null|–|—|−|…|n.a.|nat|\\n|(x)|(na)|(d)|[x]|[c]|[z]|");
}

}  // namespace

Meaning readMark(std::string_view text, const ReadOptions& options) {
  for (const auto& mark : options.missing) {
    if (mark.size() == text.size() && foldCase(mark) == foldCase(text)) return Meaning::Missing;
  }
  if (text.empty()) return Meaning::Missing;
  if (text[0] == '#') {
    if (isAmong(text, "#n/a|#na|#nv|#n/d|#n/b|#null!|")) return Meaning::Missing;
    const bool error = text.ends_with('!') || text.ends_with('?') || text.starts_with("###");
    return error && text.find(' ') == std::string_view::npos ? Meaning::SpreadsheetError : Meaning::Text;
  }
  if (text.size() > (isAsciiLetter(text[0]) ? 4 : 10) || isDigit(text.back()) || isDigit(text[0])) return Meaning::Text;
  if (isAmong(text, "na|n/a|*|?|<na>|")) return Meaning::Missing;
  return isMissingValueMark(text) ? Meaning::MissingValue : Meaning::Text;
}

CellReading readCell(std::string_view text, const ReadOptions& options) {
  if (const Meaning meaning = readMark(text, options); meaning != Meaning::Text) return {.meaning = meaning};
  if (text.size() > kLongestValue) return {};
  const bool iso = text.size() >= 10 && text[4] == '-' && text[7] == '-';
  const CellReading number = iso ? CellReading() : readNumberCell(text);
  if (number.meaning == Meaning::Number || !hasDigit(text)) return number;
  const CellReading date = readDateCell(text, options.format.dateOrder == DateOrder::YearFirst);
  if (date.meaning == Meaning::Date) return date;
  if (isAsciiLetter(text[0]) && asciiLower(text[0]) != 'q') return number;
  for (const auto read : {readPeriodCell, readDurationCell, readSpelledDurationCell, readLengthCell}) {
    if (const CellReading reading = read(text); reading.meaning != Meaning::Text) return reading;
  }
  return number;
}

}  // namespace betahat
