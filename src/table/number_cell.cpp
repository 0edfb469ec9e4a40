// Numbers as people write them: `$3,000`, `1 234,5`, `(12.5)`, `−3`, `5%`, `12 kg`, `$5.6M`, `10.1 p`.
#include <algorithm>
#include <array>
#include <cmath>

#include <fast_float/fast_float.h>

#include "table/cell.hpp"
#include "table/cell_reading.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

constexpr std::string_view kMinusSigns = "-|−|–|‐|‑|－|";
constexpr std::string_view kCurrencySigns = "$|€|£|¥|₹|₩|₽|₺|₪|₫|₱|₦|₴|฿|￥|";
constexpr std::string_view kCurrencyNames =
    "us$|r$|ca$|c$|au$|a$|nz$|hk$|mx$|s$|usd|eur|gbp|jpy|cny|chf|cad|aud|inr|sek|nok|dkk|pln|brl|kr.|kr|zł|kč|rs.|";

std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(length);
  skipSpaces(text);
  return taken;
}

bool takeAmong(std::string_view& text, std::string_view words) {
  return !text.empty() && !isDigit(text[0]) && text[0] != '$' && !take(text, prefixAmong(text, words)).empty();
}

std::string_view takeCurrency(std::string_view& text, bool beforeDigits) {
  if (text.empty() || isDigit(text[0])) return {};
  if (!isAsciiLetter(text[0])) return take(text, prefixAmong(text, kCurrencySigns));
  if (beforeDigits && text.find_first_of(" $\xC2") > 3) return {};
  const std::size_t length = prefixAmong(text, kCurrencyNames);
  if (length == 0) return {};
  // `EUR 5` is money, but `EUR5` may be a code, and `5 euros` has a unit.
  const bool apart = length == text.size() || text[length - 1] == '$' || leadingSpace(text.substr(length)) > 0;
  return apart ? take(text, length) : std::string_view();
}

// Digits and what may stand among them, as ASCII, and then any exponent. A space stands for every mark that can only
// group thousands.
class Figures {
 public:
  /// Takes them from the start of `rest`, which is no longer than kLongestValue.
  explicit Figures(std::string_view& rest) {
    // Local copies stay in registers, though characters are written beside them.
    std::string_view text = rest;
    std::size_t size = 0;
    while (!text.empty()) {
      std::size_t length = 0;
      char figure = text[0];
      if (isDigit(figure) || figure == '.' || figure == ',') {
        length = 1;
      } else if (const char narrow = narrowedStart(text); isDigit(narrow) || narrow == '.') {
        figure = narrow;
        length = kFullWidthBytes;
      } else {
        length = isLineEnd(figure) || figure == '\t' ? 0 : std::max(leadingSpace(text), prefixAmong(text, "'|’|"));
        if (length == 0 || size == 0 || length >= text.size() || !isDigit(text[length])) break;
        figure = ' ';
      }
      text_[size++] = figure;
      text.remove_prefix(length);
    }
    mantissaSize_ = size_ = size;
    rest = text;
    takeExponent(rest);
  }

  bool empty() const { return !hasDigit({text_.data(), mantissaSize_}); }
  bool hasMark() const { return containsAny({text_.data(), mantissaSize_}, ".,"); }
  bool isTen() const { return std::string_view(text_.data(), size_) == "10"; }
  /// Appends an exponent, so that the scaled number is still rounded once. False if there is one already.
  bool scale(int exponent) {
    if (size_ > mantissaSize_ || size_ + 3 > text_.size()) return false;
    for (const char c : {'e', static_cast<char>('0' + exponent / 10), static_cast<char>('0' + exponent % 10)})
      text_[size_++] = c;
    isScaled_ = true;
    return true;
  }
  /// NaN where the figures do not allow that decimal mark.
  double value(char decimalMark) const;

