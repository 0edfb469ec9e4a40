// Whether a row's numbers are statistics of other rows, and how likely that is to happen by chance.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "table/row_labels.hpp"

namespace betahat {

/// In ascending order: what is known of the row's numbers.
enum class Coverage {
  /// Some number is no statistic of its column, and lies outside that column's range.
  Contradicted,
  /// Some number is no statistic, but lies in its column's range, as an average with unknown weights would.
  InRange,
  Complete,
};

struct SummaryEvidence {
  Coverage coverage = Coverage::Contradicted;
  /// An estimate of the probability that an ordinary row would match as well.
  double coincidence = 1;
  /// Some number is its column's sum; or every number is its column's mean.
  bool isTotal = false;
  bool isMean = false;
  /// Every number lies where a quartile does, as many numbers in a short column do.
  bool isQuantile = false;
  /// Two independent columns match, or a sum exceeds parts of one sign. One number among its like may be anything.
  bool isCorroborated = false;
  /// The count of independent columns that match.
  std::size_t matchCount = 0;
  /// Identifies the statistic of a complete row, so that two rows cannot claim the same one.
  int statisticId = 0;
  /// Every number is about as large as its column's sum, or larger.
  bool exceedsSums = false;
};

/// The relative error allowed in a sum or mean whose label names it: published tables round, and omit small parts.
constexpr double kLabelledTolerance = 0.02;

/// The largest power of ten up to 1,000 that divides the value, as far as doubles can show.
double findResolution(double value);

/// Compares every numeric cell of `row` with the statistics of the `members`, of which there is at least one.
SummaryEvidence evaluateSummaryRow(const std::vector<Column>& columns, std::size_t row,
                                   std::span<const std::size_t> members, LabelKind label);

}  // namespace betahat
