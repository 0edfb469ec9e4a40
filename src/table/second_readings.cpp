#include "table/second_readings.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>

namespace betahat {

Suspicion suspectThousands(const ColumnCells& cells, std::span<const CellReading> readings) {
  double maxInteger = 0;
  bool hasTrailingZero = false;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto [first, second] = readings[i].values;
    if (std::isnan(first) || readings[i].isScaled) continue;
    if (first == second) {
      maxInteger = std::max(maxInteger, std::abs(first));
    } else if (const std::string_view text = cells.texts()[i]; !hasTrailingZero) {
      hasTrailingZero = text[text.find_last_of("0123456789")] == '0';
    }
  }
  // An integer of four digits shows that thousands have no mark. One of a single digit is a likely rounded value.
  if (maxInteger >= 1000 || maxInteger < 10) return Suspicion::None;
  return maxInteger >= 100 && hasTrailingZero ? Suspicion::Strong : Suspicion::Weak;
}

Suspicion suspectCodeLists(const ColumnCells& cells, std::span<const CellReading> readings) {
  constexpr int kMaxCode = 30;
  int maxCode = 0;
  bool hasSingleCode = false;
  std::uint32_t secondCodes = 0;
  const auto isCodeOrPair = [&](double value) {
    if (std::isnan(value)) return true;
    if (value < 0 || value > kMaxCode) return false;
    const int first = static_cast<int>(value);
    const int hundredths = static_cast<int>(std::round(100 * (value - first)));
    maxCode = std::max(maxCode, first);
    hasSingleCode |= value == first;
    if (value == first) return true;
    const int second = hundredths % 10 == 0 ? hundredths / 10 : hundredths;
    if (first == 0 || second <= first || second > kMaxCode) return false;
    secondCodes |= 1U << second;
    return true;
  };
  const auto isBareCodeOrPair = [&](const CellReading& reading) {
    return reading.unit.empty() && isCodeOrPair(reading.values[1]);
  };
  if (!std::ranges::all_of(cells.values(), isCodeOrPair) || !std::ranges::all_of(readings, isBareCodeOrPair))
    return Suspicion::None;
  // The last few codes may never be chosen alone or first. Halves are likelier decimals.
  constexpr int kMaxUnseenCodes = 2;
  const int maxSecondCode = std::bit_width(secondCodes) - 1;
  if (!hasSingleCode || secondCodes == 0 || maxSecondCode > maxCode + kMaxUnseenCodes) return Suspicion::None;
  return std::has_single_bit(secondCodes) ? Suspicion::Weak : Suspicion::Strong;
}

bool areDaysOfMonths(std::span<const CellReading> readings) {
  std::uint32_t months = 0;
  std::uint32_t numbers = 0;
  std::size_t count = 0;
  std::size_t repeatedNumberCount = 0;
  bool passesNewYear = false;
  unsigned previousMonth = 0;
  int previousNumber = 0;
  for (const CellReading& reading : readings) {
    if (!reading.mayBeDayOfMonth) continue;
    const std::chrono::year_month_day date{
        std::chrono::sys_days{std::chrono::days{static_cast<int>(reading.values[0])}}};
    const int number = int{date.year()} % 100;
    const unsigned month{date.month()};
    if (number == 0 || number > 31) return false;
    months |= 1U << month;
    numbers |= 1U << number;
    ++count;
    repeatedNumberCount += number == previousNumber;
    passesNewYear |= previousMonth == 12 && month == 1;
    previousMonth = month;
    previousNumber = number;
  }
  // In a series of months the number stays while the month changes, and it changes between December and January.
  if (count == 0 || (std::has_single_bit(numbers) && passesNewYear)) return count > 0;
  return 2 * repeatedNumberCount < count && std::popcount(numbers) >= std::popcount(months);
}

}  // namespace betahat
