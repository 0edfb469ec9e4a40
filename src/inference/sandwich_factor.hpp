// The robust covariance as a square root in extended precision. One outlier can make some variances 1e30 times others;
// a quadratic form in the meat then cancels entirely, while a product with its square root loses 15 digits of 32.
#pragma once

#include <cmath>

#include "design/block.hpp"
#include "inference/leverage.hpp"
#include "inference/model.hpp"

namespace betahat {

/// The root of the factor by which HC0 to HC3 inflate a squared residual. `hc1Inflation` is √(n / (n - p)).
inline double computeInflation(StandardErrors type, double oneMinusLeverage, double hc1Inflation) {
  if (type == StandardErrors::HC3) return 1 / oneMinusLeverage;
  if (type == StandardErrors::HC2) return 1 / std::sqrt(oneMinusLeverage);
  return type == StandardErrors::HC1 ? hc1Inflation : 1;
}

/// Whether forms in the meat of `model.sandwich` could lose more than 3 digits.
[[gnu::noinline]] bool needsSandwichFactor(const Model& model, const LeverageProjector& projector);

/// One pass, which sets the factor of `model.sandwich`. The response's column must be an extended one. Inlined into
/// its caller, it would be compiled for speed, not for size.
[[gnu::noinline]] void addSandwichFactor(Model& model, BlockSource& source, LeverageProjector& projector);

}  // namespace betahat
