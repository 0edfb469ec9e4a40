// How much rounding error the data brings into each working column. Rank decisions allow for that much.
#pragma once

#include "design/block.hpp"
#include "design/layout.hpp"

namespace betahat {

/// For each working column, given the columns' norms.
InputErrorScales computeInputErrorScales(const DesignLayout& layout, const Schema& schema,
                                         const Eigen::VectorXd& norms);

/// If some column has more than 15 significant digits, withdraws the allowance for 15-digit rounding from every base
/// whose columns show no sign of it. Returns whether any base changed.
bool restrictDecimalRounding(Schema& schema);

}  // namespace betahat
