#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "design/layout.hpp"
#include "design/levels.hpp"
#include "design/schema.hpp"
#include "inference/distributions.hpp"
#include "solve/solution.hpp"

namespace betahat {

enum class StandardErrors { Classical, HC0, HC1, HC2, HC3 };

struct FitOptions {
  double confidenceLevel = 0.95;
  /// z rather than t.
  bool normal = false;
  StandardErrors standardErrors = StandardErrors::Classical;
  std::optional<std::string> weights;
  References references;
  /// Ascending, and none twice.
  std::vector<std::size_t> excluded;
};

/// A heteroscedasticity-consistent covariance of the fit's coordinates. Both are symmetric, and empty if not in use.
struct Sandwich {
  Eigen::MatrixXd meat;
  /// Projects onto the directions that one row alone determines. Its residual is 0 whatever its variance.
  Eigen::MatrixXd unknown;
  /// Empty unless forms in `meat` would cancel. Each column is a vector over the working columns, and the variance of
  /// the fit at a row is the sum of the squared products of that row with them.
  WideMatrix factor;
  /// A standard error from `factor` is rounding noise up to this times the norm of its loading.
  double factorNoise = 0;

  bool hasFactor() const { return factor.hi.size() > 0; }
};

/// All that later calls need. It holds no rows of data. Sums of squares within it are in the solver's units.
struct Model {
  FitOptions options;
  Schema schema;
  DesignLayout layout;
  Solution solution;
  Sandwich sandwich;

  const Formula& formula() const { return *schema.formula; }
  Index coefficientCount() const { return layout.coefficientCount; }
  std::string nameOf(Index coefficient) const { return betahat::nameOf(layout.columns[coefficient], schema); }
  std::vector<std::string> coefficientNames() const {
    std::vector<std::string> names(coefficientCount());
    for (Index j = 0; j < coefficientCount(); ++j) names[j] = nameOf(j);
    return names;
  }
  const SolvedColumn& response() const { return solution.columns[layout.response()]; }

  double dfResidual() const { return static_cast<double>(schema.rowsUsed) - solution.rank(); }
  /// For t statistics and intervals.
  double dfTests() const { return options.normal && dfResidual() > 0 ? kInfiniteDf : dfResidual(); }
  double sse() const { return response().residualNorm * response().residualNorm; }
  /// NaN without residual degrees of freedom.
  double mse() const { return sse() / dfResidual(); }
  bool isRobust() const { return sandwich.meat.size() > 0; }
  bool spansConstant() const { return formula().intercept || solution.columns.back().determined; }

  /// The power of two that takes the response from the solver's units to the user's.
  int responseExponent() const { return layout.exponentOf(layout.response()); }
  /// Likewise for a weighted residual.
  int residualExponent() const { return responseExponent() + schema.weightExponent; }
  double userSumOfSquares(double scaled) const { return std::ldexp(scaled, 2 * residualExponent()); }
};

}  // namespace betahat
