#include "diagnostics/assumptions.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "diagnostics/auxiliary_tests.hpp"
#include "diagnostics/breusch_pagan.hpp"
#include "diagnostics/brown_forsythe.hpp"
#include "diagnostics/cooks_distance.hpp"
#include "diagnostics/normality.hpp"

namespace betahat {
namespace {

/// A simulation holds one or two matrices of the design's size.
constexpr double kMaxSimulatedCellCount = 20'000'000;

TestResult testBreuschPagan(const Model& model, const DataSource& data, const ResidualSample& sample,
                            const AssumptionOptions& options) {
  const bool isSimulated = options.simulation.replicateCount > 0;
  BreuschPagan breuschPagan(model, options.studentize);
  FittedRows rows(model, data);
  Eigen::MatrixXd regressors;
  regressors.resize(isSimulated ? model.schema.rowsUsed : 0, model.solution.size() - 1);
  for (Index firstRow = 0; rows.next(); firstRow += rows.rows().count()) {
    breuschPagan.add(rows);
    for (Index j = 0; isSimulated && j < regressors.cols(); ++j)
      std::copy_n(&rows.projected().z(0, j), rows.rows().count(), &regressors(firstRow, j));
  }
  TestResult test = breuschPagan.result();
  if (!isSimulated || std::isnan(test.pValue)) return test;
  const auto computeStatistic = [&](const std::vector<double>& residuals) {
    return breuschPagan.computeReplicateStatistic(regressors, residuals);
  };
  simulatePValue(model, data, sample.residuals, computeStatistic, options.simulation, test);
  return test;
}

TestResult testNormality(const Model& model, const DataSource& data, const ResidualSample& sample, AssumptionTest kind,
                         const SimulationOptions& simulation) {
  const bool isShapiroWilk = kind == AssumptionTest::ShapiroWilk;
  const ShapiroWilk shapiroWilk(isShapiroWilk ? sample.residuals.size() : 0);
  const auto runTest = [&](const std::vector<double>& residuals) {
    if (isShapiroWilk) return shapiroWilk.testSample(residuals);
    return kind == AssumptionTest::JarqueBera ? testJarqueBera(residuals) : testAndersonDarling(residuals);
  };
  TestResult test = runTest(sample.residuals);
  if (simulation.replicateCount == 0 || std::isnan(test.pValue)) return test;
  const auto computeStatistic = [&](const std::vector<double>& residuals) {
    const double statistic = runTest(residuals).statistic;
    return isShapiroWilk ? 1 - statistic : statistic;
  };
  simulatePValue(model, data, sample.residuals, computeStatistic, simulation, test);
  return test;
}

TestResult dispatchTest(const Model& model, const DataSource& data, AssumptionTest test,
                        const AssumptionOptions& options) {
  // This test needs no copy of the residuals, and its own first pass validates the data.
  if (test == AssumptionTest::DurbinWatson && model.sse() > 0)
    return testDurbinWatson(model, data, options.alternative);
  const ResidualSample sample = collectResiduals(model, data);
  if (model.sse() == 0) return {.undefinedReason = "the fit is exact"};
  switch (test) {
    case AssumptionTest::BreuschPagan:
      return testBreuschPagan(model, data, sample, options);
    case AssumptionTest::White:
      return testWhite(model, data);
    case AssumptionTest::BrownForsythe:
      return testBrownForsythe(data, sample, options.groupBy);
    case AssumptionTest::Reset:
      return testReset(model, data, sample);
    case AssumptionTest::BreuschGodfrey:
      return testBreuschGodfrey(model, data, sample, options.order);
    case AssumptionTest::CooksDistance:
      return testCooksDistance(model, sample);
    default:
      return testNormality(model, data, sample, test, options.simulation);
  }
}

}  // namespace

TestResult testAssumption(const Model& model, const DataSource& data, AssumptionTest test,
                          const AssumptionOptions& options, Notes& notes) {
  const double cellCount = static_cast<double>(model.schema.rowsUsed) * model.coefficientCount();
  if (options.simulation.replicateCount > 0 && cellCount > kMaxSimulatedCellCount) {
    throw Error("too-large", concat({"With the option replicates, rows times coefficients must be at most ",
                                     grouped(kMaxSimulatedCellCount), "."}));
  }
  const TestResult result = dispatchTest(model, data, test, options);
  if (std::isnan(result.pValue))
    notes.push_back({"undefined-test", concat({"The test is undefined, because ", result.undefinedReason, "."})});
  return result;
}

}  // namespace betahat
