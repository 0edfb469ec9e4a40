// The region and the header of a text under one dialect, and how well that dialect suits the text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/header.hpp"

namespace betahat {

struct Layout {
  Dialect dialect;
  std::size_t width = 0;
  Header header;
  /// Parts of the text, in order. The header lies after the preamble.
  std::string_view preamble;
  std::string_view subheaders;
  std::string_view body;
  /// The commonest class of each column's sampled cells.
  std::vector<CellClass> classes;
  std::size_t valueColumns = 0;
  /// The share of sampled rows that have the right number of cells.
  double regularity = 0;
  /// The share of their cells that are values, less that of cells which seem to be several.
  double cleanness = 0;
  /// The share of sampled rows that were passed over as titles although they have digits.
  double skipped = 0;
  /// The header is longer than every sampled row.
  bool hasOnlyShortRows = false;
  /// How many lines each record seems to take.
  std::size_t linesPerRecord = 1;

  bool hasHeader() const { return header.fit >= HeaderFit::Short; }
};

/// Nothing where the dialect does not split the text.
std::optional<Layout> findLayout(std::string_view text, const Dialect& dialect, const LayoutOptions& options);

}  // namespace betahat