 private:
  void takeExponent(std::string_view& text) {
    if (text.empty() || (text[0] | 0x20) != 'e') return;
    std::string_view rest = text.substr(1);
    const bool negative = takeAmong(rest, kMinusSigns);
    if (!negative && rest.starts_with('+')) rest.remove_prefix(1);
    if (rest.empty() || !isDigit(rest[0])) return;
    text_[size_++] = 'e';
    if (negative) text_[size_++] = '-';
    for (; !rest.empty() && isDigit(rest[0]); rest.remove_prefix(1)) text_[size_++] = rest[0];
    text = rest;
  }

  std::array<char, kLongestValue> text_;
  std::size_t size_ = 0;
  std::size_t mantissaSize_ = 0;
  bool isScaled_ = false;
};

// Groups are of three digits, or in the Indian way of two before the last three.
bool isWellGrouped(std::string_view whole) {
  const auto first = static_cast<std::size_t>(std::ranges::find_if_not(whole, isDigit) - whole.begin());
  const char mark = whole[first];
  if (first == 0 || first > 3 || whole[0] == '0' || whole.size() < first + 4) return false;
  const std::size_t last = whole.size() - 4;
  const std::size_t stride = mark == ',' && first < 3 && first < last && whole[first + 3] == mark ? 3 : 4;
  if ((last - first) % stride != 0 || (mark != ' ' && mark != ',' && mark != '.')) return false;
  for (std::size_t i = first; i < whole.size(); ++i) {
    if (i <= last && (i - first) % stride == 0 ? whole[i] != mark : !isDigit(whole[i])) return false;
  }
  return true;
}

double Figures::value(char decimalMark) const {
  std::array<char, kLongestValue> plain;
  std::size_t length = 0;
  std::size_t i = 0;
  for (; i < mantissaSize_ && text_[i] != decimalMark; ++i) {
    plain[length] = text_[i];
    length += isDigit(text_[i]);
  }
  const bool grouped = length < i;
  if (grouped && ((size_ > mantissaSize_ && !isScaled_) || !isWellGrouped({text_.data(), i}))) return kNoValue;
  if (i < mantissaSize_) {
    plain[length++] = '.';
    if (++i == mantissaSize_ && decimalMark == ',') return kNoValue;
  }
  for (; i < size_; ++i) {
    if (i < mantissaSize_ && !isDigit(text_[i])) return kNoValue;
    plain[length++] = text_[i];
  }
  const Cell cell = makeCell({plain.data(), length});
  double value = cell.value;
  if (cell.shape == Shape::Text) fast_float::from_chars(plain.data(), plain.data() + length, value);
  return value;
}

// One word, such as `kg`, `°C` or `m/s`; not the end of `3rd` or `4B`.
bool isUnit(std::string_view text, bool attached) {
  constexpr std::size_t kLongestUnit = 12;
  const bool startsWell = isAsciiLetter(text[0]) || prefixAmong(text, "°|µ|μ|℃|Ω|‰|円|元|") > 0;
  if (!startsWell || text.size() > kLongestUnit || text.find(' ') != std::string_view::npos) return false;
  if (hasDigit(text.substr(0, text.size() - 1)) || isAmong(text, "st|nd|rd|th|am|pm|")) return false;
  return !attached || !std::ranges::all_of(text, [](char c) { return (c >= 'A' && c <= 'Z') || isDigit(c); });
}

// Removes a word such as `K`, `bn` or `Mio.`, and returns its power of ten; or returns 0.
int takeMagnitude(std::string_view& text) {
  constexpr std::array<std::string_view, 4> kWords = {"k|thousand|tsd|", "m|mm|mn|mio|million|millions|",
                                                      "b|bn|mrd|billion|billions|", "t|tn|trillion|"};
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, isAsciiLetter));
  for (std::size_t i = 0; i < kWords.size() && !word.empty(); ++i) {
    if (!isAmong(word, kWords[i])) continue;
    take(text, word.size() + text.substr(word.size()).starts_with('.'));
    return 3 * static_cast<int>(i + 1);
  }
  return 0;
}

