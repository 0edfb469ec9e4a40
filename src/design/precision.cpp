#include "design/precision.hpp"

namespace betahat {
namespace {

constexpr int kFloat32Bits = 24;

/// A rounded value ends in 8 zero bits with probability 2⁻⁸, so a column whose values all do was not rounded.
constexpr int kMinRoundedBits = kFloat32Bits - 7;

/// Any float32 is identified by 9 digits. One whose exact expansion is longer was not typed that way.
constexpr int kMaxFloat32Digits = 9;

/// Above 2²⁵ a float32 is a multiple of 4, as only a quarter of the integers are, unless they are round numbers.
constexpr double kMinSparseInteger = 0x1p25;
constexpr int kMaxRoundIntegerDigits = 7;

/// Doubles hold the powers of ten up to this one exactly.
constexpr int kMaxExactPowerOfTen = 22;

double getPowerOfTen(int exponent) {
  double power = 1;
  for (double square = 10; exponent > 0; exponent /= 2, square *= square) power *= exponent % 2 == 1 ? square : 1;
  return power;
}

int getDecimalExponent(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)))); }

bool survivesRounding(double value, int fractionDigits, bool isFloat32) {
  const double scale = getPowerOfTen(std::abs(fractionDigits));
  const double rounded =
      fractionDigits >= 0 ? std::nearbyint(value * scale) / scale : std::nearbyint(value / scale) * scale;
  if (isFloat32) return std::abs(rounded - value) <= std::ldexp(1, std::ilogb(value) - kFloat32Bits);
  // An inexact `scale` is off by up to one roundoff for each of its few factors.
  const double tolerance = std::abs(fractionDigits) > kMaxExactPowerOfTen ? 8 * kRoundoff * std::abs(value) : 0;
  return std::abs(rounded - value) <= tolerance;
}

}  // namespace

double DecimalFormat::getSpacing(double value) const {
  if (significantDigits > kSpreadsheetDigits) return 0;
  const int digits =
      value == 0 ? fractionDigits : std::min(fractionDigits, significantDigits - 1 - getDecimalExponent(value));
  return digits >= 0 ? 1 / getPowerOfTen(digits) : getPowerOfTen(-digits);
}

DecimalFormat findDecimalFormat(std::span<const double> values, bool isFloat32) {
  DecimalFormat format;
  // Below this, a value with the fraction digits so far needs no more significant digits either.
  double limit = 0;
  for (const double value : values) {
    if (value == 0 || (std::abs(value) < limit && survivesRounding(value, format.fractionDigits, isFloat32))) continue;
    const int exponent = getDecimalExponent(value);
    // Starting from the format so far, most values take one test.
    int digits = std::max(-exponent, std::min(format.fractionDigits, format.significantDigits - 1 - exponent));
    while (exponent + digits < kSpreadsheetDigits && !survivesRounding(value, digits, isFloat32)) ++digits;
    format.significantDigits = std::max(format.significantDigits, exponent + 1 + digits);
    format.fractionDigits = std::max(format.fractionDigits, digits);
    if (format.significantDigits > kSpreadsheetDigits) break;
    limit = getPowerOfTen(format.significantDigits) / getPowerOfTen(format.fractionDigits);
  }
  return format;
}

bool mayHaveFloat32Rounding(const Range& range, std::span<const double> sample) {
  const int bitCount = range.countSignificandBits();
  if (bitCount < kMinRoundedBits || bitCount > kFloat32Bits) return false;
  return range.largest() > 0x1p24 ||
         std::ranges::any_of(sample, [](double value) { return value != std::floor(value); });
}

bool hasFloat32Digits(const Range& range, std::span<const double> sample) {
  const int maxTypedDigits = range.largest() > kMinSparseInteger ? kMaxRoundIntegerDigits : kMaxFloat32Digits;
  return range.countSignificandBits() >= kFloat32Bits - 1 &&
         findDecimalFormat(sample, false).significantDigits > maxTypedDigits;
}

}  // namespace betahat
