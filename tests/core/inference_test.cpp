// Tables, predictions and diagnostics, on data small enough to work out on paper.
#include <numbers>

#include <catch2/generators/catch_generators.hpp>

#include "diagnostics/added_variable.hpp"
#include "diagnostics/diagnose.hpp"
#include "diagnostics/normality.hpp"
#include "inference/anova.hpp"
#include "inference/describe.hpp"
#include "inference/distributions.hpp"
#include "inference/predict.hpp"
#include "inference/state.hpp"
#include "inference/working.hpp"
#include "written_data.hpp"

using namespace betahat;

namespace {

/// y = 0.5 + 0.8 x, with the residuals -0.3, 0.9, -0.9 and 0.3.
WrittenData line() { return {{"x", {1, 2, 3, 4}}, {"y", {1, 3, 2, 4}}}; }

Summary summaryOf(const Fit& fit) { return summarize(fit.model, fit.estimates); }

std::vector<Values> predictionsOf(const Model& model, const DataSource& data) {
  KeptResults sink;
  Notes notes;
  predict(model, data, {}, sink, notes);
  return sink.results;
}

}  // namespace

TEST_CASE("tails match their closed forms") {
  checkClose({tPValue(1, 1), tPValue(1e20, 1) * 1e20, fPValue(3, 2, 2), chiSquaredPValue(1000, 2) / std::exp(-500)},
             {0.5, 2 / std::numbers::pi, 0.25, 1});
  checkClose({tPValue(NAN, 3), tPValue(1, 0), fPValue(1, 1, 0), criticalValue(0.95, 0)}, Values(4, NAN));
}

TEST_CASE("the tables of a straight line") {
  const Fit fit = fitted(line(), "y ~ x");
  const Summary summary = summaryOf(fit);
  const CoefficientRow& slope = summary.coefficients[1];
  checkClose({slope.estimate, slope.stdError, slope.pValue, slope.vif, slope.standardizedEstimate},
             {0.8, std::sqrt(0.18), 0.2, 1, 0.8});
  checkClose(Values(summary.covariance.data(), summary.covariance.data() + 4), {1.35, -0.45, -0.45, 0.18});
  checkClose({summary.anova[0].sumSq, summary.anova[1].sumSq, summary.anova[2].sumSq}, {3.2, 1.8, 5});
  checkClose({summary.goodness.rSquared, summary.goodness.adjRSquared}, {0.64, 0.46});
  const CrossProducts products = crossProductsOf(fit.model, fit.estimates);
  checkClose({products.xtx(0, 1), products.xtxInverse(0, 1), products.xty[1]}, {10, -0.5, 29});
}

TEST_CASE("robust variances inflate each squared residual") {
  // The outer rows have a leverage of 0.7 and the inner 0.3; each pair gives the slope's HC0 variance 0.0162.
  using enum StandardErrors;
  const auto variance = [](StandardErrors kind) {
    return summaryOf(fitted(line(), "y ~ x", {.standardErrors = kind})).covariance(1, 1) / 0.0162;
  };
  checkClose({variance(HC0), variance(HC1), variance(HC2), variance(HC3)},
             {2, 4, 1 / 0.3 + 1 / 0.7, 1 / 0.09 + 1 / 0.49});
}

TEST_CASE("each type of sum of squares, in an unbalanced table") {
  // The cells' means are ap 1, aq 2, bp 3 and bq 8, on 2, 1, 1 and 1 rows.
  const WrittenData data{
      {"g", {0, 0, 0, 1, 1}, {"a", "b"}}, {"h", {0, 0, 1, 0, 1}, {"p", "q"}}, {"y", {0, 2, 2, 3, 8}}};
  const Fit fit = fitted(data, "y ~ g * h");
  const auto sums = [&](SumsOfSquares type) {
    Notes notes;
    Values values;
    for (const auto& term : anova(fit.model, type, notes)) values.push_back(term.row.sumSq);
    return values;
  };
  checkClose(sums(SumsOfSquares::Sequential), {125.0 / 6, 361.0 / 42, 32.0 / 7, 2});
  checkClose(sums(SumsOfSquares::Marginal), {338.0 / 21, 361.0 / 42, 32.0 / 7, 2});
  checkClose(sums(SumsOfSquares::SumToZero), {128.0 / 7, 72.0 / 7, 32.0 / 7, 2});
  checkClose(sums(SumsOfSquares::Adjusted), {8.0 / 3, 2.0 / 3, 32.0 / 7, 2});
  const Eigen::MatrixXd means = groupEquationsOf(fit.model, fit.estimates).estimates;
  checkClose(Values(means.data(), means.data() + means.size()), {1, 2, 3, 8});
}

