// What the text of one cell can mean, before the rest of its column is known.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "table/table.hpp"

namespace betahat {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// Longer text is not tried as a number or a date.
constexpr std::size_t kLongestValue = 400;

/// Whether a number that stands alone, or beside a quarter, may be a year.
constexpr bool isPlausibleYear(double value) { return value >= 1700 && value <= 2200; }

enum class Meaning : std::uint8_t {
  Missing,
  /// Missing among numbers or dates, but a level among text: `-`, `.`, `null`.
  MissingValue,
  /// `#DIV/0!` and the like.
  SpreadsheetError,
  Number,
  /// A number and a suffix whose role the column decides, such as `12 kg`, `5M` or `3.2 p`; or a duration or length.
  Measure,
  Date,
  Text,
};

enum class SuffixRole : std::uint8_t { Unit, Magnitude, Flag };

/// The units of amounts in several fields, whose values are in the unit of the last.
constexpr std::string_view kSecondsUnit = "h:mm:ss";
constexpr std::string_view kTwoFieldUnit = "h:mm or m:ss";
constexpr std::string_view kMinutesUnit = "hours and minutes";
constexpr std::string_view kInchesUnit = "feet and inches";

constexpr bool isCompoundUnit(std::string_view unit) {
  return unit == kSecondsUnit || unit == kTwoFieldUnit || unit == kMinutesUnit || unit == kInchesUnit;
}

struct CellReading {
  /// A number under each DecimalMark, or a date day first and month first. NaN where the text does not allow it.
  std::array<double, 2> values{kNoValue, kNoValue};
  /// `%`, a currency or a unit.
  std::string_view unit;
  Meaning meaning = Meaning::Text;
  /// A date's order, where its spelling shows it.
  std::optional<DateOrder> writtenOrder;
  bool shortYear : 1 = false;
  /// Like `Jan-21`, which was read as a month and a year but may be a month and a day.
  bool mayBeDayOfMonth : 1 = false;
  /// The roles that a `Measure`'s suffix allows.
  bool mayBeUnit : 1 = false;
  bool mayBeMagnitude : 1 = false;
  bool mayBeFlag : 1 = false;
  /// What a `Number`'s suffixes were taken as.
  bool isScaled : 1 = false;
  bool isFlagged : 1 = false;

  bool isValue() const { return meaning == Meaning::Number || meaning == Meaning::Date; }
  bool isMissing() const { return meaning == Meaning::Missing || meaning == Meaning::MissingValue; }
};

/// The seconds in an `h`, `min`, `s` or the like; 0 for any other unit.
int findSecondsPerUnit(std::string_view unit);

/// The meaning of a mark for a missing value or an error; otherwise `Text`.
Meaning readMark(std::string_view text, const ReadOptions& options);

/// Each takes trimmed text, and gives the meaning `Text` to what is not of its kind.
CellReading readNumberCell(std::string_view text, SuffixRole role = SuffixRole::Unit);
CellReading readDurationCell(std::string_view text);
CellReading readSpelledDurationCell(std::string_view text);
CellReading readLengthCell(std::string_view text);
/// A quarter, half year, month or week by its number stands for its first day.
CellReading readPeriodCell(std::string_view text);
CellReading readDateCell(std::string_view text, bool yearFirst);
CellReading readCell(std::string_view text, const ReadOptions& options);

}  // namespace betahat
