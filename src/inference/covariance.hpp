#pragma once

#include "inference/model.hpp"
#include "solve/projector.hpp"

namespace betahat {

/// V'MV for the columns V and a symmetric M, which is the identity if it is empty. What is only rounding is 0.
Eigen::MatrixXd quadraticForms(const Eigen::MatrixXd& columns, const Eigen::MatrixXd& middle = {});

/// The covariance of the estimates that have these loadings, classical or robust as the model is, in the solver's
/// units. NaN for an estimate whose variance is unknown. `robustLoadings` are the same combinations of
/// Estimates::robustLoadings.
Eigen::MatrixXd covarianceOf(const Eigen::MatrixXd& loadings, const Eigen::MatrixXd& robustLoadings,
                             const Model& model);

/// Writes the robust variance of the fit at each projected row, for a sandwich that has a factor.
void computeFactorVariances(const Sandwich& sandwich, const Projector& projector, double* variances);

/// Whether a variance from the sandwich's factor is rounding noise, given the squared norm of the estimate's loading.
inline bool isFactorNoise(double variance, double squaredNorm, const Sandwich& sandwich) {
  return !(variance > sandwich.factorNoise * sandwich.factorNoise * squaredNorm);
}

/// Whether an estimate rests on a row of leverage 1, from its loading's squared norm and the part of that which the
/// sandwich leaves unknown.
inline bool restsOnSoleRow(double unknownPart, double squaredNorm) { return unknownPart > 1e-12 * squaredNorm; }

}  // namespace betahat
