// Stage 1, the dialect. Tries each way of splitting a text on its first rows, and ranks them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "table/layout.hpp"

namespace betahat {

class LayoutRanking {
 public:
  LayoutRanking(std::string_view text, const LayoutOptions& options);

  /// Nothing where the text has no cells.
  std::optional<Layout> takeBest();
  /// Another reading of aligned text, for when a row beyond the sample does not fit `failed`.
  std::optional<Layout> takeAlternative(const Layout& failed);

 private:
  void consider(const Dialect& dialect);
  void considerSpaced();
  void considerSingleColumn();
  const Layout* best() const;

  std::string_view text_;
  const LayoutOptions& options_;
  std::vector<Layout> layouts_;
};

}  // namespace betahat
