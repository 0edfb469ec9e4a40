#include "table/survey.hpp"

#include <algorithm>
#include <cmath>

#include "table/suffixes.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

struct Share {
  std::size_t cells = 0;
  std::size_t distinct = 0;
};

bool has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

// `2010-11` is a season if every cell is like it.
bool isSeason(std::string_view text) {
  const auto pair = [text](std::size_t i) { return 10 * (text[i] - '0') + (text[i + 1] - '0'); };
  return text.size() == 7 && isDigit(text[0]) && !isDigit(text[4]) && isDigit(text[5]) &&
         (pair(2) + 1) % 100 == pair(5);
}

std::string_view commonestUnit(const ColumnCells& cells, const Survey& survey, Meaning meaning) {
  // Boyer and Moore's majority vote. Without a majority the column has a problem whichever unit wins.
  std::string_view unit;
  std::ptrdiff_t lead = 0;
  for (std::size_t i = 0; i < survey.readings.size(); ++i) {
    const CellReading& reading = survey.readings[i];
    if (reading.meaning != meaning || reading.unit.empty()) continue;
    const auto count = static_cast<std::ptrdiff_t>(cells.countOf(i));
    lead += reading.unit == unit ? count : -count;
    if (lead < 0) {
      unit = reading.unit;
      lead = -lead;
    }
  }
  return unit;
}

void inferKind(const ColumnCells& cells, std::optional<ColumnKind> given, Survey& survey) {
  std::array<Share, static_cast<std::size_t>(Meaning::Text) + 1> shares;
  const auto share = [&](Meaning meaning) -> Share& { return shares[static_cast<std::size_t>(meaning)]; };
  std::size_t seasons = 0;
  std::size_t mistyped = 0;
  for (std::size_t i = 0; i < survey.readings.size(); ++i) {
    const Meaning meaning = survey.readings[i].meaning;
    const std::string_view text = cells.texts()[i];
    share(meaning).cells += cells.countOf(i);
    survey.hasScaledNumbers |= survey.readings[i].isScaled;
    survey.hasShortYears |= survey.readings[i].shortYear;
    survey.hasFlaggedNumbers |= survey.readings[i].isFlagged;
    ++share(meaning).distinct;
    seasons += meaning == Meaning::Date && isSeason(text);
    mistyped += meaning == Meaning::Text && text.find_first_not_of("0123456789.,") == std::string_view::npos;
  }
  share(Meaning::Number).cells += cells.plainCount();
  const Share numbers = share(Meaning::Number), measures = share(Meaning::Measure), dates = share(Meaning::Date);
  const std::size_t filled = numbers.cells + measures.cells + dates.cells + share(Meaning::Text).cells;
  const std::size_t distinct = numbers.distinct + measures.distinct + dates.distinct + share(Meaning::Text).distinct;

  // Most cells; or many different values beside a few words, as where half of a lab's results are `<LOD`.
  const auto prevails = [&](Share part) {
    return 2 * part.cells > filled || (part.distinct >= 6 && 4 * part.distinct >= 3 * distinct);
  };
  // These never name groups, as clock times and doses may.
  const auto isAmount = [](const CellReading& reading) {
    return reading.unit == kInchesUnit || reading.unit == kMinutesUnit;
  };
  const bool varied = areVaried(measures.distinct, measures.cells) ||
                      (measures.cells > 0 && std::ranges::any_of(survey.readings, isAmount));
  if (given) {
    survey.kind = *given;
  } else if (filled == 0) {
    // Several marks and no value, as with `**` and `***`, are ratings.
    survey.kind = share(Meaning::MissingValue).distinct > 1 ? ColumnKind::Categorical : ColumnKind::Numeric;
  } else if (prevails(numbers) || (mistyped > 0 && 2 * numbers.cells == filled)) {
    survey.kind = ColumnKind::Numeric;
  } else if (prevails(dates) && seasons < dates.distinct &&
             !(survey.hasShortYears && areDaysOfMonths(survey.readings))) {
    survey.kind = ColumnKind::Date;
  } else {
    const bool amounts = varied && prevails({numbers.cells + measures.cells, numbers.distinct + measures.distinct});
    survey.kind = amounts ? ColumnKind::Numeric : ColumnKind::Categorical;
  }
  survey.measured = survey.kind == ColumnKind::Numeric && measures.cells > numbers.cells;
}

