#include "diagnostics/assumptions.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "diagnostics/quadratic_form.hpp"
#include "written_data.hpp"

using namespace betahat;

TEST_CASE("a quadratic form with two distinct weights has the tail of F, however far out") {
  const int df = GENERATE(1, 2, 7, 49), dfDenominator = GENERATE(1, 3, 50);
  const double f = GENERATE(1e-3, 0.7, 5.0, 1e3, 1e8);
  Values weights(df + dfDenominator, f / dfDenominator);
  std::fill_n(weights.begin(), df, -1.0 / df);
  CAPTURE(df, dfDenominator, f);
  CHECK(std::abs(computeNegativeProbability(weights) / fPValue(f, df, dfDenominator) - 1) < 1e-12);
}

TEST_CASE("the eigenvalues of a tridiagonal matrix") {
  Eigen::MatrixXd matrix{{2, -1, 0}, {-1, 2, -1}, {0, -1, 2}};
  Values eigenvalues = computeEigenvalues(matrix);
  std::ranges::sort(eigenvalues);
  checkClose(eigenvalues, {2 - std::sqrt(2), 2, 2 + std::sqrt(2)});
}

TEST_CASE("every test of assumptions is invariant to the response's units, over one block or several") {
  const int rowCount = GENERATE(40, 1100);
  Values x, w, y, rescaled;
  for (int row = 0; row < rowCount; ++row) {
    x.push_back(row % 7 == 6 ? NAN : row % 11);
    w.push_back(1 + row % 3);
    y.push_back(x.back() + std::sin(row * row));
    rescaled.push_back(-1000 * y.back());
  }
  const WrittenData data{{"x", x}, {"w", w}, {"y", y}, {"rescaled", rescaled}};
  const Model first = fitted(data, "y ~ 0 + x + I(2 * x)", {.weights = "w"}).model;
  const Model second = fitted(data, "rescaled ~ 0 + x", {.weights = "w"}).model;
  const AssumptionOptions options{.groupBy = "w", .order = 2, .simulation = {.replicateCount = 9}};
  for (int index = 0; index <= static_cast<int>(AssumptionTest::CooksDistance); ++index) {
    const auto test = static_cast<AssumptionTest>(index);
    Notes notes;
    const TestResult actual = testAssumption(first, data, test, options, notes);
    const TestResult expected = testAssumption(second, data, test, options, notes);
    CAPTURE(index);
    CHECK(std::abs(actual.statistic / expected.statistic - 1) < 1e-10);
    CHECK(std::abs(actual.pValue - expected.pValue) < 1e-10);
  }
}
