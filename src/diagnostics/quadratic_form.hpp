// The distribution of a quadratic form in independent standard normal variables.
#pragma once

#include <vector>

#include "base/wide_matrix.hpp"

namespace betahat {

/// Of a small symmetric matrix with entries of order 1, by cyclic Jacobi rotations. `matrix` is overwritten. The order
/// is unspecified. Eigen's solver would add its matrix products to the download.
std::vector<double> computeEigenvalues(Eigen::MatrixXd& matrix);

/// P(Σ weights[i] zᵢ² < 0), to a relative error of about 1e-12 however small it is.
double computeNegativeProbability(const std::vector<double>& weights);

}  // namespace betahat
