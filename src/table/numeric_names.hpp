// Part of stage 3: numbers that are names or units, such as the years in `state,2021,2022`, or `($1000)`.
#pragma once

#include <cstddef>
#include <optional>

#include "table/region.hpp"

namespace betahat {

/// Whether the row's values are evenly spaced years, after a label or an empty cell.
bool isYearSeries(const SampleRow& row);

/// Gives such numbers in the rows before `rowLimit` the class `Text`, so that the rules for the header need not know
/// of them. Returns the index of a row that may be names or data.
std::optional<std::size_t> reclassifyNumericNames(Region& region, std::size_t rowLimit);

}  // namespace betahat
