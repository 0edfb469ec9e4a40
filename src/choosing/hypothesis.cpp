#include "choosing/hypothesis.hpp"

#include <cmath>

#include "base/wording.hpp"
#include "choosing/restriction.hpp"
#include "inference/contrast.hpp"
#include "inference/covariance.hpp"

namespace betahat {
namespace {

/// Gaussian elimination of the earlier independent restrictions from this one, which joins them if it adds anything.
bool addsToEarlier(Restriction restriction, std::vector<Restriction>& earlier, Notes& notes) {
  auto& weights = restriction.weights;
  const std::size_t constant = weights.size() - 1;
  std::vector<std::string> sources;
  for (const auto& [text, pivotRow] : earlier) {
    const std::size_t pivot = firstWeighted(pivotRow);
    if (weights[pivot] == 0) continue;
    addWeights(weights, -weights[pivot] / pivotRow[pivot], pivotRow);
    sources.push_back(inQuotes(text));
  }
  if (firstWeighted(weights) < constant) {
    earlier.push_back(std::move(restriction));
    return true;
  }
  const std::string name = inQuotes(restriction.text);
  if (sources.empty())
    throw Error("bad-value", concat({name, " does not depend on any coefficient, so there is nothing to test."}));
  if (weights[constant] != 0) {
    throw Error("bad-value", concat({"The restrictions are contradictory: ", name, " cannot hold together with ",
                                     listed(sources), ". Remove or correct one of them."}));
  }
  notes.push_back({"redundant", concat({name, " is redundant: it follows from ", listed(sources),
                                        ", so it adds no degree of freedom to the test."})});
  return false;
}

Combination estimableCombination(const Restriction& restriction, const Model& model, const Estimates& estimates) {
  Contrast contrast;
  for (Index j = 0; j < model.coefficientCount(); ++j) {
    if (restriction.weights[j] != 0) contrast.emplace_back(j, restriction.weights[j]);
  }
  Combination combination(contrast, model, estimates);
  for (Index a = 0; a < combination.aliasing.size(); ++a) {
    if (combination.aliasing[a] == 0) continue;
    const std::string aliased = model.nameOf(estimates.aliased[a]);
    throw Error("bad-value", concat({inQuotes(restriction.text), " is not estimable: the data cannot tell ", aliased,
                                     " apart from the columns that determine it, so no test can. Fit the model "
                                     "without it, or test a combination that does not separate them."}));
  }
  combination.scaledEstimate += Wide{std::ldexp(restriction.weights.back(), -combination.exponent)};
  return combination;
}

/// Each column holds any robust loading, a loading and then its estimate. Gram-Schmidt makes the first `length` entries
/// orthonormal, which states the same hypothesis with a well-conditioned covariance. Fails if double precision would
/// lose digits.
bool orthonormalize(WideMatrix& columns, Index count, Index length, Precision precision) {
  const Index rowCount = columns.hi.rows();
  for (Index j = 0; j < count; ++j) {
    const WideSpan column = columns[j];
    const double before = dot(column.hi, column.hi, length);
    for (Index i = 0; i < j; ++i)
      addMultiple(column, -dot(columns[i], column, length, precision), columns[i], rowCount, precision);
    const Wide after = dot(column, column, length, precision);
    if (precision == Precision::Double && after.hi < 1e-4 * before) return false;
    multiply(column, Wide{1} / squareRoot(after), rowCount);
  }
  return true;
}

/// d'V⁻¹d by Cholesky's method; NaN if V is singular or unknown.
double waldStatistic(const WideMatrix& columns, Index count, const Model& model) {
  const Index length = model.coefficientCount();
  Eigen::MatrixXd loadings(length, count);
  Eigen::VectorXd whitened(count);
  for (Index j = 0; j < count; ++j) {
    std::copy_n(columns[j].hi, length, &loadings(0, j));
    whitened[j] = columns[j].hi[length];
  }
  if (!model.isRobust()) return dot(whitened.data(), whitened.data(), count) / model.mse();
  Eigen::MatrixXd factor = covarianceOf(loadings, {}, model);
  for (Index j = 0; j < count; ++j) {
    double* column = &factor(0, j);
    for (Index i = 0; i < j; ++i) column[i] = (column[i] - dot(&factor(0, i), column, i)) / factor(i, i);
    const double left = column[j] - dot(column, column, j);
    if (!(left > 1e-12 * column[j])) return NAN;
    column[j] = std::sqrt(left);
    whitened[j] = (whitened[j] - dot(column, whitened.data(), j)) / column[j];
  }
  return dot(whitened.data(), whitened.data(), count);
}

/// The same from the sandwich's factor: with orthonormal robust loadings, V is the identity.
double computeFactorWald(WideMatrix columns, Index count, const Model& model) {
  const Index robustLength = model.sandwich.factor.hi.cols(), length = model.coefficientCount();
  orthonormalize(columns, count, robustLength, Precision::Extended);
  double statistic = 0;
  for (Index j = 0; j < count; ++j) {
    const double* loading = columns[j].hi + robustLength;
    if (isFactorNoise(1, dot(loading, loading, length), model.sandwich)) return NAN;
    statistic += loading[length] * loading[length];
  }
  return statistic;
}

Note whyUntested(const Model& model, bool restsOnOneRow) {
  if (model.dfResidual() == 0) {
    return {"no-residual-df", "The model has as many coefficients as rows, so nothing is left to test against."};
  }
  if (model.response().determined) return {"exact-fit", "The model fits every row exactly, so no test is possible."};
  if (restsOnOneRow) {
    return {"leverage-one",
            "The hypothesis rests on a row of leverage 1, whose variance robust errors cannot estimate. Use classical "
            "standard errors."};
  }
  return {"singular-covariance",
          "Too few rows with a residual bear on these restrictions, so their robust covariance is singular. Test "
          "fewer, or use classical standard errors."};
}

}  // namespace

HypothesisTest testHypothesis(const Model& model, const std::vector<std::string>& texts, Notes& notes) {
  const Index length = model.coefficientCount();
  const auto names = model.coefficientNames();
  std::vector<Restriction> restrictions, independent;
  for (const auto& text : texts) parseRestrictions(text, names, restrictions);

  const Estimates estimates(model);
  const double critical = criticalValue(model.options.confidenceLevel, model.dfTests());
  HypothesisTest test{.rows = std::vector<CoefficientRow>(restrictions.size())};
  const Index robustLength = estimates.robustLoadings.hi.rows();
  WideMatrix columns(robustLength + length + 1, restrictions.size());
  bool restsOnOneRow = false;
  for (std::size_t i = 0; i < restrictions.size(); ++i) {
    const bool isNew = addsToEarlier(restrictions[i], independent, notes);
    const Combination combination = estimableCombination(restrictions[i], model, estimates);
    const double variance = covarianceOf(combination.loading.hi, combination.robustLoading.hi, model)(0, 0);
    restsOnOneRow |= std::isnan(variance);
    CoefficientRow& row = test.rows[i];
    row.term = restrictions[i].text;
    row.estimate = std::ldexp(combination.scaledEstimate.hi, combination.exponent);
    addTests(row, combination.scaledEstimate.hi, std::sqrt(variance), combination.exponent, critical, model);
    if (!isNew) continue;
    const WideSpan column = columns[independent.size() - 1];
    copy(column, combination.robustLoading[0], robustLength);
    copy(column.from(robustLength), combination.loading[0], length);
    column.set(robustLength + length, combination.scaledEstimate);
  }

  const Index count = independent.size();
  double wald = NAN;
  if (model.sandwich.hasFactor()) {
    if (!restsOnOneRow) wald = computeFactorWald(std::move(columns), count, model);
  } else if (model.sse() > 0) {
    WideMatrix orthonormal = columns;
    if (!orthonormalize(orthonormal, count, length, model.solution.factorPrecision()))
      orthonormalize(orthonormal = columns, count, length, Precision::Extended);
    wald = waldStatistic(orthonormal, count, model);
  }
  test.df = count;
  test.statistic = wald / test.df;
  test.pValue =
      model.options.normal ? chiSquaredPValue(wald, test.df) : fPValue(test.statistic, test.df, model.dfResidual());
  if (std::isnan(wald)) {
    notes.push_back(whyUntested(model, restsOnOneRow));
  } else if (model.options.normal) {
    notes.push_back(
        {"chi-squared", "The model uses z rather than t, so the p-value is that of df × F in the χ² distribution."});
  }
  return test;
}

}  // namespace betahat
