#include "diagnostics/breusch_pagan.hpp"

#include "solve/factorizer.hpp"
#include "solve/kernels.hpp"

namespace betahat {

BreuschPagan::BreuschPagan(const Model& model, bool studentize)
    : model_(model), studentize_(studentize), crossProducts_(model.solution.size(), model.solution.size()) {}

void BreuschPagan::add(FittedRows& fitted) {
  if (model_.sse() == 0) return;
  Eigen::MatrixXd& z = fitted.projected().z;
  const Index rows = fitted.block().rows, count = model_.coefficientCount(), last = z.cols() - 1;
  // Without an intercept, what the design leaves of the constant joins the basis, in the response's place.
  const double leftOfConstant = model_.solution.columns.back().residualNorm;
  for (Index i = 0; i < rows && last > count; ++i) z(i, count) = leftOfConstant > 0 ? z(i, last) / leftOfConstant : 0;
  const bool weighted = fitted.block().rootWeights != nullptr;
  for (Index j = 0; j < last && weighted; ++j) {
    for (Index i = 0; i < rows; ++i) z(i, j) /= fitted.rootWeight(i);
  }
  const double perMean = model_.schema.rowsUsed / model_.sse();
  for (Index i = 0; i < rows; ++i) z(i, last) = fitted.residuals()[i] * fitted.residuals()[i] * perMean - 1;
  // Unweighted, the basis is orthonormal already.
  addCrossProducts(z, fitted.block().paddedRows(), weighted ? 0 : last, crossProducts_);
}

TestResult BreuschPagan::result() {
  const Index last = model_.solution.size() - 1;
  const double n = model_.schema.rowsUsed, total = crossProducts_.hi(last, last);
  TestResult test{.df = static_cast<double>(model_.solution.rank() - model_.spansConstant())};
  test.undefinedReason = test.df == 0 ? "the model has no predictor" : kEqualResidualsReason;
  if (test.df == 0 || removeRoundingNoise(total, n) == 0) return test;
  for (Index j = 0; j < last; ++j) {
    const bool inBasis = j < model_.coefficientCount() ? model_.solution.isKept(j) : !model_.spansConstant();
    if (!model_.options.weights) crossProducts_[j].set(j, {1});
    for (Index i = 0; i <= last && !inBasis; ++i) crossProducts_[std::max(i, j)].set(std::min(i, j), {});
  }
  auxiliary_ = {last};
  const Factorizer factorizer(auxiliary_, crossProducts_, Precision::Double, {}, model_.schema.rowsUsed);
  WideMatrix effects(last);
  auxiliary_.coordinatesOf(last, effects[0]);
  test.statistic = computeStatistic(dot(effects[0].hi, effects[0].hi, last), total);
  test.pValue = chiSquaredPValue(test.statistic, test.df);
  return test;
}

double BreuschPagan::computeReplicateStatistic(const Eigen::MatrixXd& regressors, std::vector<double> residuals) const {
  const Index n = regressors.rows();
  const double perMean = n / dot(residuals.data(), residuals.data(), n);
  for (double& value : residuals) value = value * value * perMean - 1;
  std::vector<double> products(regressors.cols());
  double explained = 0;
  for (Index j = 0; j < regressors.cols(); ++j) {
    if (!auxiliary_.isKept(j)) continue;
    products[j] = dot(&regressors(0, j), residuals.data(), n);
    const double effect = dot(auxiliary_.transform[j].hi, products.data(), j + 1);
    explained += effect * effect;
  }
  return computeStatistic(explained, dot(residuals.data(), residuals.data(), n));
}

double BreuschPagan::computeStatistic(double explained, double total) const {
  const double n = model_.schema.rowsUsed;
  explained = removeRoundingNoise(explained, n);
  return studentize_ ? n * explained / total : explained / 2;
}

}  // namespace betahat
