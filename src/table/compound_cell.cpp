// Amounts in mixed radix: durations such as `1:02:11` and `1h 30m`, and lengths such as `5'11"`.
#include <algorithm>
#include <cmath>

#include "table/cell_reading.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

/// A decimal number as an integer and a power of ten, so that a sum of fields is rounded once.
struct Decimal {
  double numerator = 0;
  double denominator = 1;
  std::size_t integerDigitCount = 0;
};

Decimal takeDecimal(std::string_view& text) {
  Decimal number;
  for (; !text.empty() && isDigit(text[0]); text.remove_prefix(1), ++number.integerDigitCount) {
    number.numerator = 10 * number.numerator + (text[0] - '0');
  }
  if (text.size() < 2 || (text[0] != '.' && text[0] != ',') || !isDigit(text[1])) return number;
  for (text.remove_prefix(1); !text.empty() && isDigit(text[0]); text.remove_prefix(1)) {
    number.numerator = 10 * number.numerator + (text[0] - '0');
    number.denominator *= 10;
  }
  return number;
}

bool skipWord(std::string_view& text, std::string_view words) {
  skipSpaces(text);
  const std::size_t length = prefixAmong(text, words);
  text.remove_prefix(length);
  skipSpaces(text);
  return length > 0;
}

/// Appends `field` to `total` as the next digit in that radix. False if it is out of range.
bool appendField(Decimal& total, const Decimal& field, int radix) {
  if (total.denominator != 1 || field.numerator >= radix * field.denominator) return false;
  total.numerator = radix * total.numerator * field.denominator + field.numerator;
  total.denominator = field.denominator;
  return true;
}

CellReading createReading(double value, std::string_view unit) {
  if (!std::isfinite(value)) return {};
  return {.values = {value, value}, .unit = unit, .meaning = Meaning::Measure, .mayBeUnit = true};
}

}  // namespace

CellReading readDurationCell(std::string_view text) {
  const bool isNegative = skipWord(text, "-|−|");
  Decimal total = takeDecimal(text);
  const double leadingField = total.numerator;
  int fieldCount = 1;
  for (; text.starts_with(':') && fieldCount < 3; ++fieldCount) {
    text.remove_prefix(1);
    const Decimal field = takeDecimal(text);
    if (field.integerDigitCount != 2 || !appendField(total, field, 60)) return {};
  }
  if (total.integerDigitCount == 0 || fieldCount == 1) return {};

  double value = total.numerator / total.denominator;
  if (const bool isMorning = skipWord(text, "am|a.m.|"); isMorning || skipWord(text, "pm|p.m.|")) {
    if (leadingField > 12 || isNegative) return {};
    const int hourShift = (isMorning ? 0 : 12) - (leadingField == 12 ? 12 : 0);
    value += hourShift * (fieldCount == 3 ? 3600 : 60);
  }
  if (!text.empty()) return {};
  // Minutes are never written with a fraction after hours, so `1:02.5` ends in seconds.
  const bool endsInSeconds = fieldCount == 3 || total.denominator > 1;
  return createReading(isNegative ? -value : value, endsInSeconds ? kSecondsUnit : kTwoFieldUnit);
}

int findSecondsPerUnit(std::string_view unit) {
  if (isAmong(unit, "h|hr|hrs|hour|hours|")) return 3600;
  if (isAmong(unit, "m|min|mins|minute|minutes|") || unit == kMinutesUnit) return 60;
  return isAmong(unit, "s|sec|secs|second|seconds|") || unit == kSecondsUnit;
}

CellReading readSpelledDurationCell(std::string_view text) {
  Decimal total;
  int previousUnit = 0;
  int fieldCount = 0;
  for (; !text.empty(); ++fieldCount) {
    const Decimal field = takeDecimal(text);
    if (field.integerDigitCount == 0) return {};
    skipSpaces(text);
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isAsciiLetter));
    text.remove_prefix(word.size());
    skipSpaces(text);
    // `1h30` needs no second unit.
    const int unit =
        word.empty() && previousUnit == 3600 && field.integerDigitCount == 2 ? 60 : findSecondsPerUnit(word);
    if (unit == 0 || (fieldCount > 0 && (unit >= previousUnit || !appendField(total, field, previousUnit / unit))))
      return {};
    if (fieldCount == 0) total = field;
    previousUnit = unit;
  }
  if (fieldCount < 2) return {};
  return createReading(total.numerator / total.denominator, previousUnit == 1 ? kSecondsUnit : kMinutesUnit);
}

CellReading readLengthCell(std::string_view text) {
  Decimal total = takeDecimal(text);
  if (total.integerDigitCount == 0 || total.integerDigitCount > 3) return {};
  const bool hasFootSign = skipWord(text, "'|’|′|");
  if (!hasFootSign && !skipWord(text, "feet|foot|ft.|ft|")) return {};
  skipWord(text, "-|");
  const Decimal inches = takeDecimal(text);
  // `6 ft` alone is a number with a unit.
  if (inches.integerDigitCount > 2 || (inches.integerDigitCount == 0 && !hasFootSign)) return {};
  skipWord(text, "\"|”|″|''|’’|inches|inch|in.|in|");
  if (!text.empty() || !appendField(total, inches, 12)) return {};
  return createReading(total.numerator / total.denominator, kInchesUnit);
}

}  // namespace betahat
