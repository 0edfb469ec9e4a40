#pragma once

#include "design/encoder.hpp"
#include "inference/model.hpp"

namespace betahat {

/// Sets `model.solution`. The solver decides rank from the columns' norms; where the data's digits or its outliers
/// disprove such a decision, this solves again. `encoder` reads `values`, which reads the rows of `choice`, and
/// `contrasts` is the coding of `model.layout`.
void solveModel(Model& model, Encoder& encoder, Evaluator& values, const RowChoice& choice, Contrasts contrasts);

/// Makes each residual accurate relative to its own size, down to 1e-30 of the response's norm.
void refineResponse(Solution& solution, BlockSource& source);

}  // namespace betahat
