#include "table/summary_evidence.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace betahat {
namespace {

enum Statistic {
  Sum,
  Mean,
  SumOfSquares,
  SquaredDeviations,
  Variance,
  PopulationVariance,
  Sd,
  PopulationSd,
  StandardError,
  Range,
  Count,
  Min,
  Max,
  kStatisticCount
};

/// One cell of the row, beside the numbers that the members have in its column.
class CellComparison {
 public:
  CellComparison(const Column& column, std::size_t row, std::span<const std::size_t> members)
      : column(&column),
        value(column.values[row]),
        ownResolution_(findResolution(value)),
        halfDigit_(std::min(ownResolution_, 1.0) * (0.5 + 1e-9)) {
    auto& s = statistics_;
    s[Min] = HUGE_VAL;
    s[Max] = -HUGE_VAL;
    // Welford's update, since the difference of two sums of squares would cancel.
    for (const std::size_t member : members) {
      const double part = column.values[member];
      if (!std::isfinite(part)) continue;
      const double deviation = part - s[Mean];
      s[Mean] += deviation / ++s[Count];
      s[SquaredDeviations] += deviation * (part - s[Mean]);
      s[Sum] += part;
      s[SumOfSquares] += part * part;
      s[Min] = std::min(s[Min], part);
      s[Max] = std::max(s[Max], part);
      belowCount_ += part < value - halfDigit_;
      aboveCount_ += part > value + halfDigit_;
      isRepeat_ |= part == value;
      constexpr double kResolutionSampleSize = 12;
      if (s[Count] <= kResolutionSampleSize) resolution_ = std::min(resolution_, findResolution(part));
    }
    s[Variance] = s[SquaredDeviations] / (s[Count] - 1);
    s[PopulationVariance] = s[SquaredDeviations] / s[Count];
    s[Sd] = std::sqrt(s[Variance]);
    s[PopulationSd] = std::sqrt(s[PopulationVariance]);
    s[StandardError] = s[Sd] / std::sqrt(s[Count]);
    s[Range] = s[Max] - s[Min];
  }

  double get(Statistic statistic) const { return statistics_[statistic]; }
  bool isInRange() const { return value >= get(Min) && value <= get(Max); }
  bool hasOneSign() const { return get(Min) >= 0 || get(Max) <= 0; }
  bool exceedsSum() const { return hasOneSign() && !isInRange() && std::abs(value) >= 0.9 * std::abs(get(Sum)); }

  /// Whether the value is `exact`, rounded to its last digit, or else within the relative tolerance.
  bool isNear(double exact, double tolerance = 0) const {
    return std::isfinite(exact) &&
           std::abs(value - exact) <= std::max(halfDigit_, std::max(tolerance, 1e-9) * std::abs(exact));
  }

  /// By any of the usual definitions, which all lie between two neighbouring members.
  bool isQuantile(double share) const {
    return isInRange() && belowCount_ <= share * get(Count) + 0.5 && aboveCount_ <= (1 - share) * get(Count) + 0.5;
  }

  /// The parts were rounded too, with errors that add up as a random walk does.
  bool isSum(bool isLabelled) const {
    const double size = std::abs(get(Sum));
    const double partsError = std::min(resolution_, 1.0) * std::sqrt(get(Count));
    // In a doubling series, each value is nearly the sum of those before it.
    const bool mayDouble = std::abs(2 * std::max(get(Max), -get(Min)) - size) <= partsError;
    return isNear(get(Sum), isLabelled  ? kLabelledTolerance
                            : mayDouble ? 0
                                        : std::min(kLabelledTolerance, partsError / size));
  }

