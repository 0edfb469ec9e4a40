#include "diagnostics/monte_carlo.hpp"

#include <cmath>
#include <random>

#include "diagnostics/residual_sample.hpp"

namespace betahat {
namespace {

/// Statistics that differ by less than this are tied. All that are simulated are of order 1e-4 or more.
constexpr double kTieTolerance = 1e-9;

/// By Marsaglia's polar method. The algorithm of std::normal_distribution depends on the library.
void fillWithNormals(std::mt19937& generator, std::vector<double>& values) {
  const auto drawUniform = [&] { return (generator() + 0.5) * 0x1p-31 - 1; };
  for (std::size_t i = 0; i < values.size();) {
    const double x = drawUniform(), y = drawUniform(), squaredRadius = x * x + y * y;
    if (squaredRadius >= 1) continue;
    const double scale = std::sqrt(-2 * std::log(squaredRadius) / squaredRadius);
    values[i++] = x * scale;
    if (i < values.size()) values[i++] = y * scale;
  }
}

}  // namespace

void simulatePValue(const Model& model, const DataSource& data, const std::vector<double>& residuals,
                    const ResidualStatistic& computeStatistic, const SimulationOptions& options, TestResult& test) {
  const Eigen::MatrixXd basis = collectBasis(model, data);
  const double observed = computeStatistic(residuals), tolerance = kTieTolerance * (1 + observed);
  std::mt19937 generator(options.seed);
  std::vector<double> replicate(residuals.size());
  std::size_t extremeCount = 0;
  bool isConstant = true;
  for (std::size_t k = 0; k < options.replicateCount; ++k) {
    fillWithNormals(generator, replicate);
    subtractProjection(basis, replicate.data());
    const double excess = computeStatistic(replicate) - observed;
    extremeCount += !(excess < -tolerance);
    isConstant = isConstant && !(std::abs(excess) > tolerance);
  }
  test.pValue = isConstant ? NAN : (extremeCount + 1.0) / (options.replicateCount + 1.0);
  test.undefinedReason = kConstantStatisticReason;
}

}  // namespace betahat
