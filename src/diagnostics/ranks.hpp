#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace betahat {

/// The values that are not NaN, ascending, each with its index. Ties are in order of index.
std::vector<std::pair<double, std::size_t>> sortWithIndices(std::span<const double> values);

}  // namespace betahat