  /// The width of the match, times a density of ordinary values: uniform over the members' spread, with a tail that
  /// falls as the square of the distance from them.
  double estimateCoincidence(Statistic statistic) const {
    const double distance = std::max({0.0, value - get(Max), get(Min) - value});
    // A repeat of a member is no evidence, and neither is a sum whose other parts are negligible.
    constexpr double kNegligibleShare = 1e-3;
    const double gapToExtreme =
        std::min(std::abs(std::abs(value) - std::abs(get(Max))), std::abs(std::abs(value) - std::abs(get(Min))));
    const bool followsExtreme = statistic == Sum || statistic == Range || statistic == Min || statistic == Max;
    if (isRepeat_ || (followsExtreme && gapToExtreme <= kNegligibleShare * std::abs(value))) return 1;
    // The centre of a symmetric design is a level of it.
    if (2 * value == get(Min) + get(Max) && ownResolution_ >= resolution_) return 1;
    const double width = 2 * std::abs(value - get(statistic)) + std::min(ownResolution_, resolution_);
    const double spread = std::max(isInRange() ? std::min(get(Range), 3 * get(PopulationSd)) : get(Range), resolution_);
    return std::min(1.0, width / (spread + distance) * spread / (spread + distance));
  }

  const Column* column;
  double value;

 private:
  double ownResolution_;
  double halfDigit_;
  double resolution_ = HUGE_VAL;
  std::array<double, kStatisticCount> statistics_{};
  std::size_t belowCount_ = 0;
  std::size_t aboveCount_ = 0;
  bool isRepeat_ = false;
};

// A column that numbers the lines may number a summary too.
bool continuesCounter(const Column& column, std::size_t row) {
  const std::size_t first =
      std::min(row - std::min<std::size_t>(row, 3), column.rowCount - std::min<std::size_t>(column.rowCount, 4));
  const std::span<const double> run(&column.values[first], std::min<std::size_t>(column.rowCount, 4));
  return run.size() == 4 && std::ranges::adjacent_find(run, [](double a, double b) { return b != a + 1; }) == run.end();
}

// A rate in a row of totals is the mean of the rates, weighted by their denominators.
double computeWeightedMean(const Column& rates, const Column& weights, std::span<const std::size_t> members) {
  double sum = 0;
  double weightSum = 0;
  for (const std::size_t member : members) {
    const double product = rates.values[member] * weights.values[member];
    if (std::isnan(product)) continue;
    sum += product;
    weightSum += weights.values[member];
  }
  return sum / weightSum;
}

// Derived columns, such as a price and its tax, match together or not at all.
bool areProportional(const CellComparison& a, const CellComparison& b, std::span<const std::size_t> members) {
  constexpr double kTolerance = 0.005;
  return std::ranges::all_of(members, [&](std::size_t member) {
    const double share = a.column->values[member] / a.value;
    return std::abs(share - b.column->values[member] / b.value) <= kTolerance * std::abs(share);
  });
}

// Multiplies the columns' coincidences, as far as they are independent.
void addMatches(std::span<const CellComparison* const> matches, Statistic statistic,
                std::span<const std::size_t> members, SummaryEvidence& evidence) {
  constexpr std::size_t kMaxColumns = 12;
  std::vector<const CellComparison*> independent;
  for (const CellComparison* cell : matches) {
    const double coincidence = cell->estimateCoincidence(statistic);
    const auto determinesCell = [&](const CellComparison* other) { return areProportional(*other, *cell, members); };
    if (coincidence == 1 || independent.size() == kMaxColumns || std::ranges::any_of(independent, determinesCell))
      continue;
    independent.push_back(cell);
    evidence.coincidence *= coincidence;
  }
  evidence.matchCount = independent.size();
  evidence.isCorroborated = evidence.matchCount > 1;
}

SummaryEvidence evaluateTotal(std::span<const CellComparison> cells, std::span<const std::size_t> members,
                              LabelKind label) {
  SummaryEvidence evidence{.coverage = Coverage::Complete, .exceedsSums = true};
  std::vector<const CellComparison*> sums;
  std::vector<const CellComparison*> others;
  for (const CellComparison& cell : cells) {
    (cell.isSum(label == LabelKind::Sum) ? sums : others).push_back(&cell);
    evidence.exceedsSums &= cell.exceedsSum();
  }
  constexpr std::size_t kMaxWeightColumns = 8;
  const auto weights = std::span(sums).first(std::min(sums.size(), kMaxWeightColumns));
  for (const CellComparison* cell : others) {
    const auto isWeight = [&](const CellComparison* weight) {
      // Each rate was rounded before it was weighted.
      const double mean = computeWeightedMean(*cell->column, *weight->column, members);
      return weight->hasOneSign() && std::abs(cell->value - mean) <= std::min(findResolution(cell->value), 1.0);
    };
    if (cell->isNear(cell->get(Mean)) || std::ranges::any_of(weights, isWeight)) continue;
    evidence.coverage = std::min(evidence.coverage, cell->isInRange() ? Coverage::InRange : Coverage::Contradicted);
  }

  // A sum of mixed signs lies among its parts, and so proves little while another cell disagrees.
  std::erase_if(sums, [&](const CellComparison* cell) {
    return cell->value == 0 || (evidence.coverage != Coverage::Complete && !cell->hasOneSign());
  });
  if (sums.empty()) return {.exceedsSums = evidence.exceedsSums};
  evidence.isTotal = true;
  addMatches(sums, Sum, members, evidence);
  if (std::ranges::any_of(sums, &CellComparison::exceedsSum) && evidence.coincidence < 1) {
    // One row in so many is the largest; it is so in all columns at once, since they measure size.
    evidence.coincidence /= members.size() + 1;
    evidence.isCorroborated = true;
  }
  return evidence;
}

}  // namespace

