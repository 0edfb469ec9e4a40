// The option `lines`, which overrides the inference of the table's region.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "table/sample.hpp"

namespace betahat {

struct SelectedText {
  /// The lines that are not selected are empty, so that the others keep their numbers.
  std::string text;
  /// Where the line `lines.first` starts.
  std::size_t firstRowOffset = 0;
};

/// Without `lines.header`, the lines that may name the columns are kept above `lines.first`. Throws `bad-option`.
SelectedText selectLines(std::string_view text, const LayoutOptions& options);

}  // namespace betahat
