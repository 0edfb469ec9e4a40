#pragma once

#include <cstddef>
#include <vector>

#include "inference/model.hpp"

namespace betahat {

/// One entry per row used, in row order, and in the solver's units.
struct ResidualSample {
  /// Weighted.
  std::vector<double> residuals;
  std::vector<double> leverages;
  /// 1 - leverage, without cancellation.
  std::vector<double> complements;
  /// Unweighted, with any offset.
  std::vector<double> fitted;
  /// Unweighted, without the offset, and centered if the solver centered the response.
  std::vector<double> linearPredictor;
  std::vector<std::size_t> dataRows;
};

/// Throws `bad-value` if `data` is not what `model` was fitted to.
ResidualSample collectResiduals(const Model& model, const DataSource& data);

/// The orthonormal basis Q of the weighted design: one row per row used, one column per estimated coefficient.
/// `data` must have passed `collectResiduals`.
Eigen::MatrixXd collectBasis(const Model& model, const DataSource& data);

/// Subtracts from `values` their projection onto the orthonormal columns of `basis`.
void subtractProjection(const Eigen::MatrixXd& basis, double* values);

}  // namespace betahat
