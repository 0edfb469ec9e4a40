#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace betahat {

/// A spreadsheet that opens a file with the wrong delimiter holds each row in one cell, and saves it in quotes.
/// Returns the text without those quotes, line for line, if its first lines look so.
std::optional<std::string> unquoteRows(std::string_view text);

}  // namespace betahat