double findResolution(double value) {
  double scale = 1e-3;
  for (int exponent = 3; exponent > -10; --exponent, scale *= 10) {
    const double scaled = value * scale;
    if (std::abs(scaled - std::rint(scaled)) <= 1e-12 * std::abs(scaled)) return 1 / scale;
  }
  return 1e-10 * std::abs(value);
}

SummaryEvidence evaluateSummaryRow(const std::vector<Column>& columns, std::size_t row,
                                   std::span<const std::size_t> members, LabelKind label) {
  std::vector<CellComparison> cells;
  for (const Column& column : columns) {
    if (column.kind != ColumnKind::Numeric || !std::isfinite(column.values[row])) continue;
    if (label > LabelKind::Text && continuesCounter(column, row) && column.values[members[0]] <= 1 &&
        &column == columns.data())
      continue;
    if (CellComparison cell(column, row, members); cell.get(Count) > 0) cells.push_back(cell);
  }
  if (cells.empty()) return {};

  std::vector<const CellComparison*> allCells;
  allCells.reserve(cells.size());
  for (const CellComparison& cell : cells) allCells.push_back(&cell);
  SummaryEvidence best = evaluateTotal(cells, members, label);
  for (int index = Mean; index < kStatisticCount; ++index) {
    const auto statistic = static_cast<Statistic>(index);
    const double tolerance = statistic == Mean && label == LabelKind::Mean ? kLabelledTolerance : 0;
    const auto matches = [&](const CellComparison& cell) { return cell.isNear(cell.get(statistic), tolerance); };
    if (!std::ranges::all_of(cells, matches)) continue;
    SummaryEvidence evidence{.coverage = Coverage::Complete, .isMean = statistic == Mean, .statisticId = statistic};
    addMatches(allCells, statistic, members, evidence);
    const bool isBetter = evidence.coincidence < best.coincidence && !best.isTotal && !best.isMean;
    if (best.coverage != Coverage::Complete || isBetter) best = evidence;
  }
  for (int quartile = 1; quartile <= 3; ++quartile) {
    const auto matches = [quartile](const CellComparison& cell) { return cell.isQuantile(quartile / 4.0); };
    if (best.coverage != Coverage::Complete && !best.isTotal && std::ranges::all_of(cells, matches))
      best = {.coverage = Coverage::Complete, .isQuantile = true, .statisticId = kStatisticCount + quartile};
  }
  return best;
}

}  // namespace betahat
