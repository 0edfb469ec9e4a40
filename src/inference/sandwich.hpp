#pragma once

#include "design/block.hpp"
#include "design/rows.hpp"
#include "inference/model.hpp"

namespace betahat {

/// Sets `model.sandwich` for HC0 to HC3 (MacKinnon and White 1985). `rows` is the reader behind `source`. It takes one
/// pass, unless the sandwich needs its factor; the response's coefficients are then refined too.
void addSandwich(Model& model, BlockSource& source, const UsedRows& rows, Notes& notes);

}  // namespace betahat
