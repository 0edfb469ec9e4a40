#pragma once

#include <optional>
#include <string_view>

namespace betahat {

struct CommentBlock {
  /// What each of its lines starts with, such as `%` or `HDR`.
  std::string_view prefix;
  /// The text from the block's last line on. Only that line can name the columns.
  std::string_view rest;
};

/// Finds the lines that open a text, share a prefix, and are not shaped like the line after them.
std::optional<CommentBlock> findCommentBlock(std::string_view text);

}  // namespace betahat
