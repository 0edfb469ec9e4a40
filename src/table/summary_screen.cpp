#include "table/summary_screen.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "table/summary_evidence.hpp"

namespace betahat {
namespace {

using Match = SummaryScreen::Match;

// `partCount` is the count of rounded parts in `exact`, or 0 where their rounding averages out.
Match matchValue(double value, double exact, double partCount) {
  const double error = std::abs(value - exact);
  const bool isClose = error <= kLabelledTolerance * std::abs(exact);
  if (!isClose && !(error <= 0.5)) return Match::None;
  if (error <= 0.5001 * std::min(findResolution(value), 1.0) || error <= 1e-9 * std::abs(exact)) return Match::Likely;
  if (!isClose) return Match::None;
  return partCount > 0 && error <= std::min(findResolution(exact), 1.0) * std::sqrt(partCount) ? Match::Likely
                                                                                               : Match::IfNamed;
}

}  // namespace

SummaryScreen::SummaryScreen(const std::vector<Column>& columns) : rowCount_(columns[0].rowCount) {
  for (const Column& column : columns) {
    if (column.isEmpty()) continue;
    const bool hasGaps = column.problem || !column.missing.empty();
    hasLabels_ |= column.kind == ColumnKind::Categorical || (hasGaps && keys_.empty());
    if (column.kind == ColumnKind::Numeric) keys_.push_back({column.values.get()});
  }
  // The first columns and the last. A row with no label must match in every column, so fewer are enough.
  const std::size_t half = hasLabels_ ? kMaxKeyCount / 2 : 1;
  if (keys_.size() > 2 * half) keys_.erase(keys_.begin() + half, keys_.end() - half);

  for (std::size_t k = 0; k < keys_.size(); ++k) {
    double sum = 0;
    double sumOfSizes = 0;
    std::size_t count = 0;
    double maxSize = 0;
    for (const double value : std::span(keys_[k].values, rowCount_)) {
      const double size = std::abs(value);
      if (!(size < HUGE_VAL)) continue;
      sum += value;
      sumOfSizes += size;
      ++count;
      if (size > maxSize) [[unlikely]]
        maxSize = size;
    }
    totals_.sums[k] = sum;
    totals_.counts[k] = count;
    keys_[k].hasOneSign = std::abs(sum) == sumOfSizes;
    keys_[k].maxSize = maxSize;
  }
}

void SummaryScreen::addRow(std::size_t row, Sums& sums, double sign) const {
  for (std::size_t k = 0; k < keys_.size(); ++k) {
    const double value = keys_[k].values[row];
    if (!std::isfinite(value)) continue;
    sums.sums[k] += sign * value;
    sums.counts[k] += sign;
  }
}

Match SummaryScreen::matchSum(std::size_t row, const Sums& sums) const {
  std::size_t filledCount = 0;
  std::size_t matchCount = 0;
  bool isSufficient = false;
  Match best = Match::None;
  for (std::size_t k = 0; k < keys_.size(); ++k) {
    const double value = keys_[k].values[row];
    if (std::isnan(value) || value == 0 || sums.counts[k] == 0) continue;
    ++filledCount;
    const Match match = matchValue(value, sums.sums[k], sums.counts[k]);
    if (match == Match::None) continue;
    ++matchCount;
    best = std::max(best, match);
    isSufficient |= keys_[k].hasOneSign && sums.counts[k] > 2;
  }
  // A sum of mixed signs, or of very few rows, matches too often to pass alone.
  return isSufficient || 2 * matchCount > filledCount || (matchCount > 0 && matchCount + 1 >= filledCount)
             ? best
             : Match::None;
}

Match SummaryScreen::matchMean(std::size_t row, const Sums& sums) const {
  std::optional<Match> worst;
  for (std::size_t k = keys_.size(); k-- > 0;) {
    // The first column may number the lines.
    if (k == 0 && worst && keys_[0].values[rowCount_ / 2] + 1 == keys_[0].values[rowCount_ / 2 + 1]) break;
    const double value = keys_[k].values[row];
    if (std::isnan(value)) continue;
    const Match match = sums.counts[k] > 1 ? matchValue(value, sums.sums[k] / sums.counts[k], 0) : Match::None;
    if (match == Match::None) return match;
    worst = std::min(worst.value_or(match), match);
  }
  return worst.value_or(Match::None);
}

bool SummaryScreen::canReach(std::optional<std::size_t> row, const Sums& sums) const {
  for (std::size_t k = 0; k < keys_.size(); ++k) {
    const double size = row ? std::abs(keys_[k].values[*row]) : keys_[k].maxSize;
    if (keys_[k].hasOneSign && std::abs(sums.sums[k]) < (1 + kLabelledTolerance) * size) return true;
  }
  return false;
}

std::vector<std::size_t> SummaryScreen::findHalves(const Sums& totals) const {
  std::vector<std::size_t> rows;
  for (std::size_t k = 0; k < keys_.size(); ++k) {
    const double half = totals.sums[k] / 2;
    const double tolerance = kLabelledTolerance * std::abs(half);
    if (keys_[k].maxSize < std::abs(half) - tolerance) continue;
    for (std::size_t row = 0; row < rowCount_; ++row) {
      if (!(std::abs(keys_[k].values[row] - half) < tolerance)) continue;
      Sums others = totals;
      addRow(row, others, -1);
      if (matchSum(row, others) != Match::None && (rows.empty() || rows.back() != row)) rows.push_back(row);
    }
  }
  return rows;
}

}  // namespace betahat
