#pragma once

#include <vector>

#include "inference/estimates.hpp"

namespace betahat {

/// Adds one note for all the aliased columns that empty cells of crossed factors explain. Returns the aliased columns
/// that still need a note. A single empty cell is among those, so that its note names the column.
std::vector<Index> addEmptyCellNote(const Model& model, const Estimates& estimates, Notes& notes);

}  // namespace betahat
