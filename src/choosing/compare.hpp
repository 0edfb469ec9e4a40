#pragma once

#include <cstddef>
#include <vector>

#include "choosing/shared_rows.hpp"
#include "inference/summary.hpp"

namespace betahat {

struct ComparedModel {
  double dfResidual = 0;
  double sse = 0;
  Goodness goodness;
  /// Against the model before. `df` and `sumSq` are negative if this is the smaller, and NaN if there is no test.
  AnovaRow test{.df = NAN};
  /// From the model before. NaN unless the two are nested and have the same total sum of squares.
  double rSquaredChange = NAN;
};

/// Whose MSE the F of a pair of models is over.
enum class Denominator {
  /// The listed model with the fewest residual df of those that contain both.
  Largest,
  /// The larger of the two.
  Pairwise,
};

/// Tests each of the formulas that share these rows against the one before it.
std::vector<ComparedModel> compare(const SharedRows& rows, Denominator denominator, Notes& notes);

}  // namespace betahat
