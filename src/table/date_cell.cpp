// Dates in their common spellings, with or without a time, and periods such as `2020-Q1`, as days since 1970-01-01 UTC.
#include <array>
#include <chrono>
#include <cmath>

#include "table/cell_reading.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

// English, German, French and Spanish.
constexpr std::array<std::string_view, 12> kMonths = {"jan|january|januar|janv|janvier|ene|enero|",
                                                      "feb|february|februar|févr|février|febrero|",
                                                      "mar|march|mär|mrz|märz|mars|marzo|",
                                                      "apr|april|avr|avril|abr|abril|",
                                                      "may|mai|mayo|",
                                                      "jun|june|juni|juin|junio|",
                                                      "jul|july|juli|juil|juillet|julio|",
                                                      "aug|august|août|ago|agosto|",
                                                      "sep|sept|september|septembre|septiembre|",
                                                      "oct|october|okt|oktober|octobre|octubre|",
                                                      "nov|november|novembre|noviembre|",
                                                      "dec|december|dez|dezember|déc|décembre|dic|diciembre|"};
constexpr std::string_view kMonthInitials = "adefjmnosADEFJMNOS";
constexpr std::string_view kFillers =
    "st|nd|rd|th|of|de|年|月|日|mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|saturday|sunday|";

struct Field {
  int value = 0;
  /// 0 for the name of a month.
  int digits = 0;
};

Field takeDigits(std::string_view& text, int most) {
  Field field;
  most = std::min<std::size_t>(most, text.size());
  for (const char* next = text.data(); field.digits < most && isDigit(*next); ++next, ++field.digits) {
    field.value = 10 * field.value + (*next - '0');
  }
  text.remove_prefix(field.digits);
  return field;
}

bool skip(std::string_view& text, char c) {
  if (text.empty() || text[0] != c) return false;
  text.remove_prefix(1);
  return true;
}

bool skip(std::string_view& text, std::string_view words) {
  const std::size_t length = text.empty() ? 0 : prefixAmong(text, words);
  text.remove_prefix(length);
  return length > 0;
}

// Milliseconds after midnight UTC, from the likes of `14:30`, `2:30:15 PM` and `14:30:15.25+01:00`.
double timeOfDay(std::string_view text) {
  if (text.empty()) return 0;
  if (!skip(text, 'T')) skip(text, ',');
  skipSpaces(text);
  Field hour = takeDigits(text, 2);
  if (hour.digits == 0 || !skip(text, ':')) return kNoValue;
  const Field minute = takeDigits(text, 2);
  const Field second = skip(text, ':') ? takeDigits(text, 2) : Field{0, 2};
  double milliseconds = 0;
  if (skip(text, '.') || skip(text, ',')) {
    Field fraction = takeDigits(text, 9);
    for (; fraction.digits < 9; ++fraction.digits) fraction.value *= 10;
    milliseconds = fraction.value / 1e6;
  }
  skip(text, 'Z');
  skipSpaces(text);
  if (const bool morning = skip(text, "am|a.m.|"); morning || skip(text, "pm|p.m.|")) {
    if (hour.value > 12) return kNoValue;
    hour.value = hour.value % 12 + (morning ? 0 : 12);
  }
  skipSpaces(text);
  skip(text, "utc|gmt|");
  int offset = 0;
  if (const bool east = skip(text, '+'); east || skip(text, '-')) {
    offset = 60 * takeDigits(text, 2).value;
    skip(text, ':');
    offset = (offset + takeDigits(text, 2).value) * (east ? 1 : -1);
  }
  if (!text.empty() || minute.digits != 2 || second.digits != 2) return kNoValue;
  if (hour.value * 60 + minute.value > 24 * 60 || minute.value > 59 || second.value > 60) return kNoValue;
  return 1000.0 * (60 * (60 * hour.value + minute.value - offset) + second.value) + milliseconds;
}

double daysOf(Field year, Field month, Field day, double time) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits > 2 || day.digits == 0) return kNoValue;
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;  // As POSIX has it.
  const auto date = std::chrono::year(year.value) / month.value / day.value;
  if (!date.ok()) return kNoValue;
  // One division of milliseconds, so that the result has the same bits as that of a JavaScript Date.
  constexpr double kDay = 86'400'000;
  return (kDay * std::chrono::sys_days(date).time_since_epoch().count() + time) / kDay;
}

struct Fields {
  std::array<Field, 3> at;
  std::size_t count = 0;
  /// The first mark between fields.
  char mark = 0;

  bool hasMonthName() const { return (count > 0 && at[0].digits == 0) || (count > 1 && at[1].digits == 0); }
};

