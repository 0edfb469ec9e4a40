#include "table/factor_checks.hpp"

#include <algorithm>
#include <bit>

#include "base/limits.hpp"
#include "base/wording.hpp"

namespace betahat {
namespace {

void setFactorProblem(ColumnDraft& draft, std::string_view message) {
  draft.column.factorProblem = {.code = "ambiguous",
                                .message = concat({"Column ", inQuotes(draft.column.name), " ", message}),
                                .option = "kinds"};
}

// Without a fraction of zeros, since `3.0` is never a code apart from `3`. Empty unless the text is a bare number.
std::string_view normalizeCode(std::string_view text, char mark) {
  const std::size_t end = text.find_first_not_of("0123456789", text.starts_with('-'));
  if (end == std::string_view::npos) return text;
  if (text[end] != mark || !std::ranges::all_of(text.substr(end + 1), isDigit)) return {};
  return text.find_first_not_of('0', end + 1) == std::string_view::npos ? text.substr(0, end) : text;
}

// Each number becomes `9` and each word `a`.
std::string computePattern(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    const char symbol = isDigit(c) ? '9' : isAsciiLetter(c) || (c & 0x80) != 0 ? 'a' : c;
    const bool continuesNumber = pattern.ends_with('9') && (c == '.' || c == ',');
    if (!pattern.ends_with(symbol) && !continuesNumber) pattern += symbol;
  }
  return pattern;
}

}  // namespace

bool mayHaveMergedCodes(const ColumnCells& cells) {
  const std::uint64_t traits = cells.spellingTraits();
  const auto countLengths = [traits](int firstBit) {
    return std::popcount(traits >> firstBit & SpellingTraits::kLengthMask);
  };
  // A fraction of no digits is left out, as in normalizeCode.
  const int fractionLengthCount = countLengths(SpellingTraits::kFractionBit) - static_cast<int>(traits & 1);
  const bool hasPaddedFraction = (traits & SpellingTraits::kTrailingZero) != 0 && fractionLengthCount > 1;
  const bool hasPaddedInteger =
      (traits & SpellingTraits::kLeadingZero) != 0 && countLengths(SpellingTraits::kIntegerBit) > 1;
  constexpr int kExactDigitCount = 15;
  const bool hasLongInteger =
      (traits >> SpellingTraits::kIntegerBit & SpellingTraits::kLengthMask) >> (kExactDigitCount + 1) != 0;
  return (hasPaddedFraction || hasPaddedInteger || hasLongInteger) && cells.hasFewValues();
}

void checkMergedCodes(ColumnDraft& draft, DecimalMark decimal) {
  const TextPool& texts = draft.cells.texts();
  if (texts.size() > 4 * limits::kCoefficients) return;
  const char mark = decimal == DecimalMark::Comma ? ',' : '.';
  TextPool distinctValues;
  std::vector<std::size_t> firstTexts;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const double& value = draft.valueOfText[i];
    const std::string_view code = normalizeCode(texts[i], mark);
    if (code.empty() || std::isnan(value)) continue;
    const std::size_t index = distinctValues.add(viewBytes(value));
    if (index == firstTexts.size()) firstTexts.push_back(i);
    if (normalizeCode(texts[firstTexts[index]], mark) == code) continue;
    return setFactorProblem(draft,
                            concat({"has both ", draft.firstCell(firstTexts[index]), " and ", draft.firstCell(i),
                                    ", which are one number but may be two levels. ",
                                    R"(Set the option kinds to "categorical" for two, or to "numeric" for one.)"}));
  }
}

void checkDigitPattern(ColumnDraft& draft) {
  const std::vector<std::string>& levels = draft.column.levels;
  std::size_t filledCount = draft.column.rowCount;
  for (const MissingMark& mark : draft.column.missing) filledCount -= mark.count;
  // A paired design has a level for every two rows, and a few more where some pairs are incomplete.
  constexpr std::size_t kMinLevelCount = 5;
  if (levels.size() < kMinLevelCount || 3 * levels.size() <= 2 * filledCount) return;

  constexpr std::size_t kMaxSampleSize = 100;
  const std::size_t sampleSize = std::min(levels.size(), kMaxSampleSize);
  TextPool patterns;
  std::vector<std::size_t> counts(sampleSize);
  for (std::size_t i = 0; i < sampleSize; ++i) {
    const std::string& level = levels[i * (levels.size() / sampleSize)];
    if (!hasDigit(level) || 2 * ++counts[patterns.add(computePattern(level))] <= sampleSize) continue;
    return setFactorProblem(
        draft, concat({"has ", grouped(levels.size()), " different texts in ", counted(filledCount, "row"),
                       ", such as ", inQuotes(level),
                       ". They may be numbers in a notation that cannot be read, or levels with one coefficient each. ",
                       "For numbers, write the cells as plain numbers. ",
                       R"(Set the option kinds to "categorical" for levels.)"}));
  }
}

}  // namespace betahat