// A footnote's mark, such as `*`, `[3]` or `(e)`, or the letters that statistical agencies use, such as `p`.
bool isFlag(std::string_view text, bool attached, const Figures& figures) {
  if (text.front() == '[' && text.back() == ']') return true;
  if (text.front() == '(' && text.back() == ')') return text.size() <= 4 && isAsciiLetter(text[1]);
  if (isAsciiLetter(text[0])) {
    // `2b` is a code.
    if (attached) return figures.hasMark() && isAmong(text, "e|p|r|");
    return isAmong(text, "e|p|r|") || (text.size() <= 3 && text.find_first_not_of("abcdefinprsuz") == text.npos);
  }
  // A raised digit after 10 is a power.
  while (takeAmong(text, "*|†|‡|") || (!figures.isTen() && takeAmong(text, "¹|²|³|⁴|⁵|"))) {
  }
  return text.empty();
}

}  // namespace

CellReading readNumberCell(std::string_view text, SuffixRole role) {
  // Most text is turned away here. Only `Inf` and a few currencies start with a letter.
  if (isAsciiLetter(text[0]) && !hasDigit(text) && (text[0] | 0x20) != 'i') return {};

  CellReading reading;
  int minusSigns = 0;
  const auto takeSign = [&] {
    if (text.starts_with('(') && text.find(')') != std::string_view::npos) {
      take(text, 1);
      ++minusSigns;
      return true;
    }
    if (takeAmong(text, kMinusSigns)) {
      ++minusSigns;
    } else if (text.starts_with('+')) {
      take(text, 1);
    }
    return false;
  };
  bool bracketed = takeSign();
  reading.unit = takeCurrency(text, true);
  if (!reading.unit.empty()) bracketed |= takeSign();

  if (text.empty() || (!isDigit(text[0]) && isAmong(text, "inf|infinity|∞|"))) {
    // Accounting formats show zero as a currency sign and a dash.
    if (text.empty() && (reading.unit.empty() || minusSigns != 1)) return {};
    const double size = text.empty() ? 0 : (minusSigns > 0 ? -HUGE_VAL : HUGE_VAL);
    return {.values = {size, size}, .unit = reading.unit, .meaning = Meaning::Number};
  }

  Figures figures(text);
  if (figures.empty()) return {};
  const char* const figuresEnd = text.data();
  skipSpaces(text);
  if (std::string_view rest = text; const int exponent = text.empty() ? 0 : takeMagnitude(rest)) {
    // Beside a currency, the word can be no unit.
    std::string_view following = rest;
    if (role == SuffixRole::Magnitude || !reading.unit.empty() || !takeCurrency(following, false).empty()) {
      if (!figures.scale(exponent)) return {};
      reading.isScaled = true;
      text = rest;
    }
    reading.mayBeMagnitude = rest.empty();
  }
  if (bracketed && takeAmong(text, ")|")) bracketed = false;
  if (!text.empty() && isAmong(text.substr(0, text.find(' ')), kMinusSigns)) minusSigns += takeAmong(text, kMinusSigns);
  if (reading.unit.empty()) reading.unit = takeAmong(text, "%|％|") ? "%" : takeCurrency(text, false);
  if (bracketed && !takeAmong(text, ")|")) return {};

  reading.meaning = Meaning::Number;
  if (!text.empty()) {
    const bool attached = text.data() == figuresEnd;
    reading.mayBeFlag = isFlag(text, attached, figures);
    reading.mayBeUnit = isUnit(text, attached);
    if (role == SuffixRole::Flag || !reading.unit.empty()) {
      if (!reading.mayBeFlag) return {};
      reading.isFlagged = true;
    } else {
      if (!reading.mayBeUnit && !reading.mayBeMagnitude && !reading.mayBeFlag) return {};
      reading.unit = text;
      reading.meaning = Meaning::Measure;
    }
  }
  const double sign = minusSigns > 0 ? -1 : 1;
  reading.values = {sign * figures.value('.'), sign * figures.value(',')};
  return minusSigns > 1 || (std::isnan(reading.values[0]) && std::isnan(reading.values[1])) ? CellReading() : reading;
}

}  // namespace betahat