void countVotes(const ColumnCells& cells, Survey& survey) {
  const bool dates = survey.kind == ColumnKind::Date;
  if (!dates) {
    survey.eitherWithPoint = cells.plainCount(Shape::PointOrGroup);
    survey.votes = {{cells.plainCount(Shape::Point), cells.plainCount(Shape::Comma)},
                    survey.eitherWithPoint + cells.plainCount(Shape::CommaOrGroup)};
  }
  for (std::size_t i = 0; i < survey.readings.size(); ++i) {
    const auto [first, second] = survey.readings[i].values;
    const Meaning meaning = survey.readings[i].meaning;
    const bool number = meaning == Meaning::Number || (meaning == Meaning::Measure && survey.measured);
    if (!(dates ? meaning == Meaning::Date : number) || first == second) continue;
    const std::string_view text = cells.texts()[i];
    if (std::isnan(first) || std::isnan(second)) {
      survey.votes.only[std::isnan(first)] += cells.countOf(i);
      survey.bothMarks = survey.bothMarks || (has(text, '.') && has(text, ','));
    } else {
      survey.votes.either += cells.countOf(i);
      if (dates) survey.dottedDates = has(text.substr(0, 3), '.');
      if (!dates && !has(text, ',')) survey.eitherWithPoint += cells.countOf(i);
    }
  }
}

void findSecondReadings(const ColumnCells& cells, Survey& survey) {
  const Votes& votes = survey.votes;
  if (votes.only[0] == 0 && votes.only[1] > 0 && votes.either == 0)
    survey.codeLists = suspectCodeLists(cells, survey.readings);
  if (votes.either == 0 || votes.winner()) return;
  const auto isInteger = [](const CellReading& reading) { return reading.values[0] == reading.values[1]; };
  if (cells.plainCount(Shape::Whole) == 0 && std::ranges::none_of(survey.readings, isInteger)) return;
  survey.needsSpelling = cells.plainCount() > 0;
  if (!survey.needsSpelling) survey.thousands = suspectThousands(cells, survey.readings);
}

}  // namespace

std::optional<std::size_t> Votes::winner() const {
  if (only[0] + only[1] == 0) return std::nullopt;
  return only[1] > only[0];
}

Survey surveyColumn(const ColumnCells& cells, std::optional<ColumnKind> kind, const ReadOptions& options) {
  Survey survey;
  survey.readings.resize(cells.texts().size());
  // After a thousand different texts with hardly a value among them, only marks for missing values are looked for.
  constexpr std::size_t kEnoughTexts = 1000;
  const bool fewNumbers = !kind && 2 * cells.plainCount() < cells.rowCount();
  std::size_t texts = 0;
  bool hasSuffixes = false;
  for (std::size_t i = 0; i < survey.readings.size(); ++i) {
    if (fewNumbers && i == kEnoughTexts && 10 * texts > 9 * i) kind = ColumnKind::Categorical;
    const std::string_view text = cells.texts()[i];
    survey.readings[i] =
        kind == ColumnKind::Categorical ? CellReading{.meaning = readMark(text, options)} : readCell(text, options);
    texts += survey.readings[i].meaning == Meaning::Text;
    hasSuffixes |= survey.readings[i].meaning == Meaning::Measure;
  }
  if (kind == ColumnKind::Categorical) {
    survey.kind = *kind;
    return survey;
  }
  if (hasSuffixes) resolveSuffixes(cells, kind == ColumnKind::Numeric, options, survey.readings);
  inferKind(cells, kind, survey);
  if (survey.kind == ColumnKind::Categorical) return survey;
  if (survey.kind == ColumnKind::Numeric)
    survey.unit = commonestUnit(cells, survey, survey.measured ? Meaning::Measure : Meaning::Number);
  countVotes(cells, survey);
  if (survey.kind == ColumnKind::Numeric && !options.format.decimal) findSecondReadings(cells, survey);
  if (kind) survey.codeLists = Suspicion::None;
  return survey;
}

}  // namespace betahat
