// Where a formula meets the data's columns.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "design/rows.hpp"
#include "design/schema.hpp"

namespace betahat {

/// `weights` is a column that `.` is to leave out, or kAbsent.
Formula parseAgainst(std::string_view text, const DataSource& data, std::size_t weights, Notes& notes,
                     FormulaVersion version = FormulaVersion::Current);

/// Parses likewise, and throws the problem of any column that the formula uses.
Schema compileAgainst(std::string_view text, const DataSource& data, std::size_t weights, Notes& notes);

/// The column must be sound and numeric.
std::size_t findWeights(std::string_view name, const DataSource& data);

/// Throws `bad-option` if the option names a row that the data lacks.
void requireRow(std::string_view option, std::size_t row, const DataSource& data);

/// Where the columns that these steps read lie in the data. It need not be the data that the schema was made for.
std::vector<std::size_t> findSources(const Schema& schema, const std::vector<std::size_t>& steps,
                                     const DataSource& data);

}  // namespace betahat