TEST_CASE("predictions line up with their rows") {
  const auto results = predictionsOf(fitted(line(), "y ~ x").model, WrittenData{{"x", {2.5, NAN, 5}}});
  checkClose(results[predicted::Fitted], {2.5, NAN, 4.5});
  checkClose(results[predicted::StdErrorMean], {std::sqrt(0.225), NAN, std::sqrt(1.35)});
  checkClose(results[predicted::StdErrorPrediction], {std::sqrt(1.125), NAN, 1.5});
  checkClose(results[predicted::Extrapolation], {0, NAN, 1});
}

TEST_CASE("a saved model predicts the same bits, and a damaged one is refused") {
  const Model model = fitted(line(), "log(y) ~ poly(x, 2)", {.standardErrors = StandardErrors::HC1}).model;
  const State state = saveModel(model);
  CHECK(predictionsOf(loadModel(state), line()) == predictionsOf(model, line()));
  for (std::size_t i = 0; i < state.numbers.size(); ++i) {
    State damaged = state;
    damaged.numbers[i] += 1;
    CHECK(codeThrownBy([&] { loadModel(damaged); }) == "bad-value");
  }
}

TEST_CASE("the diagnostics of a straight line") {
  const Model model = fitted(line(), "y ~ x").model;
  KeptResults sink, added;
  Notes notes;
  const Diagnostics diagnostics = diagnose(model, line(), sink, notes);
  checkClose(sink.results[diagnosed::Residual], {-0.3, 0.9, -0.9, 0.3});
  checkClose(sink.results[diagnosed::Leverage], {0.7, 0.3, 0.3, 0.7});
  checkClose(sink.results[diagnosed::CooksDistance], {7.0 / 18, 27.0 / 98, 27.0 / 98, 7.0 / 18});
  checkClose({diagnostics.press, diagnostics.durbinWatson, diagnostics.breuschPagan.statistic}, {260.0 / 49, 3.4, 0});
  checkClose({writeAddedVariable(model, line(), "x", added)}, {0.8});
  checkClose(added.results[0], {-1.5, -0.5, 0.5, 1.5});
  checkClose({ShapiroWilk(3).testSample({1, 2, 4}).statistic}, {27.0 / 28});
}

TEST_CASE("a fit over many blocks, with gaps and a group of one row, dense or sparse") {
  // The rows of a group lie 1 either side of its number in turn, and every seventh row is missing.
  const int groups = GENERATE(5, 60), n = 7 * 600;
  Values g{double(groups)}, y{double(groups)}, residuals{0};
  for (int row = 0, used = 0; row < n; ++row) {
    g.push_back(used / 2 % groups);
    residuals.push_back(row % 7 == 6 ? NAN : used++ % 2 * 2 - 1);
    y.push_back(g.back() + residuals.back());
  }
  const WrittenData data{{"g", g}, {"y", y}};
  const Fit fit = fitted(data, "y ~ 0 + factor(g)", {.standardErrors = StandardErrors::HC0});
  const Summary summary = summaryOf(fit);
  checkClose(
      {summary.coefficients[3].estimate, summary.coefficients[3].stdError, summary.coefficients[groups].stdError},
      {3, std::sqrt(groups / 3600.0), NAN});
  KeptResults sink;
  Notes notes;
  const LackOfFit lack = diagnose(fit.model, data, sink, notes).lackOfFit.value_or(LackOfFit{});
  checkClose(sink.results[diagnosed::Residual], residuals);
  checkClose({lack.df, lack.sumSqPureError, sink.results[diagnosed::Leverage][0]}, {0, 3600, 1});
  checkClose(predictionsOf(fit.model, data)[predicted::Fitted], g);
}
