// Stage 3, the header: which rows name the columns or give their units, and where the data starts.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "table/region.hpp"

namespace betahat {

enum class HeaderFit {
  /// The line above the data has the wrong number of cells.
  Misfit,
  Absent,
  /// One name short, as R writes row names.
  Short,
  Exact,
};

struct Header {
  HeaderFit fit = HeaderFit::Absent;
  /// One for each column; empty where it has none. There are fewer than the region's width where rows end in a
  /// separator and the header does not.
  std::vector<std::string> names;
  /// Also kept where it does not fit.
  std::string_view line;
  /// The first column counts the rows, or the header leaves room above it.
  bool isIndexed = false;
  /// A line that was taken as data but may be names.
  std::string_view ambiguousLine;
  /// Indexes of the region's rows: the first that is not preamble, the first after the names, and the first of data.
  /// Rows of units or descriptions lie between the last two.
  std::size_t startIndex = 0;
  std::size_t subheaderIndex = 0;
  std::size_t dataIndex = 0;
};

Header findHeader(Region& region, const LayoutOptions& options);

}  // namespace betahat
