#pragma once

#include <string_view>

namespace betahat {

/// Throws `bad-table`, naming the format, if the text is JSON, markup or a binary file that was decoded as text.
void checkIsTableText(std::string_view text);

}  // namespace betahat
