#pragma once

#include <string>
#include <vector>

namespace betahat {

/// Distinct names for the columns that are not dropped: `V1`, `V2`, … where there is none, and `_2` after a repeat.
std::vector<std::string> createColumnNames(const std::vector<std::string>& written, const std::vector<char>& dropped);

}  // namespace betahat
