#pragma once

#include "design/evaluator.hpp"
#include "design/schema.hpp"

namespace betahat {

/// One pass that completes a schema: the rows used, levels, ranges, centres and scales.
void survey(Schema& schema, Evaluator& values, Notes& notes);

/// The same pass for a completed schema and a subset of its rows. The levels stay as they are.
void recomputeColumnStatistics(Schema& schema, Evaluator& values);

}  // namespace betahat