// Leaves the time, or whatever else follows, in `text`.
Fields takeFields(std::string_view& text) {
  Fields fields;
  const auto inWord = [](char c) { return isAsciiLetter(c) || (c & 0x80) != 0; };
  while (!text.empty() && fields.count < 3) {
    if (isDigit(text[0])) {
      fields.at[fields.count++] = takeDigits(text, 5);
    } else if (inWord(text[0])) {
      std::size_t length = 1;
      while (length < text.size() && inWord(text[length])) ++length;
      const std::string_view word = text.substr(0, length);
      int month = length < 3 || !containsAny(word.substr(0, 1), kMonthInitials) ? 12 : 0;
      while (month < 12 && !isAmong(word, kMonths[month])) ++month;
      if (month < 12) {
        fields.at[fields.count++] = {month + 1, 0};
      } else if (!isAmong(word, kFillers)) {
        return {};
      }
      text.remove_prefix(length);
    } else if ((text[0] >= ',' && text[0] <= '/') || text[0] == ' ' || (text[0] == '\'' && fields.hasMonthName())) {
      if (fields.mark == 0 || text[0] == '\'') fields.mark = text[0];
      // Figures alone keep to one mark, with nothing doubled: `12..5.20` is no date.
      const bool figures = fields.count == 2 && fields.at[0].digits > 0 && fields.at[1].digits > 0;
      if (figures && text[0] != fields.mark && text[0] != ' ') return {};
      if (fields.count == 0 || (text.size() > 1 && text[1] == text[0] && text[0] != ' ')) {
        if (text[0] != ',' && text[0] != ' ') return {};
      }
      text.remove_prefix(1);
    } else {
      return {};
    }
  }
  if (!text.empty() && !isVisibleAscii(text[0])) skip(text, "日|");
  return fields;
}

}  // namespace

CellReading readPeriodCell(std::string_view text) {
  constexpr std::string_view kSeparators = "-|/| |:|.|'|";
  const Field first = takeDigits(text, 5);
  skip(text, kSeparators);
  const char period = text.empty() ? '\0' : asciiLower(text[0]);
  if (!skip(text, "q|m|w|h|s|")) return {};
  Field year = first;
  Field number = takeDigits(text, first.digits == 1 ? 0 : 2);
  if (first.digits != 4) {
    // `Q1 2020`, `Q1-20` or `1Q20`. With the year last, other letters are too often codes.
    if (period != 'q' || first.digits > 1 || (!skip(text, kSeparators) && first.digits == 0)) return {};
    skip(text, '\'');
    if (first.digits == 1) number = first;
    year = takeDigits(text, 4);
  }
  if (!text.empty() || number.value == 0 || (year.digits == 4 && !isPlausibleYear(year.value))) return {};

  double days = kNoValue;
  if (period != 'w') {
    const int monthCount = period == 'm' ? 1 : period == 'q' ? 3 : 6;
    const int month = monthCount * (number.value - 1) + 1;
    if (month <= 12) days = daysOf(year, {month, 2}, {1, 1}, 0);
  } else if (number.value <= 53) {
    // ISO 8601: week 1 holds 4 January and starts on a Monday. Day 0 was a Thursday.
    const double january4 = daysOf(year, {1, 1}, {4, 1}, 0);
    days = 7 * (std::floor((january4 + 3) / 7) + number.value - 1) - 3;
  }
  if (std::isnan(days)) return {};
  return {.values = {days, days}, .meaning = Meaning::Date, .shortYear = year.digits == 2};
}

CellReading readDateCell(std::string_view text, bool yearFirst) {
  const Fields fields = takeFields(text);
  if (fields.count < 2) return {};
  const auto [first, second, third] = fields.at;
  const bool named = fields.hasMonthName();
  if (!named && (fields.mark == ' ' || fields.mark == ',')) return {};
  const double time = timeOfDay(text);

  CellReading reading{.meaning = Meaning::Date};
  const auto settle = [&](DateOrder order, Field year, Field month, Field day) {
    reading.values.fill(daysOf(year, month, day, time));
    reading.writtenOrder = order;
    reading.shortYear = year.digits == 2;
  };
  if (fields.count == 2) {
    // A month, as `2024-03`, `03/2024` or `March 2024`, stands for its first day.
    const bool dashed = fields.mark == '-' || fields.mark == '/';
    if (first.digits == 4 && (named || (dashed && second.digits == 2))) {
      settle(DateOrder::YearFirst, first, second, {1, 1});
    } else if (second.digits == 4 && (named || (dashed && first.digits == 2))) {
      settle(DateOrder::MonthFirst, second, first, {1, 1});
    } else if (first.digits == 0 && second.digits == 2 && fields.mark != 0) {
      settle(DateOrder::MonthFirst, second, first, {1, 1});
      reading.mayBeDayOfMonth = fields.mark != '\'';
    } else if (second.digits == 0 && first.digits == 2 && first.value > 12 && dashed) {
      // A spreadsheet turns `Jan-21` into `21-Jan`.
      settle(DateOrder::YearFirst, first, second, {1, 1});
      reading.mayBeDayOfMonth = true;
    }
  } else if (first.digits == 4 || (yearFirst && first.digits == 2 && third.digits == 2)) {
    settle(DateOrder::YearFirst, first, second, third);
  } else if (first.digits == 0) {
    settle(DateOrder::MonthFirst, third, first, second);
  } else if (second.digits == 0) {
    settle(DateOrder::DayFirst, third, second, first);
  } else if (fields.mark != '.' || third.digits == 4 || first.digits + second.digits == 4) {  // Not version 1.2.10.
    reading.values = {daysOf(third, second, first, time), daysOf(third, first, second, time)};
    reading.shortYear = third.digits == 2;
  }
  return std::isnan(reading.values[0]) && std::isnan(reading.values[1]) ? CellReading() : reading;
}

}  // namespace betahat
