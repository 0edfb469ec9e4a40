#include "table/suffixes.hpp"

#include <algorithm>
#include <cmath>

namespace betahat {
namespace {

/// Counts of cells, and properties that hold for every suffix or for some.
struct SuffixProfile {
  std::size_t bareCount = 0;
  std::size_t suffixedCount = 0;
  std::size_t distinctCount = 0;
  /// Texts such as `12A`, beside which `12B` is a code.
  std::size_t codeCount = 0;
  bool allMayBeMagnitudes = true;
  bool allMayBeFlags = true;
  bool allAreKnownUnits = true;
  bool allMayBeUnits = true;
  bool hasSeveralSuffixes = false;
  /// Some suffix is not also a unit of length or mass, as `m` is.
  bool hasClearMagnitude = false;
  bool hasAttachedMagnitude = false;
  std::string_view firstSuffix;
};

SuffixProfile profileSuffixes(const ColumnCells& cells, const std::vector<CellReading>& readings) {
  SuffixProfile profile{.bareCount = cells.plainCount()};
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const CellReading& reading = readings[i];
    const std::string_view text = cells.texts()[i];
    if (reading.meaning == Meaning::Number) profile.bareCount += cells.countOf(i);
    if (reading.meaning == Meaning::Text && isDigit(text[0])) profile.codeCount += cells.countOf(i);
    if (reading.meaning != Meaning::Measure) continue;
    profile.suffixedCount += cells.countOf(i);
    if (profile.distinctCount++ == 0) profile.firstSuffix = reading.unit;
    profile.hasSeveralSuffixes |= reading.unit != profile.firstSuffix;
    profile.allMayBeMagnitudes &= reading.mayBeMagnitude;
    profile.allMayBeFlags &= reading.mayBeFlag;
    profile.allMayBeUnits &= reading.mayBeUnit;
    profile.allAreKnownUnits = profile.allAreKnownUnits && profile.allMayBeFlags && isKnownUnit(reading.unit);
    if (!reading.mayBeMagnitude || (reading.unit != "M" && isAmong(reading.unit, "m|mm|t|"))) continue;
    profile.hasClearMagnitude = true;
    profile.hasAttachedMagnitude |= isDigit(text[text.size() - reading.unit.size() - 1]);
  }
  return profile;
}

SuffixRole chooseRole(const SuffixProfile& profile, bool isNumeric, const ReadOptions& options) {
  if (profile.firstSuffix == options.format.unit) return SuffixRole::Unit;
  const bool isVaried = areVaried(profile.distinctCount, profile.suffixedCount);
  if (!isNumeric && (!isVaried || 10 * profile.codeCount > profile.suffixedCount)) return SuffixRole::Unit;
  // A unit is the same in every cell, and was in the fitted cells too.
  const bool isIrregular = profile.bareCount > 0 || profile.hasSeveralSuffixes || options.isFitted;
  if (profile.allMayBeMagnitudes && profile.hasClearMagnitude && (isIrregular || profile.hasAttachedMagnitude))
    return SuffixRole::Magnitude;
  if (profile.allMayBeFlags && !profile.allAreKnownUnits && (isIrregular || !profile.allMayBeUnits))
    return SuffixRole::Flag;
  return SuffixRole::Unit;
}

// `58:30` beside `1:02:11` has dropped its hours; `9:30` beside `9:45:10` has dropped its seconds.
void unifyDurations(std::vector<CellReading>& readings, const ReadOptions& options) {
  struct Group {
    double sum = 0;
    double count = 0;
    double max = 0;
  } twoField, seconds;
  for (const CellReading& reading : readings) {
    if (reading.unit != kTwoFieldUnit && reading.unit != kSecondsUnit) continue;
    Group& group = reading.unit == kTwoFieldUnit ? twoField : seconds;
    group.sum += std::abs(reading.values[0]);
    group.max = std::max(group.max, std::abs(reading.values[0]));
    ++group.count;
  }
  if (twoField.count == 0 || (seconds.count == 0 && options.format.unit != kSecondsUnit)) return;
  // The ratio of the means is near 1 if the two fields are m:ss, and near 60 if they are h:mm.
  constexpr double kMaxMeanRatio = 15;
  const bool isSameScale = seconds.sum * twoField.count < kMaxMeanRatio * twoField.sum * seconds.count;
  const bool exceedsHoursInDay = twoField.max >= 25 * 60 && seconds.max < 24 * 3600;
  if (!isSameScale && !exceedsHoursInDay) return;
  for (CellReading& reading : readings) {
    if (reading.unit == kTwoFieldUnit) reading.unit = kSecondsUnit;
  }
}

// Beside `1h 30m`, `2h` and `45m` are durations too. All take the smallest unit, or the fitted one.
void unifyTimeUnits(std::vector<CellReading>& readings, const ReadOptions& options) {
  const auto hasUnit = [&](std::string_view unit) {
    return std::ranges::find(readings, unit, &CellReading::unit) != readings.end();
  };
  std::string_view unit = options.format.unit;
  if (!options.isFitted) unit = hasUnit(kSecondsUnit) ? kSecondsUnit : hasUnit(kMinutesUnit) ? kMinutesUnit : "";
  if (unit != kSecondsUnit && unit != kMinutesUnit) return;
  for (CellReading& reading : readings) {
    const int seconds =
        reading.meaning == Meaning::Measure && reading.unit != unit ? findSecondsPerUnit(reading.unit) : 0;
    if (seconds == 0) continue;
    for (double& value : reading.values) value = value * seconds / (unit == kMinutesUnit ? 60 : 1);
    reading.unit = unit == kMinutesUnit ? kMinutesUnit : kSecondsUnit;
  }
}

}  // namespace

bool isKnownUnit(std::string_view text) {
  return isAmong(text,
                 "m|cm|mm|km|nm|in|ft|mi|g|kg|mg|t|lb|lbs|oz|s|ms|sec|min|h|hr|hours|d|days|weeks|months|yr|years|"
                 "l|ml|k|c|f|pa|kpa|mpa|hpa|bar|psi|mmhg|n|kn|j|kj|kcal|w|kw|kwh|hp|v|mv|ma|hz|mol|ppm|ha|m2|m3|"
                 "mph|mpg|rpm|bpm|deg|usd|eur|gbp|$|€|£|unit|units|count|");
}

void resolveSuffixes(const ColumnCells& cells, bool isNumeric, const ReadOptions& options,
                     std::vector<CellReading>& readings) {
  const SuffixRole role = chooseRole(profileSuffixes(cells, readings), isNumeric, options);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (readings[i].meaning != Meaning::Measure) continue;
    if (role != SuffixRole::Unit) {
      readings[i] = readNumberCell(cells.texts()[i], role);
    } else if (!readings[i].mayBeUnit && readings[i].unit != options.format.unit) {
      readings[i] = {};
    }
  }
  unifyDurations(readings, options);
  unifyTimeUnits(readings, options);
}

}  // namespace betahat
