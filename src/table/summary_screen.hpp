// A quick test, on running sums of a few columns, that spares most rows the full comparison with their members.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "table/table.hpp"

namespace betahat {

class SummaryScreen {
 public:
  static constexpr std::size_t kMaxKeyCount = 8;

  /// Over some rows, for each key column.
  struct Sums {
    std::array<double, kMaxKeyCount> sums{};
    std::array<double, kMaxKeyCount> counts{};
  };

  /// `IfNamed` is a match that only the row's label could make good.
  enum class Match { None, IfNamed, Likely };

  explicit SummaryScreen(const std::vector<Column>& columns);

  bool hasKeys() const { return !keys_.empty(); }
  /// Whether any row can have a label: text, or a gap in the first column.
  bool hasLabels() const { return hasLabels_; }
  const Sums& getTotals() const { return totals_; }

  void addRow(std::size_t row, Sums& sums, double sign = 1) const;
  Match matchSum(std::size_t row, const Sums& sums) const;
  Match matchMean(std::size_t row, const Sums& sums) const;
  /// Whether more rows could bring some sum of one sign to that row's value, or with no row, to any row's.
  bool canReach(std::optional<std::size_t> row, const Sums& sums) const;
  /// The rows that hold about half of some key's total, and so may be the sum of all the others.
  std::vector<std::size_t> findHalves(const Sums& totals) const;

 private:
  struct Key {
    const double* values;
    bool hasOneSign = false;
    double maxSize = 0;
  };

  std::size_t rowCount_;
  std::vector<Key> keys_;
  Sums totals_;
  bool hasLabels_ = false;
};

}  // namespace betahat
