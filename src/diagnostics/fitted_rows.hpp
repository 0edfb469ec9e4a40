#pragma once

#include "design/encoder.hpp"
#include "inference/leverage.hpp"
#include "inference/model.hpp"

namespace betahat {

/// Walks the rows that a model was fitted to, in its coordinates. The model holds no rows, so it tells other data by
/// what must hold of its own: the count, the SSE, the sum of the leverages, and residuals orthogonal to the design.
class FittedRows {
 public:
  FittedRows(const Model& model, const DataSource& data);

  /// At the end, throws `bad-value` if this was other data.
  bool next();
  /// Takes passes of its own, so it may be called only after the last block. The indices count the rows used.
  std::vector<DeletedFit> computeDeletedFits(std::span<const std::size_t> rowIndices) {
    return projector_.computeDeletedFits(encoder_, rowIndices);
  }

  const Evaluator& values() const { return values_; }
  const UsedRows& rows() const { return values_.rows(); }
  const Block& block() const { return *block_; }
  /// Its users may change it, once they have read it.
  LeverageProjector& projected() { return projector_; }
  /// Weighted, in the solver's units. Exactly 0 in an exact fit and at leverage 1.
  const double* residuals() const { return projector_.residuals.data(); }
  double rootWeight(Index i) const { return block_->rootWeights ? block_->rootWeights[i] : 1; }

 private:
  void checkTotals() const;

  const Model& model_;
  Evaluator values_;
  Encoder encoder_;
  LeverageProjector projector_;
  const Block* block_ = nullptr;
  /// Z'e, the SSE among it.
  Eigen::VectorXd overlaps_;
  double leverageSum_ = 0;
  std::size_t rowCount_ = 0;
};

}  // namespace betahat
