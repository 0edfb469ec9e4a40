#pragma once

#include <cstddef>
#include <functional>

#include "diagnostics/fitted_rows.hpp"

namespace betahat {

/// Writes one row of the regressors and then the target, each with a root mean square of order 1. `blockRow` indexes
/// the current block of `rows`, and `usedIndex` all the rows used.
using AuxiliaryRowWriter = std::function<void(FittedRows& rows, Index blockRow, std::size_t usedIndex, double* values)>;

struct AuxiliaryFit {
  /// The rank that the tested regressors add to the others.
  double df = 0;
  double dfResidual = 0;
  /// The fall in `sse` that they bring.
  double sumOfSquares = 0;
  double sse = 0;
};

/// Least squares over the model's rows, in memory independent of the row count. The regressors from `firstTestedIndex`
/// on are tested. `data` must have passed `collectResiduals`.
AuxiliaryFit fitAuxiliaryRegression(const Model& model, const DataSource& data, Index regressorCount,
                                    Index firstTestedIndex, const AuxiliaryRowWriter& writeRow);

}  // namespace betahat
