// Linear combinations of coefficients, and the sum of squares for their being 0.
#pragma once

#include <utility>
#include <vector>

#include "inference/estimates.hpp"

namespace betahat {

/// Pairs of a coefficient and its weight, in the user's units.
using Contrast = std::vector<std::pair<Index, double>>;

struct Combination {
  /// With `keepsConstant`, `aliasing` has a last entry for an intercept added after the model's columns.
  Combination(const Contrast& contrast, const Model& model, const Estimates& estimates, bool keepsConstant = false);

  /// Whether its value is the same whichever columns are taken as the aliased ones.
  bool isEstimable() const { return aliasing.isZero(0); }

  /// `scaledEstimate`, and a standard error made from `loading`, times 2 to this power are in the user's units.
  int exponent = 0;
  Wide scaledEstimate;
  WideMatrix loading;
  /// The same combination of Estimates::robustLoadings.
  WideMatrix robustLoading;
  /// By how much its value would move with each aliased coefficient.
  Eigen::VectorXd aliasing;
};

struct ExtraSumOfSquares {
  double df = 0;
  /// In the solver's units.
  double sumSq = 0;
};

/// For each group in turn, by how much the SSE rises when its contrasts are set to 0 as well as the earlier groups'.
/// The contrasts must be linearly independent. Only what is estimable of them counts. `keepsConstant` is for a model
/// that spans the constant without an intercept: the restricted models then span it too.
std::vector<ExtraSumOfSquares> extraSumsOfSquares(const std::vector<std::vector<Contrast>>& groups, const Model& model,
                                                  const Estimates& estimates, bool keepsConstant = false);

}  // namespace betahat
