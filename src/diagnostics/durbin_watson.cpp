// With D the matrix of successive differences, A = D'D, Q an orthonormal basis of the design and M = I - QQ', the
// statistic is d = z'MAMz / z'Mz for independent standard normal z (Durbin and Watson 1950, 1971).
#include "diagnostics/durbin_watson.hpp"

#include <algorithm>

#include "diagnostics/fitted_rows.hpp"
#include "diagnostics/quadratic_form.hpp"
#include "diagnostics/residual_sample.hpp"
#include "solve/kernels.hpp"

namespace betahat {
namespace {

constexpr std::size_t kMaxExactRowCount = 100;
/// Above the rounding error of d and of the eigenvalues, which lie between 0 and 4.
constexpr double kEigenvalueTolerance = 1e-13;
/// Above the rounding error of a variance that is 0.
constexpr double kMinVariance = 1e-11;

struct Moments {
  double mean = 0;
  double variance = 0;
};

/// From the traces of MA and (MA)², in one pass and with memory independent of the row count.
Moments computeMoments(const Model& model, const DataSource& data, DurbinWatsonStatistic& statistic) {
  const Index size = model.solution.size();
  FittedRows rows(model, data);
  // The upper triangle of Q'AQ, the squared norm of AQ, and for each column its last value and last difference.
  WideMatrix crossProducts(size, size);
  double squaredNormOfAQ = 0;
  std::vector<double> lastValues(size), lastDifferences(size);
  for (bool isFirstBlock = true; rows.next(); isFirstBlock = false) {
    statistic.addResiduals(rows.residuals(), rows.rows().count());
    Eigen::MatrixXd& z = rows.projected().z;
    for (Index j = 0; j < size; ++j) {
      if (!model.solution.isKept(j)) continue;
      double* column = &z(0, j);
      if (isFirstBlock) lastValues[j] = column[0];
      for (Index i = 0; i < rows.block().rows; ++i) {
        const double difference = column[i] - lastValues[j], secondDifference = difference - lastDifferences[j];
        squaredNormOfAQ += secondDifference * secondDifference;
        lastValues[j] = column[i];
        lastDifferences[j] = column[i] = difference;
      }
    }
    addCrossProducts(z, rows.block().paddedRows(), 0, crossProducts);
  }
  const double n = model.schema.rowsUsed, df = model.dfResidual();
  double trace = 2 * n - 2, traceOfSquare = 6 * n - 8 - 2 * squaredNormOfAQ;
  for (Index j = 0; j < size; ++j) {
    if (!model.solution.isKept(j)) continue;
    trace -= crossProducts.hi(j, j);
    traceOfSquare -= 2 * lastDifferences[j] * lastDifferences[j];
    for (Index i = 0; i <= j; ++i) {
      if (model.solution.isKept(i)) traceOfSquare += (i == j ? 1 : 2) * crossProducts.hi(i, j) * crossProducts.hi(i, j);
    }
  }
  return {trace / df, 2 * (traceOfSquare - trace * trace / df) / (df * (df + 2))};
}

/// The eigenvalues of A on the residual space, each less `statistic`.
std::vector<double> computeFormWeights(const Eigen::MatrixXd& basis, double statistic) {
  // M(A + I)M has the eigenvalue 0 on the design's columns, and eigenvalues of at least 1 on the residual space.
  const Index n = basis.rows();
  Eigen::MatrixXd matrix;
  matrix.resize(n, n);
  for (Index j = 0; j < n; ++j) {
    std::vector<double> projected(n);
    projected[j] = 1;
    subtractProjection(basis, projected.data());
    for (Index i = 0; i < n; ++i)
      matrix(i, j) = 3 * projected[i] - projected[std::max<Index>(i - 1, 0)] - projected[std::min(i + 1, n - 1)];
    subtractProjection(basis, &matrix(0, j));
  }
  std::vector<double> weights;
  for (const double eigenvalue : computeEigenvalues(matrix)) {
    const double weight = eigenvalue - 1 - statistic;
    if (eigenvalue > 0.5) weights.push_back(std::abs(weight) > kEigenvalueTolerance ? weight : 0);
  }
  return weights;
}

}  // namespace

TestResult testDurbinWatson(const Model& model, const DataSource& data, Alternative alternative) {
  DurbinWatsonStatistic statistic;
  const Moments moments = computeMoments(model, data, statistic);
  TestResult test{.statistic = statistic.computeValue(model), .expected = moments.mean};
  if (model.dfResidual() < 2 || !(moments.variance > kMinVariance)) {
    test.undefinedReason = kConstantStatisticReason;
    return test;
  }
  // The tail on the statistic's side of the mean is computed directly, since it may be tiny.
  const bool isLowerTail = test.statistic < moments.mean;
  double tail = normalUpperTail(std::abs(test.statistic - moments.mean) / std::sqrt(moments.variance));
  if (model.schema.rowsUsed <= kMaxExactRowCount) {
    std::vector<double> weights = computeFormWeights(collectBasis(model, data), test.statistic);
    for (double& weight : weights) weight = isLowerTail ? weight : -weight;
    tail = computeNegativeProbability(weights);
  }
  // Positive autocorrelation lowers d.
  if (alternative == Alternative::TwoSided)
    test.pValue = 2 * std::min(tail, 1 - tail);
  else
    test.pValue = isLowerTail == (alternative == Alternative::Greater) ? tail : 1 - tail;
  return test;
}

}  // namespace betahat
