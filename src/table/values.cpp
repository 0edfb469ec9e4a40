// Turns the cells of a column of numbers or dates into values.
#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/wording.hpp"
#include "table/column_draft.hpp"
#include "table/suffixes.hpp"

namespace betahat {
namespace {

constexpr std::size_t kNone = -1;

bool allowsEither(const CellReading& reading) {
  return reading.values[0] < reading.values[1] || reading.values[0] > reading.values[1];
}

std::string dateText(double days) {
  const std::chrono::year_month_day date(std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(days)))));
  constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
  return concat({grouped(unsigned(date.day())), " ", kMonths.substr(std::size_t{3} * (unsigned(date.month()) - 1), 3),
                 " ", std::to_string(static_cast<std::size_t>(int(date.year())))});
}

void refuseAmbiguous(ColumnDraft& draft, std::size_t text) {
  const auto [first, second] = draft.survey.readings[text].values;
  const bool dates = draft.column.kind == ColumnKind::Date;
  const auto shown = [dates](double value) { return dates ? dateText(value) : numberText(value); };
  draft.askFor(
      dates ? "dateOrder" : "decimal",
      concat({"can be read in two ways: ", draft.firstCell(text), " is ", shown(first), " or ", shown(second)}),
      dates ? R"("dmy" for the first, or to "mdy" for the second)" : R"("." for the first, or to "," for the second)");
}

// A date's order, or a mark as one between thousands, that the column's own cells do not prove.
void noteBorrowedFormat(ColumnDraft& draft, std::size_t text) {
  const CellFormat& given = draft.options.format;
  const auto [first, second] = draft.survey.readings[text].values;
  const double value = draft.valueOfText[text];
  const bool dates = draft.column.kind == ColumnKind::Date;
  const bool thousands = std::abs(value) == std::max(std::abs(first), std::abs(second)) && draft.survey.unit.empty();
  if (dates ? given.dateOrder.has_value() : given.decimal || !thousands) return;
  draft.note("inferred-format",
             concat({draft.firstCell(text), " was read as ", dates ? dateText(value) : numberText(value),
                     ", going by the rest of the table."}));
}

// `5%` beside `0.05` may be the same amount or a hundred times as much.
void checkPercents(ColumnDraft& draft) {
  std::size_t percent = kNone;
  std::size_t bare = kNone;
  for (std::size_t i = draft.valueOfText.size(); i-- > 0;) {
    if (draft.valueOfText[i] == 0 || std::isnan(draft.valueOfText[i])) continue;
    (draft.survey.readings[i].unit == "%" ? percent : bare) = i;
  }
  if (percent == kNone || bare == kNone || draft.column.problem) return;
  const double value = draft.valueOfText[percent];
  for (std::size_t i = 0; i < draft.faulty.size(); ++i) {
    if (draft.survey.readings[i].unit != "%") continue;
    draft.faulty[i] = true;
    draft.valueOfText[i] = kNoValue;
  }
  draft.askFor("percent",
               concat({"has numbers with and without a percent sign, so ", draft.firstCell(percent), " may be ",
                       numberText(value), " or ", numberText(value / 100, 15), " beside ", draft.firstCell(bare)}),
               R"("number" for the first, or to "fraction" for the second)");
}

/// The `o` of `1o` and the `l` of `2l` may be digits, and a lone letter that names no unit is a stray key.
bool isLikelyTypo(std::string_view suffix) {
  return suffix.find_first_not_of("ol") == std::string_view::npos || (suffix.size() == 1 && !isKnownUnit(suffix));
}

bool belongs(const ColumnDraft& draft, const CellReading& reading) {
  if (draft.column.kind == ColumnKind::Date) return reading.meaning == Meaning::Date;
  if (reading.meaning != Meaning::Number && reading.meaning != Meaning::Measure) return false;
  const CellFormat& given = draft.options.format;
  // A bare 5 beside `12 kg` may be in any unit.
  if (reading.unit.empty()) return !draft.survey.measured || !given.unit.empty() || reading.values[0] == 0;
  if (draft.options.isFitted && given.unit.empty()) {
    // These change the scale, and the fitted numbers do not show theirs.
    if (reading.unit == "%" ? !given.percentAsFraction : isCompoundUnit(reading.unit)) return false;
    if (reading.meaning == Meaning::Measure && isLikelyTypo(reading.unit)) return false;
  }
  const auto singular = [](std::string_view unit) {
    return unit.substr(0, unit.size() - (unit.size() > 2 && unit.ends_with('s')));
  };
  return singular(reading.unit) == singular(given.unit.empty() ? draft.survey.unit : given.unit);
}

// A bare 50 beside `60K` may have lost its suffix, unless other bare numbers lead up to the suffixed ones.
void checkUnscaledNumbers(ColumnDraft& draft) {
  const auto& readings = draft.survey.readings;
  const auto getSize = [&](std::size_t i) { return std::abs(draft.valueOfText[i]); };
  double minScaled = HUGE_VAL;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (readings[i].isScaled && getSize(i) > 0) minScaled = std::min(minScaled, getSize(i));
  }
  const auto isSmall = [&](std::size_t i) { return !readings[i].isScaled && getSize(i) > 0 && getSize(i) < 1000; };
  constexpr double kMaxGap = 20;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (isSmall(i) && kMaxGap * getSize(i) >= minScaled) return;
  }
  // Whichever cells are fewer are reported.
  std::ptrdiff_t smallLead = 0;
  for (std::size_t i = 0; i < readings.size(); ++i)
    smallLead += (isSmall(i) - readings[i].isScaled) * static_cast<std::ptrdiff_t>(draft.cells.countOf(i));
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (!(smallLead > 0 ? readings[i].isScaled : isSmall(i))) continue;
    draft.faulty[i] = true;
    draft.valueOfText[i] = kNoValue;
  }
}

