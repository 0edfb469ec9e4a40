// A cell of text, and the quick reading of those that are plain numbers.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <fast_float/fast_float.h>

#include "table/text.hpp"

namespace betahat {

/// `PointOrGroup` is like `1.234` and `CommaOrGroup` like `1,234`: the mark could also stand between thousands.
enum class Shape : std::uint8_t { Whole, Point, PointOrGroup, Comma, CommaOrGroup, Text };

/// Bits that describe how plain numbers are spelled. A column keeps their union.
struct SpellingTraits {
  /// The count of digits after the mark, and of those before it, each sets one bit from here.
  static constexpr int kFractionBit = 0;
  static constexpr int kIntegerBit = 20;
  static constexpr std::uint64_t kLengthMask = (1 << 20) - 1;
  static constexpr std::uint64_t kTrailingZero = std::uint64_t{1} << 40;
  static constexpr std::uint64_t kLeadingZero = std::uint64_t{1} << 41;
};

struct Cell {
  std::string_view text;
  /// Unless the shape is `Text`: the number, with its mark taken as the decimal mark.
  double value = 0;
  Shape shape = Shape::Text;
  /// Unless the shape is `Text`: the counts of digits before and after the mark. A store to a byte would
  /// alias the reader's state, and make it reload that for each cell.
  std::uint16_t integerDigitCount = 0;
  std::uint16_t fractionDigitCount = 0;

  std::uint64_t computeSpellingTraits() const {
    const bool hasTrailingZero = (text.back() == '0') & (fractionDigitCount > 0);
    const bool hasLeadingZero = (text.front() == '0') & (integerDigitCount > 1);
    return std::uint64_t{1} << (SpellingTraits::kFractionBit + fractionDigitCount) |
           std::uint64_t{1} << (SpellingTraits::kIntegerBit + integerDigitCount) |
           hasTrailingZero * SpellingTraits::kTrailingZero | hasLeadingZero * SpellingTraits::kLeadingZero;
  }
};

namespace detail {

inline const char* scanDigits(const char* next, const char* end, std::uint64_t& digits) {
  for (; next != end && isDigit(*next); ++next) digits = 10 * digits + (*next - '0');
  return next;
}

/// Likewise, with no branch on the count of digits up to seven. Fractions are long, and vary most in length.
[[gnu::always_inline]] inline const char* scanManyDigits(const char* next, const char* end, std::uint64_t& digits) {
  static constexpr std::array<std::uint32_t, 9> kPowersOfTen = {1,       10,        100,        1000,       10'000,
                                                                100'000, 1'000'000, 10'000'000, 100'000'000};

  while (end - next >= 8) {
    // A digit's byte becomes its value, and only a byte above 9 gains its high bit.
    const std::uint64_t word = loadWord(next) ^ '0' * kEachByte;
    const int count = std::countr_zero((word | (word + (0x7F - 9) * kEachByte)) & 0x80 * kEachByte) / 8;
    if (count == 0) return next;
    digits = digits * kPowersOfTen[count] +
             fast_float::parse_eight_digits_unrolled(word << (64 - 8 * count) | '0' * kEachByte);
    next += count;
    if (count < 8) return next;
  }
  return scanDigits(next, end, digits);
}

double timesPowerOfTen(std::uint64_t digits, int exponent);

}  // namespace detail

/// Reads a number such as `-12.5` or `1e-3` into the cell's value and shape, and returns where it ends. Returns null
/// if there is none, or if it has more digits than 64 bits hold.
[[gnu::always_inline]] inline const char* scanPlainNumber(const char* next, const char* end, bool allowComma,
                                                          Cell& cell) {
  const bool negative = next != end && *next == '-';
  const char* const start = next + negative;
  std::uint64_t digits = 0;
  next = detail::scanDigits(start, end, digits);
  const std::ptrdiff_t whole = next - start;
  std::ptrdiff_t decimals = 0;
  int shape = static_cast<int>(Shape::Whole);
  if (next != end && (*next == '.' || (allowComma && *next == ','))) {
    shape = static_cast<int>(*next == '.' ? Shape::Point : Shape::Comma);
    const char* const fraction = next + 1;
    next = detail::scanManyDigits(fraction, end, digits);
    decimals = next - fraction;
    if (decimals == 0) return nullptr;
  }
  constexpr std::ptrdiff_t kMostDigits = 19;
  if (whole + decimals == 0 || whole + decimals > kMostDigits) return nullptr;

  int exponent = 0;
  if (next != end && (*next | 0x20) == 'e') {
    ++next;
    const bool small = next != end && *next == '-';
    const char* const power = next + (small || (next != end && *next == '+'));
    std::uint64_t size = 0;
    next = detail::scanDigits(power, end, size);
    if (next == power || next - power > 3) return nullptr;
    exponent = small ? -static_cast<int>(size) : static_cast<int>(size);
  } else if (decimals == 3) {
    shape += whole >= 1 && whole <= 3 && *start != '0';
  }
  // Most numbers are the quotient of two exact doubles, and so need no call.
  const double size = exponent == 0 && digits < (std::uint64_t{1} << 53)
                          ? static_cast<double>(static_cast<std::int64_t>(digits)) /
                                fast_float::binary_format<double>::exact_power_of_ten(decimals)
                          : detail::timesPowerOfTen(digits, exponent - static_cast<int>(decimals));
  cell.value = size * (1 - 2 * static_cast<int>(negative));  // A branch on the sign would be mispredicted.
  cell.shape = static_cast<Shape>(shape);
  cell.integerDigitCount = whole;
  cell.fractionDigitCount = decimals;
  return next;
}

/// The cell for a text, without the spaces around it, or the `="…"` that makes a spreadsheet keep it as text.
Cell makeCell(std::string_view text);

}  // namespace betahat
