#include "table/conventions.hpp"

namespace betahat {
namespace {

constexpr std::size_t kPoint = 0;
constexpr std::size_t kComma = 1;
constexpr std::size_t kDayFirst = 0;

}  // namespace

void FormatEvidence::add(const Survey& survey) {
  if (survey.codeLists != Suspicion::None) return;
  if (const auto winner = survey.votes.winner()) {
    ++(survey.kind == ColumnKind::Date ? orders : marks).only[*winner];
  } else if (survey.kind == ColumnKind::Numeric && survey.votes.either > survey.eitherWithPoint) {
    hasAmbiguousCommas = true;
    hasDollars |= isAmong(survey.unit, "$|£|¥|₹|￥|us$|");
  }
}

std::optional<std::size_t> Conventions::choose(const Survey& survey) const {
  return survey.kind == ColumnKind::Date ? chooseDateOrder(survey) : chooseDecimalMark(survey);
}

bool Conventions::isKnown(const Survey& survey) const {
  if (survey.votes.winner() || survey.votes.either > 0) return true;
  if (survey.kind == ColumnKind::Date) return given_.dateOrder && given_.dateOrder != DateOrder::YearFirst;
  return given_.decimal || (evidence_.marks.only[kPoint] > 0) != (evidence_.marks.only[kComma] > 0);
}

std::optional<std::size_t> Conventions::chooseDecimalMark(const Survey& survey) const {
  if (given_.decimal) return static_cast<std::size_t>(*given_.decimal);
  const Votes& marks = evidence_.marks;
  if (survey.codeLists != Suspicion::None && marks.only[kComma] == 0) {
    if (survey.codeLists == Suspicion::Strong || marks.only[kPoint] > 0) return std::nullopt;
  }
  if (const auto winner = survey.votes.winner()) {
    // One slip, `1,8` among `1.752` and `1.801`, must not turn the others into thousands.
    const bool slip = winner == kComma && survey.eitherWithPoint > survey.votes.only[kComma] && !survey.bothMarks;
    return slip && delimiter_ != ';' && marks.only[kComma] == 1 ? std::nullopt : winner;
  }
  const std::optional<std::size_t> mark = chooseByOtherColumns(survey);
  const bool readsAsFraction =
      mark == kPoint ? survey.eitherWithPoint > 0 : survey.votes.either > survey.eitherWithPoint;
  const Suspicion threshold = marks.winner() ? Suspicion::Strong : Suspicion::Weak;
  return readsAsFraction && survey.thousands >= threshold ? std::nullopt : mark;
}

std::optional<std::size_t> Conventions::chooseByOtherColumns(const Survey& survey) const {
  const std::size_t withPoint = survey.eitherWithPoint;
  const std::size_t withComma = survey.votes.either - withPoint;
  const bool points = evidence_.marks.only[kPoint] > 0;
  const bool commas = evidence_.marks.only[kComma] > 0;
  if (survey.votes.either == 0) return commas && !points ? kComma : kPoint;
  if (commas) {
    // Commas between cells go with decimal points, so a decimal comma elsewhere in the file proves less.
    if (delimiter_ == ',' && points && withComma == 0) return kPoint;
    if (points || (delimiter_ == ',' && withPoint > 0)) return std::nullopt;
    return kComma;
  }
  if (points || evidence_.hasDollars || delimiter_ == ',') return kPoint;
  if (evidence_.hasAmbiguousCommas || delimiter_ == ';' || survey.unit == "€") return std::nullopt;
  return kPoint;
}

std::optional<std::size_t> Conventions::chooseDateOrder(const Survey& survey) const {
  const Votes& orders = evidence_.orders;
  if (given_.dateOrder && given_.dateOrder != DateOrder::YearFirst) return static_cast<std::size_t>(*given_.dateOrder);
  if (const auto winner = survey.votes.winner()) return winner;
  if (survey.votes.either == 0) return kDayFirst;
  if ((orders.only[0] > 0) != (orders.only[1] > 0)) return orders.winner();
  // No country that writes decimal commas and dotted dates puts the month first.
  const bool european = evidence_.marks.only[kComma] > 0 || given_.decimal == DecimalMark::Comma;
  if (survey.dottedDates && european && !orders.winner()) return kDayFirst;
  return std::nullopt;
}

}  // namespace betahat