void reportCodeLists(ColumnDraft& draft) {
  const auto isList = [](const CellReading& reading) {
    return std::isnan(reading.values[0]) && !std::isnan(reading.values[1]);
  };
  const std::size_t text = std::ranges::find_if(draft.survey.readings, isList) - draft.survey.readings.begin();
  draft.askFor("kinds",
               concat({"can be read in two ways: ", draft.firstCell(text), " is the number ",
                       numberText(draft.survey.readings[text].values[1]), " or a list of two codes"}),
               R"("numeric" for the first, or to "categorical" for the second)");
}

// Says how cells that are not plain numbers were read, by the first of each kind.
void noteNotations(ColumnDraft& draft) {
  const auto noteFirst = [&](const char* code, std::string_view lead, bool (*matches)(const CellReading&),
                             std::string_view tail) {
    for (std::size_t i = 0; i < draft.valueOfText.size(); ++i) {
      const double value = draft.valueOfText[i];
      if (std::isnan(value) || !matches(draft.survey.readings[i])) continue;
      const std::string shown = draft.column.kind == ColumnKind::Date ? dateText(value) : numberText(value);
      return draft.note(code, concat({lead, ": ", draft.firstCell(i), " was read as ", shown, tail, "."}));
    }
  };
  if (draft.survey.hasShortYears)
    noteFirst("two-digit-year", "years have two digits", [](const CellReading& r) { return r.shortYear; }, "");
  if (draft.column.kind == ColumnKind::Date) return;
  const std::string_view unit = draft.survey.unit;
  const auto isMeasure = [](const CellReading& reading) { return reading.meaning == Meaning::Measure; };
  if (unit == kInchesUnit) {
    noteFirst("unit", "feet and inches became inches", isMeasure, "");
  } else if (isCompoundUnit(unit)) {
    noteFirst("unit", "times became numbers in the unit of their last field", isMeasure,
              unit == kSecondsUnit   ? " seconds"
              : unit == kMinutesUnit ? " minutes"
                                     : "");
  } else if (draft.survey.measured) {
    draft.note("unit", concat({"the numbers were read without their unit, ", inQuotes(unit), "."}));
  }
  if (draft.survey.hasScaledNumbers)
    noteFirst("unit", "suffixes stand for powers of 1,000", [](const CellReading& r) { return r.isScaled; }, "");
  if (draft.survey.hasFlaggedNumbers)
    noteFirst(
        "flagged-numbers", "flags and footnote marks were ignored", [](const CellReading& r) { return r.isFlagged; },
        "");
}

std::string describeColumn(const ColumnDraft& draft, std::optional<std::size_t> choice, bool otherReading) {
  if (draft.column.kind == ColumnKind::Date) {
    return concat({"holds dates", !otherReading ? "" : choice == 1 ? " with the month first" : " with the day first"});
  }
  const std::string_view unit = draft.column.format.unit;
  if (unit.empty() && draft.options.isFitted && !otherReading) return "was fitted as numbers with no unit";
  return concat({"holds numbers", unit.empty() ? "" : " in ", unit,
                 !otherReading ? ""
                 : choice == 1 ? " with a decimal comma"
                               : " with a decimal point"});
}

}  // namespace

void readValues(ColumnDraft& draft, std::optional<std::size_t> choice) {
  const Survey& survey = draft.survey;
  const CellFormat& given = draft.options.format;
  Column& column = draft.column;
  column.format.percentAsFraction = given.percentAsFraction;
  column.format.unit = given.unit.empty() && !draft.options.isFitted ? survey.unit : given.unit;
  const bool hasTwoReadings = survey.votes.either > 0 && !survey.votes.winner();
  column.dependsOnOthers = hasTwoReadings || survey.codeLists != Suspicion::None;

  std::size_t doubtful = kNone;
  bool otherReading = false;
  for (std::size_t i = 0; i < survey.readings.size(); ++i) {
    const CellReading& reading = survey.readings[i];
    if (reading.isMissing()) {
      draft.markMissing(i);
    } else if (!belongs(draft, reading)) {
      draft.faulty[i] = true;
    } else {
      if (allowsEither(reading) && doubtful == kNone) doubtful = i;
      if (!choice && reading.values[0] != reading.values[1]) continue;
      const double value = reading.values[choice.value_or(0)];
      draft.valueOfText[i] = reading.unit == "%" && given.percentAsFraction == true ? value / 100 : value;
      draft.faulty[i] = std::isnan(value);
      otherReading |= std::isnan(value);
      if (!column.writtenOrder) column.writtenOrder = reading.writtenOrder;
    }
  }
  if (survey.readings.empty()) return;
  if (survey.hasScaledNumbers && !draft.options.isFitted) checkUnscaledNumbers(draft);

  // Ambiguities come first, since excluding the rows of the bad cells would not settle them.
  if (!choice && (doubtful != kNone || survey.codeLists != Suspicion::None)) {
    for (std::size_t i = 0; i < draft.faulty.size(); ++i) {
      draft.faulty[i] = std::isnan(draft.valueOfText[i]) && !survey.readings[i].isMissing();
    }
    return doubtful != kNone ? refuseAmbiguous(draft, doubtful) : reportCodeLists(draft);
  }
  if (survey.unit == "%" && !given.percentAsFraction) checkPercents(draft);
  if (column.problem) return;
  draft.refuseCells(describeColumn(draft, choice, otherReading));
  noteNotations(draft);
  if (hasTwoReadings && doubtful != kNone) noteBorrowedFormat(draft, doubtful);
}

}  // namespace betahat
