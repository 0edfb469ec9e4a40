// Infers from a column's values to what precision they were rounded.
#pragma once

#include <span>

#include "design/range.hpp"

namespace betahat {

/// Spreadsheets save this many significant digits, and a double reproduces any decimal of up to this many.
constexpr int kSpreadsheetDigits = 15;

/// The shortest decimal format that reproduces a set of values.
struct DecimalFormat {
  /// kSpreadsheetDigits + 1 if no such format exists.
  int significantDigits = 0;
  /// Digits after the decimal point; 0 for integers.
  int fractionDigits = 0;

  /// The distance between neighbouring numbers of this format near `value`.
  double getSpacing(double value) const;
};

/// With `isFloat32`, a decimal reproduces a value if it rounds to the same float32.
DecimalFormat findDecimalFormat(std::span<const double> values, bool isFloat32);

/// Whether all of a column's values are float32 numbers that may have lost digits. Values that float32 represents
/// exactly, such as years and halves, lost none. `sample` holds some of the values.
bool mayHaveFloat32Rounding(const Range& range, std::span<const double> sample);

/// For such a column that is stored as doubles: whether it went through Math.fround, rather than being exact. Its
/// values then fill the significand, and are longer decimals than anyone types.
bool hasFloat32Digits(const Range& range, std::span<const double> sample);

}  // namespace betahat
