#pragma once

#include <vector>

#include "design/block.hpp"
#include "solve/solution.hpp"

namespace betahat {

/// Takes blocks of A to Z = A T, where residuals and leverages can be read off.
class Projector {
 public:
  explicit Projector(const Solution& solution) : solution_(solution) {}

  /// The block must be in the solution's row precision.
  void project(const Block& block);

  /// Rows of Z, with zeros up to the block's padded length.
  Eigen::MatrixXd z;
  Eigen::VectorXd leverage;
  /// The block that was last projected.
  const Block* projectedBlock = nullptr;

 private:
  const Solution& solution_;
  Eigen::VectorXd lowHalves_;
  std::vector<const double*> kept_;
};

}  // namespace betahat
