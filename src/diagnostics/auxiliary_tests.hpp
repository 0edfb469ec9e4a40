// The tests that regress the residuals, or their squares, on further columns.
#pragma once

#include <cstddef>

#include "diagnostics/residual_sample.hpp"
#include "diagnostics/test_result.hpp"

namespace betahat {

/// White's (1980) n R² of the squared residuals on a constant, the unweighted design, and its squares and products.
TestResult testWhite(const Model& model, const DataSource& data);

/// Ramsey's (1969) F for adding the square and the cube of the linear predictor.
TestResult testReset(const Model& model, const DataSource& data, const ResidualSample& sample);

/// n R² of the residuals on the design and `order` lags of themselves, which are 0 before the first row.
TestResult testBreuschGodfrey(const Model& model, const DataSource& data, const ResidualSample& sample,
                              std::size_t order);

}  // namespace betahat
