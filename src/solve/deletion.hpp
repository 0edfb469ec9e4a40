// The fit without one row, for rows at which the closed formulas cancel: a leverage near 1, or a residual that makes up
// nearly all of the SSE. Each quantity is summed over the other rows in extended precision, and refined iteratively.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "design/block.hpp"
#include "solve/solution.hpp"

namespace betahat {

/// Residuals are weighted, and in the solver's units.
struct DeletedFit {
  /// 1 - h. Exactly 0 if the other rows do not determine the coefficients; the other fields are then unset.
  double oneMinusLeverage = 0;
  /// The row's residual from the fit to the other rows, which is its own residual over 1 - h.
  double deletedResidual = 0;
  /// Of the fit to the other rows. Exactly 0 if rounding explains it.
  double sse = 0;
  /// (A'A)⁻¹a for the row a: the change in the coefficients for each unit of its response.
  WideMatrix influence;
};

/// Takes a few passes, each linear in the rows, the columns and `rowIndices`. The fit absorbs the rounding of the rows
/// in `highLeverageIndices`, so that explains no residual. Both lists count the rows of `source`.
std::vector<DeletedFit> computeDeletedFits(const Solution& solution, BlockSource& source,
                                           std::span<const std::size_t> rowIndices,
                                           std::span<const std::size_t> highLeverageIndices);

/// Writes one row of a block over all the columns. `row` starts as zeros.
void copyRow(const Block& block, Index rowIndex, WideSpan row);

/// Adds to each column's entry of `sums` its squares in the rows whose `isSkipped` is false.
void addColumnSquares(const Block& block, const std::vector<char>& isSkipped, double* sums);

}  // namespace betahat
