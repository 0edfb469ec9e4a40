// Least squares over blocks of rows, in memory that depends only on the number of columns.
//
// A first pass sums A'A: in extended precision where that is cheap, else in doubles. A second forms Z = A T, which
// gives leverages and true residuals, and sums Z'Z from the first column that is still in doubt. Only columns that
// cancel badly are formed in extended precision, and only they lead to further passes.
#pragma once

#include <vector>

#include "design/block.hpp"
#include "solve/solution.hpp"

namespace betahat {

/// A column marked in `isKnownIndependent` is not aliased for any rounding of the data.
Solution solve(BlockSource& source, std::vector<char> isKnownIndependent = {});

/// One more pass, which refines a target's coefficients wholly in extended precision. Its cost per row is
/// linear in the number of columns.
void polish(Solution& solution, BlockSource& source, Index target);

/// Whether `polish` has nothing to add.
bool isPolished(const Solution& solution);

}  // namespace betahat
