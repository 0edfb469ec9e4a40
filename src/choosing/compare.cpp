#include "choosing/compare.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/wording.hpp"
#include "choosing/nesting.hpp"

namespace betahat {
namespace {

std::string pairName(std::size_t later) {
  return concat({"Models ", std::to_string(later), " and ", std::to_string(later + 1)});
}

/// Gives the change in df and SSE, which cannot be tested until the denominator is known. The SSE is in the
/// solver's units for the model after.
AnovaRow changeBetween(const Fit& before, const Fit& after, std::size_t index, const DataSource& data, Notes& notes) {
  if (!haveSameResponse(before.model, after.model, data)) {
    throw Error("bad-response",
                concat({pairName(index), " have different responses, ", before.model.formula().response.label, " and ",
                        after.model.formula().response.label,
                        ", so neither their sums of squares nor their AICs can be compared. ",
                        "Give every formula the same left side."}));
  }
  const double df = before.model.dfResidual() - after.model.dfResidual();
  const Fit& smaller = df < 0 ? after : before;
  const auto sumSq = nestedSumOfSquares(smaller, df < 0 ? before : after, data);
  if (!sumSq) {
    notes.push_back({"not-nested", concat({pairName(index),
                                           " are not nested: neither is a special case of the other, so no F test "
                                           "applies. Compare their AIC or BIC."})});
    return {.df = NAN};
  }
  const int shift = smaller.model.residualExponent() - after.model.residualExponent();
  if (df != 0) return {.df = df, .sumSq = std::ldexp(df < 0 ? -*sumSq : *sumSq, 2 * shift)};
  notes.push_back({"same-model", concat({pairName(index), " make the same fit, so there is nothing to test."})});
  return {.sumSq = 0};
}

/// Keeps fits for later tests of nesting, within a memory budget. Others are fitted again when they are needed.
class FitCache {
 public:
  explicit FitCache(const SharedRows& rows) : rows_(rows), fits_(rows.formulas().size()) {}

  std::shared_ptr<const Fit> getFit(std::size_t index, Notes& notes) {
    if (fits_[index]) return fits_[index];
    std::shared_ptr<const Fit> fit(new Fit(rows_.fit(index, notes)));
    const std::size_t entryCount = fit->model.solution.transform.hi.size();
    if (entryCount_ + entryCount > kMaxEntryCount) return fit;
    entryCount_ += entryCount;
    return fits_[index] = fit;
  }

  bool isNested(std::size_t smaller, std::size_t larger) {
    Notes ignoredNotes;
    return nestedSumOfSquares(*getFit(smaller, ignoredNotes), *getFit(larger, ignoredNotes), rows_.data()).has_value();
  }

 private:
  /// In the triangular factors. Each entry takes about 32 bytes with its estimates.
  static constexpr std::size_t kMaxEntryCount = 4'000'000;

  const SharedRows& rows_;
  std::vector<std::shared_ptr<const Fit>> fits_;
  std::size_t entryCount_ = 0;
};

/// Whether each model from `smaller` to `larger` in the list is nested in the next, which needs no pass over the data.
bool isNestedChain(const std::vector<ComparedModel>& models, std::size_t smaller, std::size_t larger) {
  for (std::size_t i = std::min(smaller, larger) + 1; i <= std::max(smaller, larger); ++i) {
    const double addedDf = smaller < larger ? models[i].test.df : -models[i].test.df;
    if (std::isnan(addedDf) || addedDf < 0) return false;
  }
  return true;
}

/// The first of the models with the fewest residual df that contain model `inner`.
std::size_t findLargestContainer(const std::vector<ComparedModel>& models, std::size_t inner, FitCache& fits) {
  std::size_t largest = inner;
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (models[i].dfResidual >= models[largest].dfResidual) continue;
    if (isNestedChain(models, inner, i) || fits.isNested(inner, i)) largest = i;
  }
  return largest;
}

/// A model's MSE in its solver's units, and the power of two that takes its residuals to the user's.
struct ErrorVariance {
  double mse = NAN;
  int exponent = 0;
};

}  // namespace

std::vector<ComparedModel> compare(const SharedRows& rows, Denominator denominator, Notes& notes) {
  std::vector<ComparedModel> models(rows.formulas().size());
  std::vector<ErrorVariance> variances(models.size());
  FitCache fits(rows);
  std::shared_ptr<const Fit> before;
  for (std::size_t i = 0; i < models.size(); ++i) {
    Notes own;
    const std::shared_ptr<const Fit> fit = fits.getFit(i, own);
    const Model& model = fit->model;
    rows.noteCost(rows.formulas()[i], modelName(i), notes);
    addNotesOf(modelName(i), own, notes);
    const double rank = model.solution.rank();
    const double regression = rank > model.spansConstant() ? regressionSumOfSquares(fit->estimates) : 0;
    models[i] = {model.dfResidual(), model.userSumOfSquares(model.sse()),
                 goodnessOf(regression, model.sse(), rank, model.spansConstant(), model)};
    variances[i] = {model.mse(), model.residualExponent()};
    if (before) {
      models[i].test = changeBetween(*before, *fit, i, rows.data(), notes);
      const bool hasSameTotal =
          before->model.spansConstant() == model.spansConstant() && haveSameOffsets(before->model, model);
      // The extra sum of squares keeps the digits that a difference of two R² would lose.
      if (hasSameTotal && !std::isnan(models[i].test.df) && !std::isnan(models[i].goodness.rSquared))
        models[i].rSquaredChange = models[i].test.sumSq / (regression + model.sse());
    }
    before = fit;
  }
  for (std::size_t i = 1; i < models.size(); ++i) {
    AnovaRow& test = models[i].test;
    if (std::isnan(test.df)) continue;
    std::size_t source = test.df < 0 ? i - 1 : i;
    if (denominator == Denominator::Largest && test.df != 0) source = findLargestContainer(models, source, fits);
    const auto [mse, exponent] = variances[source];
    if (test.df != 0 && mse > 0) {
      test.statistic = std::ldexp(test.sumSq, 2 * (variances[i].exponent - exponent)) / test.df / mse;
      test.pValue = fPValue(test.statistic, std::abs(test.df), models[source].dfResidual);
    }
    test.sumSq = std::ldexp(test.sumSq, 2 * variances[i].exponent);
  }
  return models;
}

}  // namespace betahat
