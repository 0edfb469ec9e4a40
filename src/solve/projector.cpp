#include "solve/projector.hpp"

#include "solve/kernels.hpp"

namespace betahat {

void Projector::project(const Block& block) {
  const Index capacity = block.values.hi.rows(), rows = block.paddedRows();
  projectedBlock = &block;
  z.resize(capacity, solution_.size());
  leverage.setZero(capacity);
  kept_.clear();
  if (!block.isSparse()) multiplyByUpper(block.values.hi, rows, solution_.transform.hi, z);
  for (Index j = 0; j < solution_.size(); ++j) {
    const bool extended = solution_.columns[j].extended;
    if (extended) lowHalves_.resize(capacity);
    if (extended || block.isSparse()) {
      combineColumns(block, solution_.transform[j], j + 1, extended ? Precision::Extended : Precision::Double,
                     {z.col(j).data(), lowHalves_.data()});
    }
    if (solution_.isKept(j)) kept_.push_back(z.col(j).data());
  }
  sumSquaresAcross(kept_, rows, leverage.data());
}

}  // namespace betahat
