#pragma once

#include <optional>

#include "inference/fit.hpp"

namespace betahat {

/// By how much the SSE falls from the smaller model to the larger, in the smaller's solver's units. Gives nothing
/// unless the larger can make every fit that the smaller can. Both are of the same response and rows of `data`.
std::optional<double> nestedSumOfSquares(const Fit& smaller, const Fit& larger, const DataSource& data);

/// Whether two models have the same offsets, as written.
bool haveSameOffsets(const Model& a, const Model& b);

/// Whether the left sides of two models of the same rows have the same values.
bool haveSameResponse(const Model& a, const Model& b, const DataSource& data);

}  // namespace betahat
