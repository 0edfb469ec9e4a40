#pragma once

#include <optional>
#include <vector>

#include "design/block.hpp"
#include "solve/deletion.hpp"
#include "solve/projector.hpp"

namespace betahat {

/// Projects the fitted rows, and gives 1 - h for each.
///
/// Near a leverage h of 1, as at a mistyped 9999999, that difference and the residual cancel to nothing. Both are then
/// summed from the other rows: the hat matrix is idempotent, and its rows are orthogonal to the residuals. Where those
/// sums cancel too, they come from the fit without the row.
class LeverageProjector : public Projector {
 public:
  struct HighRow {
    /// Among the rows used.
    std::size_t index = 0;
    double leverage = 0;
    /// The root of the 1 - h that rounding explains.
    double noise = 0;
    /// A times this is the row's column of the hat matrix.
    WideMatrix combination;
    /// The row of A.
    WideMatrix values;
    /// Over the other rows: the squares of that column, and its products with the residuals.
    double squares = 0;
    double overlap = 0;
    /// Replaces those sums where they have too few digits.
    std::optional<DeletedFit> deletedFit;
  };

  /// Takes passes over `source` if some row needs them, and leaves it rewound.
  LeverageProjector(const Solution& solution, BlockSource& source);

  /// Takes each block of one pass in turn.
  void projectNext(const Block& block);
  /// Starts another pass.
  void rewind(BlockSource& source);
  const std::vector<HighRow>& getHighRows() const { return high_; }
  /// Takes passes of its own over `source`. The indices count the rows used.
  std::vector<DeletedFit> computeDeletedFits(BlockSource& source, std::span<const std::size_t> rowIndices) const;

  /// 1 - h. It and the residual are exactly 0 in a row that the fit must pass through.
  Eigen::VectorXd complement;
  Eigen::VectorXd residuals;

 private:
  void findHighRows(BlockSource& source);
  /// Returns the squared norm of each column over the rows that are not high.
  Eigen::VectorXd sumOtherRows(BlockSource& source);
  void refineHighRows(BlockSource& source, const Eigen::VectorXd& columnSquares);

  const Solution& solution_;
  std::vector<HighRow> high_;
  std::size_t nextHigh_ = 0;
  std::size_t rowsSeen_ = 0;
};

}  // namespace betahat
