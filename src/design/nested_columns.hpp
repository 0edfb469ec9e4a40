#pragma once

#include <cstddef>
#include <vector>

#include "design/layout.hpp"

namespace betahat {

/// Adds the slots and columns of a term with a nested factor, in the order that they have among all combinations. A
/// term that adds nothing keeps one column. Returns false if the layout would pass the limit on coefficients.
/// Not inlined, so that it stays compiled for size.
[[gnu::noinline]] bool addNestedColumns(DesignLayout& layout, const Schema& schema, std::size_t term,
                                        const std::vector<Coding>& codings, std::size_t slotCount);

}  // namespace betahat
