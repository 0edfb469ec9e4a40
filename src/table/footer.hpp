// Part of stage 2: where the table ends, above footnotes, a legend or another table.
#pragma once

#include <cstddef>
#include <string_view>

#include "table/layout.hpp"

namespace betahat {

/// Removes the lines of prose that end the layout's body.
void removeFootnotes(Layout& layout);

enum class SectionKind { SameTable, Footer, TableWithSameHeader, OtherTable };

struct Section {
  SectionKind kind;
  /// Empty lines before here need no test of their own.
  const char* end;
  /// For another table.
  std::size_t rowCount = 0;
};

/// What the text after an empty line in the body is. A footer has no row of data and starts with words; another table
/// has a header of its own, or a title and the same header.
Section classifySection(std::string_view text, const Layout& layout, const LayoutOptions& options);

}  // namespace betahat
