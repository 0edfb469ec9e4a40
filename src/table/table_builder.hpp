#pragma once

#include <string_view>

#include "table/layout.hpp"

namespace betahat {

/// Reads the columns of a text under one layout, and notes what it leaves out. Line numbers count in `text`.
Table buildTable(std::string_view text, Layout layout, const LayoutOptions& options);

}  // namespace betahat
