#include "inference/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "solve/kernels.hpp"

namespace betahat {

Eigen::MatrixXd quadraticForms(const Eigen::MatrixXd& columns, const Eigen::MatrixXd& middle) {
  const Index length = columns.rows(), count = columns.cols();
  const bool plain = middle.size() == 0;
  Eigen::MatrixXd forms(count, count);
  Eigen::VectorXd product(length), sizes(count);
  for (Index j = 0; j < count; ++j) {
    // Loadings are triangular, which halves the work twice.
    Index start = 0;
    while (start < length && columns(start, j) == 0) ++start;
    const double* column = columns.data() + j * length;
    sizes[j] = 0;
    for (Index k = 0; k < length && !plain; ++k) {
      product[k] = dot(middle.col(k).data() + start, column + start, length - start);
      sizes[j] += std::abs(column[k]) * std::sqrt(middle(k, k));
    }
    if (plain) sizes[j] = std::sqrt(dot(column, column, length));
    for (Index i = 0; i <= j; ++i) {
      const double* other = columns.data() + i * length;
      const double form =
          plain ? dot(other + start, column + start, length - start) : dot(other, product.data(), length);
      forms(i, j) = forms(j, i) = std::abs(form) <= (plain ? 4 : 16) * kRoundoff * sizes[i] * sizes[j] ? 0 : form;
    }
  }
  return forms;
}

Eigen::MatrixXd covarianceOf(const Eigen::MatrixXd& loadings, const Eigen::MatrixXd& robustLoadings,
                             const Model& model) {
  const bool hasFactor = model.sandwich.hasFactor();
  Eigen::MatrixXd covariance =
      hasFactor ? quadraticForms(robustLoadings) : quadraticForms(loadings, model.sandwich.meat);
  if (!model.isRobust()) covariance *= model.mse();
  for (Index j = 0; j < loadings.cols() && hasFactor; ++j) {
    const double* loading = loadings.col(j).data();
    if (!isFactorNoise(covariance(j, j), dot(loading, loading, loadings.rows()), model.sandwich)) continue;
    for (Index i = 0; i < loadings.cols(); ++i) covariance(i, j) = covariance(j, i) = 0;
  }
  if (model.sandwich.unknown.size() == 0) return covariance;
  const Eigen::MatrixXd unknown = quadraticForms(loadings, model.sandwich.unknown);
  for (Index j = 0; j < loadings.cols(); ++j) {
    if (!restsOnSoleRow(unknown(j, j), dot(loadings.col(j).data(), loadings.col(j).data(), loadings.rows()))) continue;
    for (Index i = 0; i < loadings.cols(); ++i) covariance(i, j) = covariance(j, i) = NAN;
  }
  return covariance;
}

[[gnu::noinline]] void computeFactorVariances(const Sandwich& sandwich, const Projector& projector, double* variances) {
  const Block& block = *projector.projectedBlock;
  WideMatrix products(block.values.hi.rows());
  std::fill_n(variances, block.rows, 0.0);
  for (Index k = 0; k < sandwich.factor.hi.cols(); ++k) {
    combineColumns(block, sandwich.factor[k], sandwich.factor.hi.rows(), Precision::Extended, products[0]);
    for (Index i = 0; i < block.rows; ++i) variances[i] += products.hi(i) * products.hi(i);
  }
  for (Index i = 0; i < block.rows; ++i) {
    if (isFactorNoise(variances[i], projector.leverage[i], sandwich)) variances[i] = 0;
  }
}

}  // namespace betahat
