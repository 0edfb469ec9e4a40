#include "table/row_reader.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/limits.hpp"
#include "table/cell_reading.hpp"
#include "table/fixed_width.hpp"

namespace betahat {
namespace {

// The first byte that is `mark` or a line end, or else `end`. It tests eight at a time.
[[gnu::always_inline]] inline const char* findMarkOrLineEnd(const char* next, const char* end, char mark) {
  // The lowest high bit that this sets is in the first zero byte.
  const auto findZeros = [](std::uint64_t word) { return (word - kEachByte) & ~word & 0x80 * kEachByte; };
  for (; end - next >= 8; next += 8) {
    const std::uint64_t word = loadWord(next);
    const std::uint64_t found =
        findZeros(word ^ mark * kEachByte) | findZeros(word ^ '\n' * kEachByte) | findZeros(word ^ '\r' * kEachByte);
    if (found != 0) return next + std::countr_zero(found) / 8;
  }
  while (next != end && *next != mark && !isLineEnd(*next)) ++next;
  return next;
}

struct ClosingQuote {
  const char* at = nullptr;
  bool escapes = false;
  bool spansLines = false;
};

// R's write.table escapes a quote with a backslash; everything else doubles it.
ClosingQuote findClosingQuote(const char* next, const char* end, bool backslashes) {
  bool escapes = false;
  bool spansLines = false;
  for (; next != end; ++next) {
    if (!backslashes) next = findMarkOrLineEnd(next, end, '"');
    if (next == end) break;
    spansLines |= isLineEnd(*next);
    if (*next != '"' && (!backslashes || *next != '\\')) continue;
    if (next + 1 != end && next[1] == '"') {
      escapes = true;
      ++next;
    } else if (*next == '"') {
      return {next, escapes, spansLines};
    }
  }
  return {};
}

bool endsCell(const char* at, const char* end, char delimiter) {
  return at == end || *at == delimiter || isLineEnd(*at);
}

std::size_t gapAt(const char* next, const char* end) { return isVisibleAscii(*next) ? 0 : leadingSpace({next, end}); }

// A no-break space between digits groups thousands.
bool groupsDigits(const char* next, const char* end, std::size_t gap) {
  return gap > 1 && isDigit(next[-1]) && end - next >= gap + 3 && std::all_of(next + gap, next + gap + 3, isDigit);
}

const char* findWordEnd(const char* next, const char* end, bool wideGapsOnly) {
  for (++next; next != end; ++next) {
    const std::size_t gap = gapAt(next, end);
    if (gap == 0 || groupsDigits(next, end, gap)) continue;
    if (!wideGapsOnly || *next == '\t' || next + gap == end || gapAt(next + gap, end) > 0) break;
  }
  return next;
}

// Two words of a label; an amount and its `$` or `%`; or a date and its time.
bool belongTogether(std::string_view first, std::string_view second) {
  if (second.data() != first.data() + first.size() + 1 || *(second.data() - 1) == '\t') return false;
  const Meaning before = readCell(first, {}).meaning;
  const Meaning after = readCell(second, {}).meaning;
  const bool mayBeTimestamp = before == Meaning::Date && after == Meaning::Measure;
  if (before != Meaning::Text && after != Meaning::Text && !mayBeTimestamp) return false;
  if (before == after) return true;
  const CellReading both = readCell({first.data(), first.size() + 1 + second.size()}, {});
  if (both.meaning == Meaning::Date) return !both.mayBeDayOfMonth;
  return both.meaning == Meaning::Number && !both.isScaled && !both.isFlagged && second != "$" && second != "£";
}

}  // namespace

bool RowReader::next() {
  if (rest_.empty()) return false;
  previousCount_ = std::exchange(count_, 0);
  openQuote_ = spansLines_ = false;
  hasDittoMarks_.reset();
  if (dialect_.split == Split::Delimited) {
    splitDelimited();
  } else {
    line_ = takeLine(rest_);
    splitSpaced();
  }
  return true;
}

void RowReader::makeRoom() {
  if (count_ > limits::kColumns + 1) {
    --count_;
  } else {
    cells_.resize(std::min(2 * count_ + 8, limits::kColumns + 2));
  }
}

void RowReader::splitDelimited() {
  const char delimiter = dialect_.delimiter;
  const char* next = rest_.data();
  const char* const end = next + rest_.size();

  const bool plainNumbers = delimiter != '.' && delimiter != '-';
  // Local copies stay in registers.
  Cell* slot = cells_.data();
  Cell* slotsEnd = slot + cells_.size();
  for (;; ++next) {
    if (slot == slotsEnd) [[unlikely]] {
      count_ = cells_.size();
      makeRoom();
      slot = cells_.data() + count_;
      slotsEnd = cells_.data() + cells_.size();
    }
    Cell& cell = *slot++;
    const char* const start = next;
    const bool quoted = start != end && *start == '"';
    const char* const stop =
        plainNumbers ? scanPlainNumber(start + quoted, end, quoted || delimiter != ',', cell) : nullptr;
    if (stop && (quoted ? stop != end && *stop == '"' && endsCell(stop + 1, end, delimiter)
                        : endsCell(stop, end, delimiter))) [[likely]] {
      cell.text = {start + quoted, stop};
      next = stop + quoted;
    } else {
      next = readTextCell(start, end, cell);
    }
    if (next == end || *next != delimiter) break;
  }
  count_ = slot - cells_.data();
  line_ = rest_.substr(0, next - rest_.data());
  const bool twoBytes = end - next > 1 && next[0] == '\r' && next[1] == '\n';
  rest_ = {next + (next != end) + twoBytes, end};
}

// Returns where the cell ends. Out of line, it leaves the registers to the loop over plain numbers.
[[gnu::noinline]] const char* RowReader::readTextCell(const char* start, const char* end, Cell& cell) {
  const char delimiter = dialect_.delimiter;

  const char* next = start;
  while (next != end && *next == ' ') ++next;
  next += end - next > 1 && next[0] == '=' && next[1] == '"';
  if (next != end && *next == '"' && dialect_.hasQuoting) {
    if (endsCell(next + 1, end, delimiter) && !hasDittoMarks_) hasDittoMarks_ = hasOnlyDittoMarks();
    if (const char* const stop = hasDittoMarks_ == true ? nullptr : readQuoted(next, end, cell)) return stop;
  }
  next = findMarkOrLineEnd(start, end, delimiter);
  // Markdown escapes a bar with a backslash.
  while (delimiter == '|' && next != start && next != end && *next == '|' && next[-1] == '\\' && *start == ' ') {
    next = findMarkOrLineEnd(next + 1, end, delimiter);
  }
  cell = makeCell({start, next});
  return next;
}

// Evidence: each quote in the line is a cell of its own, and without quoting, the line and the next have as many cells
// as the row above.
bool RowReader::hasOnlyDittoMarks() const {
  const char delimiter = dialect_.delimiter;
  std::string_view rest = rest_;
  const std::string_view line = takeLine(rest);
  for (std::size_t i = line.find('"'); i != line.npos; i = line.find('"', i + 1)) {
    const bool startsCell = i == 0 || line[i - 1] == delimiter || line[i - 1] == ' ';
    const bool closesCell = i + 1 == line.size() || line[i + 1] == delimiter;
    if (!startsCell || !closesCell) return false;
  }
  const auto hasSameWidth = [&](std::string_view text) {
    return std::ranges::count(text, delimiter) + std::size_t{1} == previousCount_;
  };
  const std::string_view nextLine = takeLine(rest);
  return hasSameWidth(line) && (nextLine.empty() || hasSameWidth(nextLine) || !containsAny(nextLine, "\""));
}

// Returns where the cell ends, or null if the quote is just part of its text, as in `"Big" Jim`.
const char* RowReader::readQuoted(const char* quote, const char* end, Cell& cell) {
  const bool delimited = dialect_.split == Split::Delimited;
  bool closesInLine = false;
  for (const bool backslashes : {false, true}) {
    const auto [close, escapes, spansLines] = findClosingQuote(quote + 1, end, backslashes);
    if (!close) break;
    const char* next = close + 1;
    while (delimited && next != end && *next == ' ') ++next;
    if (next != end && !isLineEnd(*next) && (delimited ? *next != dialect_.delimiter : gapAt(next, end) == 0)) {
      closesInLine |= !spansLines;
      if (close[-1] != '\\') break;
      continue;
    }
    std::string_view text(quote + 1, close);
    if (escapes) {
      if (!unescaped_) unescaped_.reset(new char[text_.size()]);
      char* const first = &unescaped_[quote - text_.data()];
      char* last = first;
      for (const char* from = quote + 1; from < close; ++from) {
        from += from[1] == '"' && (*from == '"' || (backslashes && *from == '\\'));
        *last++ = *from;
      }
      text = {first, last};
    }
    cell = makeCell(text);
    spansLines_ |= spansLines;
    return next;
  }
  // Cells copied from a spreadsheet keep a leading quote as it is.
  openQuote_ |= !closesInLine && (dialect_.delimiter == ',' || dialect_.delimiter == ';');
  return nullptr;
}

void RowReader::splitSpaced() {
  const Split split = dialect_.split;
  const char* next = line_.data();
  const char* const end = next + line_.size();
  while (next != end) {
    if (const std::size_t gap = gapAt(next, end)) {
      next += gap;
      continue;
    }
    Cell& cell = newCell();
    const char* const start = next;
    const bool quoted = *start == '"' && split != Split::FixedWidth && split != Split::Labels;
    next = quoted ? readQuoted(start, end, cell) : nullptr;
    if (next) continue;
    next = split == Split::None ? end : findWordEnd(start, end, split == Split::WideGaps);
    cell = makeCell({start, next});
    if (split != Split::Labels) continue;
    if (count_ > 1 && belongTogether(cells_[count_ - 2].text, cell.text)) {
      Cell& joined = cells_[--count_ - 1];
      joined = makeCell(line_.substr(joined.text.data() - line_.data(), next - joined.text.data()));
    }
  }
  if (split == Split::FixedWidth && count_ > 0) placeInColumns();
}

void RowReader::placeInColumns() {
  const std::vector<std::string_view> texts = textsInColumns(line_, cells(), dialect_.columns);
  const std::size_t length = dialect_.openEnded ? -1 : characterCount(line_);
  std::size_t present = texts.size();
  while (present > 0 && texts[present - 1].empty() && length <= dialect_.columns[present - 1].begin) --present;
  count_ = 0;
  for (std::size_t i = 0; i < present; ++i) newCell() = makeCell(texts[i]);
}

}  // namespace betahat
