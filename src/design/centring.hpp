#pragma once

#include <vector>

#include "design/layout.hpp"

namespace betahat {

/// Centres each base of each slot where all the lower products that this brings in are earlier slots, so that the
/// span of the columns up to any point is unchanged. Sets each slot's exponent and lowerings.
void centreSlots(std::vector<Slot>& slots, const std::vector<Base>& bases);

}  // namespace betahat
